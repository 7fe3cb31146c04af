//! The distances of neighbouring positions: after each legal move, or along the moves played.
//!
//! Every move can be undone, so the distances of two neighbours differ by at most one. A
//! neighbour's solution thus gives a position a solution, and its bound a bound. Only the lengths
//! between the two are searched: in single-tile moves, by parity, that is one IDA\* iteration.

mod hint;
mod review;
mod route;
mod searches;
#[cfg(test)]
mod tests;

pub use hint::{Hint, MoveOption};
pub use review::{Ending, Review};
pub use searches::Distance;
