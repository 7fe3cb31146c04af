//! Additive pattern databases (PDBs), zero-aware and at one bit an entry, after Clausecker and
//! Reinefeld.
//!
//! A *pattern* is a few of the tiles. Its database tells how many moves of those tiles take them
//! home, when the other tiles are alike and move at no cost. Each real move is counted by at most
//! one of several disjoint patterns, so their distances add up to an admissible heuristic.
//!
//! An *entry* is a set of filled cells, the region of free cells that holds the blank, and the
//! order of the tiles in those cells. The entries that differ only in that order make a *slot*. A
//! move takes one tile to a cell of the other colour on a chessboard, so it changes the distance by
//! exactly one, and bit 1 of the distance tells which way.
//!
//! A build works slot by slot, but the finished table lies order by order. Most moves keep the
//! order, so a child's entry is often in its parent's page of memory, or line of the cache.
//!
//! Multi-tile moves have databases of their own: see [`multi_tile`].

mod build;
mod grid;
mod index;
mod moves;
mod multi_tile;
mod pattern;
mod placement;
mod ranks;
pub(super) mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use index::Entries;
pub(crate) use pattern::Pattern;
pub(crate) use placement::Placement;
pub(crate) use ranks::{Ranks, choose};
pub(crate) use table::Pdb;
#[cfg(not(target_family = "wasm"))]
pub(crate) use table::PdbLayout;
