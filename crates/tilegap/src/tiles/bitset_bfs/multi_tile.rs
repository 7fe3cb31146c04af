//! The search in multi-tile moves, where each level closes the set under slides along one axis.

use std::ops::Range;

use tilegap_search::{Control, Stop};

use super::pull::Graph;
use super::set::BitSet;
use crate::tiles::Size;

/// The way that a slide runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }

    /// The axis of a slide between two cells.
    #[inline(always)]
    pub fn between(size: Size, a: usize, b: usize) -> Self {
        if a.abs_diff(b) < size.width() { Self::Horizontal } else { Self::Vertical }
    }

    /// How far apart the numbers of neighbouring cells are along the axis.
    #[inline(always)]
    pub fn stride(self, size: Size) -> usize {
        match self {
            Self::Horizontal => 1,
            Self::Vertical => size.width(),
        }
    }

    /// The number of cells along the axis.
    #[inline(always)]
    pub fn extent(self, size: Size) -> usize {
        match self {
            Self::Horizontal => size.width(),
            Self::Vertical => size.height(),
        }
    }

    /// The cells of the row or column through `cell`, in ascending order.
    #[inline(always)]
    pub fn lane(self, size: Size, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let stride = self.stride(size);
        let start = cell - self.coordinate(size, cell) * stride;
        (0..self.extent(size)).map(move |place| start + place * stride)
    }

    /// Where `cell` lies along the axis.
    #[inline(always)]
    pub fn coordinate(self, size: Size, cell: usize) -> usize {
        match self {
            Self::Horizontal => cell % size.width(),
            Self::Vertical => cell / size.width(),
        }
    }
}

/// A search by slides along each axis in turn. Its rows are grouped by the blank's cell.
pub(crate) struct MultiTileBfs {
    /// The states reached so far.
    pub seen: BitSet,
    /// The axis of the next level.
    pub axis: Axis,
    size: Size,
    /// The rows' counts after the last level along each axis: a row that has not grown since has
    /// nothing new to give.
    settled: [Vec<u16>; 2],
}

impl MultiTileBfs {
    /// Starts from the states in `seen`, with slides along `axis`.
    pub fn new(seen: BitSet, size: Size, axis: Axis) -> Self {
        let settled = [vec![0; seen.counts.len()], vec![0; seen.counts.len()]];
        Self { seen, axis, size, settled }
    }

    /// Adds every state that is one slide away, by pulling single steps across the board and back.
    /// `graph` gives the single steps.
    pub fn add_level(&mut self, graph: &impl Graph, control: &Control) -> Result<(), Stop> {
        let there = (1..self.axis.extent(self.size)).map(|to| (to - 1, to));
        for (from, to) in there.clone().chain(there.rev().map(|(to, from)| (from, to))) {
            let (counts, settled) = (&self.seen.counts, &self.settled[self.axis as usize]);
            let mut sources = vec![false; counts.len()];
            self.rows_at(from).flatten().for_each(|row| sources[row] = counts[row] != settled[row]);
            if !sources.contains(&true) {
                continue;
            }
            let targets = self.rows_at(to).map(|rows| self.seen.open_rows(rows, |_| true));
            let targets = targets.collect::<Vec<_>>().concat();
            self.seen.pull(graph, &sources, &targets, None, control)?;
        }
        self.settled[self.axis as usize].copy_from_slice(&self.seen.counts);
        self.axis = self.axis.other();
        Ok(())
    }

    /// The rows for each cell of the blank that has this coordinate.
    fn rows_at(&self, coordinate: usize) -> impl Iterator<Item = Range<usize>> {
        let each = self.seen.counts.len() / self.size.cells();
        (0..self.size.cells())
            .filter(move |&cell| self.axis.coordinate(self.size, cell) == coordinate)
            .map(move |cell| cell * each..(cell + 1) * each)
    }
}
