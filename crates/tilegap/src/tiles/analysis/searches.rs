//! The searches of one hint or review, which share its time limit.

use std::borrow::Cow;
use std::fmt;

use tilegap_search::{Control, Nodes, Outcome, Search, Stop};

use super::route::Route;
use crate::Status;
use crate::status::internal_error;
use crate::tiles::answer::solves;
use crate::tiles::clock::Clock;
use crate::tiles::plan::{Aim, Request};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Board, Metric, Move, Options, Solver};

/// What is known of the fewest moves from a solvable position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The length of the best solution found.
    pub length: u32,
}

impl Distance {
    /// [`Status::Optimal`] if the two are equal, and else [`Status::Solved`].
    pub fn status(self) -> Status {
        if self.length == self.lower_bound { Status::Optimal } else { Status::Solved }
    }

    /// Adds what a `neighbour`'s distance says of this one.
    pub(super) fn narrow(&mut self, neighbour: Self) {
        self.lower_bound = self.lower_bound.max(neighbour.lower_bound.saturating_sub(1));
        self.length = self.length.min(neighbour.length + 1);
        if self.length < self.lower_bound {
            internal_error(format_args!("a solution refutes a proved bound: {self:?}"));
        }
    }
}

/// "52", or short of a proof "48 to 52".
impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lower_bound < self.length {
            write!(f, "{} to ", self.lower_bound)?;
        }
        write!(f, "{}", self.length)
    }
}

pub struct Searches<'a> {
    solver: &'a Solver,
    goal: &'a Board,
    metric: Metric,
    pub aim: Aim,
    control: Cow<'a, Control>,
    clock: Clock,
    /// The searches expected after the next one, here and in the rest of a batch.
    pub waiting: usize,
    pub nodes: Nodes,
    stop: Option<Stop>,
}

impl<'a> Searches<'a> {
    pub fn new(
        solver: &'a Solver,
        goal: &'a Board,
        options: &Options,
        control: &'a Control,
    ) -> Self {
        let (aim, control) = options.aim(goal.size(), control);
        let (metric, clock, nodes) = (options.metric, Clock::start(), Nodes::default());
        Self { solver, goal, metric, aim, control, clock, waiting: 0, nodes, stop: None }
    }

    pub fn seconds(&self) -> f64 {
        self.clock.seconds(0)
    }

    pub fn seconds_left(&self) -> f64 {
        self.clock.seconds_left(0, &self.control)
    }

    /// The time to divide between the searches. A proof cut short is of no use, so proofs each
    /// take what they need, and this is then infinite.
    pub fn seconds_to_share(&self) -> f64 {
        if self.aim == Aim::Shorten { self.seconds_left() } else { f64::INFINITY }
    }

    pub fn is_stopped(&self) -> bool {
        self.control.check().is_err()
    }

    /// The limit to blame for a distance that is not proved.
    pub fn stop(&self) -> Stop {
        self.control.check().err().or(self.stop).unwrap_or(Stop::Time)
    }

    /// Solves `board` from nothing, in at most so many `seconds`.
    pub fn solve(&mut self, board: &Board, seconds: f64) -> Search<Move> {
        self.search(board, None, 0, seconds)
    }

    /// Raises the `lower_bound` of the position of `route`, and returns a shorter route if it
    /// finds one in so many `seconds`.
    pub fn improve(&mut self, route: &Route, lower_bound: &mut u32, seconds: f64) -> Option<Route> {
        let search = self.search(&route.board, Some(route.steps()), *lower_bound, seconds);
        *lower_bound = search.lower_bound.max(*lower_bound);
        let shorter = search.moves().filter(|steps| self.metric.length(steps) < route.length)?;
        Some(Route::new(&route.board, shorter, self.metric))
    }

    fn search(
        &mut self,
        board: &Board,
        known: Option<Vec<Move>>,
        lower_bound: u32,
        seconds: f64,
    ) -> Search<Move> {
        let aim = if self.aim == Aim::First && known.is_some() { Aim::Beat } else { self.aim };
        let request = Request { aim, metric: self.metric, lower_bound, waiting: self.waiting };
        let limited = seconds.is_finite().then(|| self.clock.limited(&self.control, seconds));
        let control = limited.as_ref().unwrap_or(&self.control);
        let search = self.solver.search(&Task::new(board, self.goal), known, request, control);
        if search.moves().is_some_and(|steps| !solves(board, self.goal, steps)) {
            internal_error(format_args!("the moves found do not solve {board}"));
        }
        self.nodes += Nodes { generated: search.nodes, expanded: search.expanded };
        if let Outcome::Stopped { reason, .. } = search.outcome {
            self.stop = Some(reason);
        }
        search
    }
}
