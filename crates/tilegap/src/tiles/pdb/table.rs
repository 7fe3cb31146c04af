//! A pattern database in memory: obtaining it, and looking up distances.

use std::sync::Arc;

use tilegap_search::{Control, Stop, simd};

use super::grid::Grid;
use super::index::{Entries, Index};
use super::{Pattern, Placement, build, multi_tile};
use crate::bits::{self, Bits};
use crate::cache::{Cache, Order};
use crate::tiles::Metric;

/// A pattern's index and size: all that is needed to read its database or build it.
pub(crate) struct PdbLayout {
    pattern: Pattern,
    /// Multi-tile databases need none.
    index: Option<Arc<Index>>,
}

impl PdbLayout {
    pub fn new(pattern: Pattern, control: &Control) -> Result<Self, Stop> {
        if pattern.bytes() > control.memory() {
            return Err(Stop::Memory);
        }
        let index = || Index::shared(pattern.size, pattern.tiles(), control);
        Ok(Self { pattern, index: (pattern.metric == Metric::Stm).then(index).transpose()? })
    }

    /// What the cache is asked for.
    pub fn order(&self) -> Order {
        let pattern = self.pattern;
        let slots = self.index.as_ref().map_or(pattern.slots(), |index| index.len() as u64);
        let bytes = pattern.bytes_with(slots) as usize;
        Order { name: pattern.name(), bytes, build_seconds: pattern.build_seconds() }
    }

    /// Builds the database's bits, on all free cores.
    pub fn build(&self, control: &Control) -> Result<Bits, Stop> {
        match &self.index {
            _ if self.pattern.build_bytes() > control.memory() => Err(Stop::Memory),
            Some(index) => build::build(self.pattern, index, control),
            None => multi_tile::build(self.pattern, control),
        }
    }
}

/// Bit 1 of the distance of each of a [`Pattern`]'s entries.
pub(crate) struct Pdb {
    pattern: Pattern,
    index: Option<Arc<Index>>,
    bits: Bits,
}

impl Pdb {
    /// Builds the database in memory.
    #[cfg(test)]
    pub fn build(pattern: Pattern, control: &Control) -> Result<Self, Stop> {
        Self::obtain(pattern, &Cache::none(), control)
    }

    /// Reads the database from `cache`, or else builds it and stores it there.
    pub fn obtain(pattern: Pattern, cache: &Cache, control: &Control) -> Result<Self, Stop> {
        let layout = PdbLayout::new(pattern, control)?;
        let bits = cache.obtain(&layout.order(), control, || layout.build(control))?;
        Ok(Self { pattern, index: layout.index, bits })
    }

    /// Whether `cache` has a file for the database.
    pub fn is_cached(pattern: Pattern, cache: &Cache) -> bool {
        cache.contains(&pattern.name())
    }

    pub fn bits(&self) -> &[u8] {
        &self.bits
    }

    /// In single-tile moves: for each set of filled cells, in ascending order of masks, and each
    /// cell of the blank, the slot.
    pub fn slots(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        self.index().slots_by_cell()
    }

    /// The bytes that hold one order's entries, a bit for each slot. Orders follow each other by
    /// their lexicographic rank.
    pub fn order_bytes(&self) -> usize {
        self.index().order_bytes()
    }

    /// A view for looking up entries, in single-tile moves.
    pub fn entries(&self) -> Entries<'_> {
        self.index().entries(&self.bits)
    }

    #[inline(always)]
    fn index(&self) -> &Index {
        self.index.as_ref().expect("the table counts single-tile moves")
    }

    /// The moves of the pattern's tiles that take them home from a placement of a solvable board.
    /// One bit gives only differences, so this descends to the goal through nearer neighbours, and
    /// counts.
    pub fn distance(&self, placement: Placement, blank: usize) -> u8 {
        simd::accelerated(
            #[inline(always)]
            || self.descend(placement, blank),
        )
    }

    #[inline(always)]
    fn descend(&self, mut placement: Placement, mut blank: usize) -> u8 {
        let (index, grid, table) = (self.index(), Grid::new(self.pattern.size), self.bits());
        let entry_of = |placement: Placement, blank| {
            8 * index.ranks.of_order(placement.order) * index.order_bytes()
                + index.slot(placement.cells, blank)
        };
        let goal = entry_of(self.pattern.goal(), self.pattern.blank_home);
        let mut entry = entry_of(placement, blank);
        let parity =
            ((placement.cells ^ self.pattern.homes) & self.pattern.dark_cells()).count_ones();
        // The distance modulo 4.
        let mut residue = bits::bit(table, entry) << 1 | parity as u8 & 1;
        let mut distance = 0u8;
        while entry != goal {
            residue = (residue + 3) % 4;
            let region = grid.region(placement.cells, blank);
            (placement, blank, entry) = grid
                .moves(placement.cells, region)
                .find_map(|(from, to)| {
                    let next = placement.moved(from, to);
                    let entry = entry_of(next, from);
                    (bits::bit(table, entry) == residue >> 1).then_some((next, from, entry))
                })
                .expect("every entry but the goal has a nearer neighbour");
            distance = distance.checked_add(1).expect("distances fit a byte");
        }
        distance
    }
}
