//! Additive pattern databases (Korf and Felner, 2002), for single-tile moves on up to 25 cells.
//!
//! A *partition* splits the tiles into disjoint *groups*. Each move is counted by one group's PDB
//! only, so the groups' distances add up to an admissible heuristic. Several partitions are used
//! together, and the heuristic is the greatest of their sums.
//!
//! One `walker` searches on a `stack` of either of two forms, `scalar` or `vector`.

mod collection;
mod group;
mod margins;
pub mod partitions;
mod probe;
mod sample;
mod scalar;
pub mod selection;
mod stack;
mod tree;
mod vector;
mod walker;

pub use collection::PdbCollection;
pub use probe::probe;
pub use tree::{AdditiveTree, GROWTH, MOST_CELLS, node_seconds};
pub use vector::Directory;
