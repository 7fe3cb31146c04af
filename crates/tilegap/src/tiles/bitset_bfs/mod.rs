//! Breadth-first search on bit sets, which builds every pattern database and runs the census.
//!
//! States are laid out in rows of bits, such that one move takes a whole row to another row, at
//! worst with its bits permuted. A level of the search then ORs rows into rows. Each row pulls from
//! its neighbours, and no row is both read and written in one pull, so threads need no locks.

mod multi_tile;
mod pull;
mod rows;
mod set;
mod shuffle;
mod single_tile;

pub(crate) use multi_tile::{Axis, MultiTileBfs};
pub(crate) use pull::{Gather, Graph};
pub(crate) use set::BitSet;
pub(crate) use shuffle::Shuffle;
pub(crate) use single_tile::BitsetBfs;
