//! A pattern: the tiles that one database tracks, and what that database costs.

use std::fmt;

use tilegap_search::permutation;

use super::grid::Grid;
use super::index;
use super::placement::Placement;
use super::ranks::choose;
use crate::bits::{ones, ordinal, reorder};
use crate::tiles::bitset_bfs::BitSet;
use crate::tiles::{Metric, Size};

/// Up to eight tiles, named by their home cells, on a board of 2×2 to 64 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub(super) size: Size,
    pub(super) homes: u64,
    /// The lowest cell that the blank can reach from its home at no cost, so that equivalent homes
    /// give one pattern.
    pub(super) blank_home: usize,
    pub(super) metric: Metric,
}

impl Pattern {
    /// `homes` has a bit for each tile's home cell.
    pub fn new(size: Size, homes: u64, blank_home: usize) -> Self {
        Self::checked(Metric::Stm, size, homes, blank_home).expect("the tiles make a pattern")
    }

    /// A pattern in either metric, or `None` if the arguments describe none. In multi-tile moves
    /// the board has up to 16 cells, and the blank's home is at the start of a row.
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

    /// Where the pattern's tiles lie, given each tile of a board as its cell and its home.
    pub fn placement(self, tiles: impl Iterator<Item = (usize, usize)>) -> Placement {
        let mut placement = Placement::default();
        for (cell, home) in tiles.filter(|&(_, home)| self.homes >> home & 1 == 1) {
            let order = placement.order << 3 | ordinal(self.homes, home);
            placement.order = reorder::<3>(order, 0, ordinal(placement.cells, cell));
            placement.cells |= 1 << cell;
        }
        placement
    }

    /// About how large the database is.
    pub fn bytes(self) -> u64 {
        self.bytes_with(self.slots())
    }

    /// Its size, given the exact number of `slots`.
    pub(super) fn bytes_with(self, slots: u64) -> u64 {
        match self.metric {
            Metric::Stm => slots.div_ceil(64) * 8 * self.orders() as u64,
            Metric::Mtm => slots * self.slot_bits() as u64 / 8,
        }
    }

    /// About how much memory building it takes at its peak.
    pub fn build_bytes(self) -> u64 {
        let set = BitSet::bytes(self.rows(), self.orders());
        match self.metric {
            Metric::Stm => 2 * set + 4 * self.moves() + 16 * self.rows(),
            Metric::Mtm => set + self.bytes() + 32 * self.rows(),
        }
    }

    /// A rough guess at the time to build it on one core: a cost for each move of a row, and for
    /// each bit moved.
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

    pub(super) fn goal(self) -> Placement {
        self.placement(ones(self.homes).map(|home| (home, home)))
    }

    /// The entries in a slot.
    pub(super) fn orders(self) -> usize {
        permutation::count(self.tiles()) as usize
    }

    /// The entries in a slot, rounded up to whole bytes.
    pub fn slot_bits(self) -> usize {
        self.orders().next_multiple_of(8)
    }

    /// In multi-tile moves, the ways to fill the cells besides the blank's: the slots of one lane.
    pub(super) fn sets(self) -> usize {
        choose(self.size.cells() - 1, self.tiles()) as usize
    }

    /// The cells of one colour on a chessboard.
    pub(super) fn dark_cells(self) -> u64 {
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
    pub(super) fn slots(self) -> u64 {
        match self.metric {
            Metric::Stm => index::estimate_slots(self.size, self.tiles()),
            Metric::Mtm => ((self.size.width() + self.size.height()) * self.sets()) as u64,
        }
    }

    /// The number of rows in the bit set of its build.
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
