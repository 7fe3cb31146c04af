//! The puzzle itself: boards, goals and moves. It imports no solver and no reader.

pub(super) mod board;
mod goal;
mod moves;
mod size;
pub(super) mod task;

pub use board::Board;
pub use goal::Goal;
pub use moves::{Metric, Move};
pub use size::Size;
