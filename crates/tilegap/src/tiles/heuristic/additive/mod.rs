//! Additive pattern databases (Korf and Felner, 2002), for single-tile moves on up to 25 cells.
//!
//! A *partition* splits the tiles into disjoint *groups*. Each move is counted by one group's PDB
//! only, so the groups' distances add up to an admissible heuristic. Several partitions are used
//! together, and the heuristic is the greatest of their sums.

mod collection;
mod columns;
mod directory;
mod expand;
mod group;
mod layer;
mod margins;
mod nodes;
pub mod partitions;
mod probe;
mod sample;
pub mod selection;
mod tree;
mod walker;

pub use collection::PdbCollection;
pub use directory::Directory;
pub use probe::probe;
pub use tree::{AdditiveTree, GROWTH, MOST_CELLS, node_seconds};
