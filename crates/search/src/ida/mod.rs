//! Iterative-deepening A*: shortest solutions in next to no memory.
//!
//! [`search`] takes any [`Bounded`](crate::Bounded) puzzle. A puzzle that updates its bound move
//! by move, or reads it from large tables, implements [`Tree`] and steps a [`Deepening`]. One that
//! lays out its nodes itself implements [`Space`].
//!
//! The search is depth-first over *batches* of nodes at one depth. A tree can therefore prefetch
//! for a whole batch before it reads anything, and needs no branch that depends on one node. Each
//! depth is still generated in the order of the moves, so solutions are found in that order.

mod bounded;
mod deepening;
mod iteration;
mod objective;
mod space;
#[cfg(test)]
mod tests;
mod tree;
mod walker;

pub use bounded::search;
pub use deepening::Deepening;
pub use objective::Objective;
pub use space::{Event, Space, Walker};
pub use tree::{Batch, Level, Tree};
