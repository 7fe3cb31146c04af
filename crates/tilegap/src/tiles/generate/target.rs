//! A request for boards at one distance, which every method of drawing them shares.

use std::fmt;

use tilegap_search::{Control, Outcome, Stop};

use crate::Error;
use crate::status::internal_error;
use crate::tiles::answer::solves;
use crate::tiles::plan::{Aim, PROVED_CELLS, Request};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Board, Metric, Move, Size, Solver};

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
    /// A shortest solution to a solvable `board`: up to 16 cells, the first in the order of the moves.
    /// Draws depend on which it is, so no other will do when a limit stops the proof.
    pub fn solve(&self, board: &Board, control: &Control) -> Result<Vec<Move>, Stop> {
        control.check()?;
        let Self { solver, goal, metric, .. } = self;
        let aim = if goal.size().cells() <= PROVED_CELLS { Aim::Beat } else { Aim::Prove };
        let request = Request { aim, metric: *metric, lower_bound: 0, waiting: solver.waiting() };
        match solver.search(&Task::new(board, goal), None, request, control).outcome {
            Outcome::Solved(steps) if solves(board, goal, &steps) => Ok(steps),
            Outcome::Stopped { reason, .. } => Err(reason),
            _ => internal_error(format_args!("no moves found solve {board}")),
        }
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
