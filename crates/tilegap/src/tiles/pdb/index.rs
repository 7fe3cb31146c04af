//! The slots of a database: one for each set of filled cells and each region that the blank may be
//! in.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use arrayvec::ArrayVec;
use hashbrown::HashMap;
use parking_lot::Mutex;
use tilegap_search::{Control, Stop};

use super::grid::Grid;
use super::ranks::{Ranks, choose};
use crate::bits::ones;
use crate::random::Random;
use crate::tiles::Size;

/// Slot numbers are below this.
pub(super) const MAX_SLOTS: usize = 1 << 26;

/// A set of filled cells.
#[derive(Clone, Copy)]
struct Set {
    first_slot: u32,
    /// Where its map starts in [`Index::maps`].
    map: u32,
}

/// Numbers the slots for one size and number of tiles.
pub(super) struct Index {
    size: Size,
    tiles: usize,
    pub ranks: Box<Ranks>,
    sets: Vec<Set>,
    /// Maps from a cell to its region's number. The largest region is 0, so sets that cut off the
    /// same cells share a map, and the few common maps stay in the processor's cache.
    maps: Vec<u8>,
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
        let mut sets = Vec::with_capacity(count as usize);
        let (mut maps, mut known_maps, mut slots) =
            (Vec::new(), HashMap::<_, _, Seed>::default(), 0);
        for cells in grid.sets(tiles) {
            if sets.len() % (1 << 14) == 0 {
                control.check()?;
            }
            let regions = numbered_regions(grid, cells);
            let cut_off: u64 = regions[1..].iter().sum();
            let map = *known_maps.entry(cut_off).or_insert_with(|| {
                let start = maps.len();
                maps.resize(start + size.cells(), 0);
                for (number, &region) in regions.iter().enumerate() {
                    ones(region).for_each(|cell| maps[start + cell] = number as u8);
                }
                start as u32
            });
            sets.push(Set { first_slot: slots as u32, map });
            slots += regions.len();
        }
        let ranks = Box::new(Ranks::new(size.cells(), tiles));
        let index = Self { size, tiles, ranks, sets, maps, slots };
        (slots <= MAX_SLOTS).then_some(index).ok_or(Stop::Memory)
    }

    /// The number of slots.
    pub fn len(&self) -> usize {
        self.slots
    }

    /// Each slot's filled cells and region, in order.
    pub fn slots(&self) -> impl Iterator<Item = (u64, u64)> {
        let grid = Grid::new(self.size);
        grid.sets(self.tiles).flat_map(move |cells| {
            numbered_regions(grid, cells).into_iter().map(move |region| (cells, region))
        })
    }

    /// For each set, the slot for the blank in each cell.
    pub fn slots_by_cell(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        self.sets.iter().map(|&Set { first_slot, map }| {
            let regions = &self.maps[map as usize..][..self.size.cells()];
            regions.iter().map(move |&region| first_slot + u32::from(region))
        })
    }

    #[inline(always)]
    pub fn slot(&self, cells: u64, blank: usize) -> usize {
        let set = self.sets[self.ranks.of_set(cells)];
        set.first_slot as usize + usize::from(self.maps[set.map as usize + blank])
    }
}

type Seed = foldhash::fast::RandomState;

/// The largest region, then the others by their lowest cell.
fn numbered_regions(grid: Grid, cells: u64) -> ArrayVec<u64, 16> {
    let mut regions: ArrayVec<u64, 16> = grid.regions(cells).collect();
    let largest = (0..regions.len()).max_by_key(|&number| regions[number].count_ones());
    regions[..=largest.unwrap_or(0)].rotate_right(1);
    regions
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
