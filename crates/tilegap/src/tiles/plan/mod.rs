//! What to run next on a board, and the loop that runs it.
//!
//! [`planner::next_step`] is a pure function from a [`state::State`], which is plain data, to a
//! [`state::Step`]. A [`Run`] takes the step, notes what it learned, and asks again. No step can
//! make an answer wrong: the planner decides only how the time is spent.

mod cost;
mod planner;
mod portfolio;
mod prover;
mod run;
mod state;
mod store;
#[cfg(test)]
mod tests;
mod tier;

pub(super) use run::Run;
pub(super) use state::{Aim, PROVED_CELLS, Request};
pub(super) use store::Store;
pub(super) use tier::Tree;
