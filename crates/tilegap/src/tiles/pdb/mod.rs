//! Zero-aware additive pattern tables, at one bit an entry.
//!
//! A pattern is a few of the tiles. Its table tells how many moves of those tiles take them home,
//! when the other tiles are alike and move for nothing. Each real move is counted by at most one
//! of several disjoint patterns, so their distances add up to a lower bound.
//!
//! An entry is a set of filled cells, the region of free cells that holds the blank, and the order
//! of the tiles in those cells. A move takes one tile to a cell of the other colour on a chessboard,
//! so it changes the distance by exactly one, and bit 1 of the distance tells which way.
//!
//! Multi-tile moves have tables of their own: see [`multi_tile`].

mod build;
mod grid;
mod index;
mod moves;
mod multi_tile;
mod placement;
mod ranks;
pub(super) mod symmetry;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

use tilegap_search::permutation;

use grid::Grid;
pub(crate) use placement::Placement;
pub(crate) use ranks::{Ranks, choose};
pub(crate) use table::Pdb;
#[cfg(not(target_family = "wasm"))]
pub(crate) use table::PdbLayout;

use super::bitset_bfs::Plane;
use super::{Metric, Size};
use crate::bits::{ones, ordinal, reorder};

/// Up to eight tiles, named by their home cells, on a board of 2×2 to 64 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    size: Size,
    homes: u64,
    /// The lowest cell that the blank can reach from its home for nothing.
    blank_home: usize,
    metric: Metric,
}

impl Pattern {
    /// `homes` has a bit for each tile's home cell.
    pub fn new(size: Size, homes: u64, blank_home: usize) -> Self {
        Self::checked(Metric::Stm, size, homes, blank_home).expect("the tiles make a pattern")
    }

    /// A pattern in either metric, if these are one. In multi-tile moves the board has up to 16
    /// cells, and the blank's home is at the start of a row.
    pub fn checked(metric: Metric, size: Size, homes: u64, blank_home: usize) -> Option<Self> {
        let most_cells = if metric == Metric::Stm { 64 } else { 16 };
        let is_pattern = (blank_home + 1..=most_cells).contains(&size.cells())
            && !size.is_line()
            && (1..=8).contains(&homes.count_ones())
            && homes >> (size.cells() - 1) <= 1
            && homes >> blank_home & 1 == 0
            && (metric == Metric::Stm || blank_home.is_multiple_of(size.width()));
        is_pattern.then(|| {
            let reach = match metric {
                Metric::Stm => Grid::new(size).region(homes, blank_home),
                Metric::Mtm => 1 << blank_home,
            };
            Self { size, homes, blank_home: reach.trailing_zeros() as usize, metric }
        })
    }

    /// The pattern whose [`name`](Self::name) this is.
    #[cfg(not(target_family = "wasm"))]
    pub fn named(name: &str) -> Option<Self> {
        let [metric, size, homes, blank] = *name.split('-').collect::<Vec<_>>() else {
            return None;
        };
        let (homes, blank) = (u64::from_str_radix(homes, 16).ok()?, blank.parse::<u8>().ok()?);
        Self::checked(metric.parse().ok()?, size.parse().ok()?, homes, blank.into())
            .filter(|pattern| pattern.name() == name)
    }

    pub fn blank_home(self) -> usize {
        self.blank_home
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn homes(self) -> u64 {
        self.homes
    }

    /// The number of tiles.
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// Where the pattern's tiles lie, given cells with the homes of the tiles in them.
    pub fn placement(self, tiles: impl Iterator<Item = (usize, usize)>) -> Placement {
        let mut placement = Placement::default();
        for (cell, home) in tiles.filter(|&(_, home)| self.homes >> home & 1 == 1) {
            let order = placement.order << 3 | ordinal(self.homes, home);
            placement.order = reorder::<3>(order, 0, ordinal(placement.cells, cell));
            placement.cells |= 1 << cell;
        }
        placement
    }

    /// About how large the table is.
    pub fn bytes(self) -> u64 {
        self.slots() * self.slot_bits() as u64 / 8
    }

    /// About how much memory building the table takes at its peak.
    pub fn build_bytes(self) -> u64 {
        let plane = Plane::bytes(self.rows(), self.orders());
        match self.metric {
            Metric::Stm => 2 * plane + 4 * self.moves() + 16 * self.rows(),
            Metric::Mtm => plane + self.bytes() + 32 * self.rows(),
        }
    }

    /// About how long building the table takes on one core of today.
    pub fn build_seconds(self) -> f64 {
        let row_moves = match self.metric {
            Metric::Stm => self.moves() * self.tiles() as u64,
            Metric::Mtm => self.rows() * 24,
        };
        row_moves as f64 * (8e-9 + self.slot_bits() as f64 * 20e-12) + 1e-3
    }

    /// The name of its file: the metric, the size, the homes as a mask, and the blank's home.
    pub fn name(self) -> String {
        let digits = self.size.cells().div_ceil(4);
        let Self { size, homes, blank_home, metric } = self;
        format!("{}-{size}-{homes:0digits$x}-{blank_home}", metric.name())
    }

    fn goal(self) -> Placement {
        self.placement(ones(self.homes).map(|home| (home, home)))
    }

    /// The entries in a slot.
    fn orders(self) -> usize {
        permutation::count(self.tiles()) as usize
    }

    /// The entries in a slot, rounded up to whole bytes.
    pub fn slot_bits(self) -> usize {
        self.orders().next_multiple_of(8)
    }

    /// The cells of one colour on a chessboard.
    fn dark_cells(self) -> u64 {
        let (width, even_columns) = (self.size.width(), u64::MAX / 3);
        let row = |row: usize| (even_columns >> (row % 2) & ((1 << width) - 1)) << (row * width);
        (0..self.size.height()).map(row).sum()
    }

    /// The number of moves out of all slots: a tile at one end of an edge, and none at the other.
    fn moves(self) -> u64 {
        let edges = 2 * self.size.cells() - self.size.width() - self.size.height();
        2 * edges as u64 * choose(self.size.cells() - 2, self.tiles() - 1)
    }

    /// The number of slots, to within a few percent.
    fn slots(self) -> u64 {
        match self.metric {
            Metric::Stm => index::estimate_slots(self.size, self.tiles()),
            Metric::Mtm => ((self.size.width() + self.size.height()) * self.sets()) as u64,
        }
    }

    /// The number of rows that the build sweeps.
    fn rows(self) -> u64 {
        match self.metric {
            Metric::Stm => self.slots(),
            Metric::Mtm => (self.size.cells() * self.sets()) as u64,
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} table of {} tiles", self.size, self.tiles())
    }
}
