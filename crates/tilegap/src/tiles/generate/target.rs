//! A request for boards at one distance, which every method of drawing them shares.

use std::fmt;

use tilegap_search::{Control, Stop};

use crate::Error;
use crate::tiles::{Board, Goal, Metric, Move, Options, Size, Solver};

/// Why a [`Generator`](super::Generator) has no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoBoard {
    /// It is proved that no board lies at this distance, or the request is too large.
    Impossible(Error),
    /// A limit came first.
    Stopped(Stop),
}

impl From<Stop> for NoBoard {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl fmt::Display for NoBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible(error) => error.fmt(f),
            Self::Stopped(stop) => write!(f, "found no board at that distance: {stop}"),
        }
    }
}

impl std::error::Error for NoBoard {}

/// What is asked for, and the solver that measures it.
#[derive(Clone)]
pub(super) struct Target<'a> {
    pub solver: &'a Solver,
    pub goal: Board,
    pub metric: Metric,
    pub distance: u32,
}

impl Target<'_> {
    /// A shortest solution to a solvable `board`.
    pub fn solve(&self, board: &Board, control: &Control) -> Result<Vec<Move>, Stop> {
        control.check()?;
        let goal = Goal::Board(self.goal.clone());
        let options = Options { goal, metric: self.metric, optimal: true, ..Options::default() };
        let answer = self.solver.solve(board, &options, control).expect("the sizes are equal");
        answer.stop.map_or_else(|| Ok(answer.steps.expect("the board is solvable")), Err)
    }

    /// Refuses the distance if it exceeds `farthest`, an upper bound on every board's.
    pub fn within(&self, farthest: u32) -> Result<(), NoBoard> {
        if self.distance <= farthest { Ok(()) } else { Err(self.beyond(farthest)) }
    }

    /// That refusal.
    pub fn beyond(&self, farthest: u32) -> NoBoard {
        let Self { goal, distance, .. } = self;
        NoBoard::Impossible(Error::new(format!(
            "no {} board is {distance} moves from this goal: none needs more than {farthest}",
            goal.size()
        )))
    }
}

/// The cells that one move of the blank from `blank` can end on, toward `step`, nearest first.
pub(super) fn destinations(
    size: Size,
    blank: usize,
    step: Move,
    metric: Metric,
) -> impl Iterator<Item = usize> {
    let next = move |&cell: &usize| size.neighbour(cell, step);
    let most = if metric == Metric::Stm { 1 } else { usize::MAX };
    std::iter::successors(next(&blank), next).take(most)
}
