//! The slots of a database: one for each set of filled cells and each region that the blank may be
//! in.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tilegap_search::{Control, Pages, Stop};

use super::grid::Grid;
use super::ranks::{Ranks, choose};
use crate::bits::ones;
use crate::random::Random;
use crate::tiles::Size;

/// Slot numbers are below this.
pub(super) const MAX_SLOTS: usize = 1 << 26;

/// Numbers the slots for one size and number of tiles.
pub(super) struct Index {
    size: Size,
    tiles: usize,
    pub ranks: Box<Ranks>,
    /// A row for each set of filled cells: its first slot, then four bits for each cell, which
    /// number the cell's region. So a lookup touches one line of the processor's cache.
    rows: Pages<u32>,
    slots: usize,
}

impl Index {
    /// The index that other databases already use, or else a new one.
    pub fn shared(size: Size, tiles: usize, control: &Control) -> Result<Arc<Self>, Stop> {
        static LIVE: Mutex<Vec<Weak<Index>>> = Mutex::new(Vec::new());
        let fits = |index: &Arc<Self>| (index.size, index.tiles) == (size, tiles);
        if let Some(index) = LIVE.lock().iter().filter_map(Weak::upgrade).find(fits) {
            return Ok(index);
        }
        let index = Arc::new(Self::new(size, tiles, control)?);
        LIVE.lock().retain(|index| index.strong_count() > 0);
        LIVE.lock().push(Arc::downgrade(&index));
        Ok(index)
    }

    fn new(size: Size, tiles: usize, control: &Control) -> Result<Self, Stop> {
        let (grid, count) = (Grid::new(size), choose(size.cells(), tiles));
        if count > MAX_SLOTS as u64 {
            return Err(Stop::Memory);
        }
        let (mut rows, mut slots) = (Pages::zeroed(count as usize * row_words(size))?, 0);
        for (number, (row, cells)) in
            rows.chunks_mut(row_words(size)).zip(grid.sets(tiles)).enumerate()
        {
            if number % (1 << 14) == 0 {
                control.check()?;
            }
            row[0] = slots as u32;
            for (number, region) in (0..).zip(grid.regions(cells)) {
                ones(region).for_each(|cell| row[1 + cell / 8] |= number << (cell % 8 * 4));
                slots += 1;
            }
        }
        let ranks = Box::new(Ranks::new(size.cells(), tiles));
        let index = Self { size, tiles, ranks, rows, slots };
        (slots <= MAX_SLOTS).then_some(index).ok_or(Stop::Memory)
    }

    /// The number of slots.
    pub fn len(&self) -> usize {
        self.slots
    }

    /// A bit for each slot, in whole words.
    #[inline(always)]
    pub fn order_bytes(&self) -> usize {
        self.slots.div_ceil(64) * 8
    }

    /// Each slot's filled cells and region, in order.
    pub fn slots(&self) -> impl Iterator<Item = (u64, u64)> {
        let grid = Grid::new(self.size);
        grid.sets(self.tiles)
            .flat_map(move |cells| grid.regions(cells).map(move |region| (cells, region)))
    }

    /// For each set, the slot for the blank in each cell.
    pub fn slots_by_cell(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let rows = self.rows.chunks(row_words(self.size));
        rows.map(|row| (0..self.size.cells()).map(|blank| slot(row, 0, blank) as u32))
    }

    #[inline(always)]
    pub fn slot(&self, cells: u64, blank: usize) -> usize {
        slot(&self.rows, self.ranks.of_set(cells) * row_words(self.size), blank)
    }

    /// The `bytes` of a database that this index numbers.
    pub fn entries<'a>(&'a self, bytes: &'a [u8]) -> Entries<'a> {
        let (row_words, order_bytes) = (row_words(self.size), self.order_bytes());
        Entries { ranks: &self.ranks, rows: &self.rows, bytes, row_words, order_bytes }
    }
}

#[inline(always)]
fn row_words(size: Size) -> usize {
    1 + size.cells().div_ceil(8)
}

/// The slot for the `blank` in the row that begins at `start`.
#[inline(always)]
fn slot(rows: &[u32], start: usize, blank: usize) -> usize {
    (rows[start] + (rows[start + 1 + blank / 8] >> (blank % 8 * 4) & 15)) as usize
}

/// A database and its index side by side, for lookups that follow few pointers.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    ranks: &'a Ranks,
    rows: &'a [u32],
    bytes: &'a [u8],
    row_words: usize,
    order_bytes: usize,
}

impl<'a> Entries<'a> {
    /// The byte that holds an entry, and the entry's place in it, on a board of up to 26 cells.
    #[inline(always)]
    pub fn locate(&self, cells: u32, order: u32, blank: u32) -> (&'a u8, u8) {
        let slot = slot(self.rows, self.ranks.of_small_set(cells) * self.row_words, blank as usize);
        (&self.bytes[self.ranks.of_order(order) * self.order_bytes + slot / 8], slot as u8 % 8)
    }
}

/// The number of slots, judged from the regions of a fixed sample of sets.
pub(super) fn estimate_slots(size: Size, tiles: usize) -> u64 {
    const SAMPLES: u64 = 512;
    static KNOWN: Mutex<BTreeMap<(Size, usize), u64>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock();
    *known.entry((size, tiles)).or_insert_with(|| {
        let (grid, mut random) = (Grid::new(size), Random::new(0, 0));
        let mut sample = || {
            let mut cells = 0u64;
            while (cells.count_ones() as usize) < tiles {
                cells |= 1 << random.below(size.cells());
            }
            grid.regions(cells).count() as u64
        };
        (0..SAMPLES).map(|_| sample()).sum::<u64>() * choose(size.cells(), tiles) / SAMPLES
    })
}
