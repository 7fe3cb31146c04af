//! Sets of cells as bit masks.

use std::iter::{from_fn, successors};

use crate::bits::ones;
use crate::tiles::Size;

/// A board of up to 64 cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    width: u32,
    all: u64,
    first_column: u64,
    last_column: u64,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        Self {
            width: size.width() as u32,
            all: u64::MAX >> (64 - size.cells()),
            first_column,
            last_column: first_column << (size.width() - 1),
        }
    }

    /// The cells next to any of `cells`.
    #[inline(always)]
    fn around(self, cells: u64) -> u64 {
        let sideways = (cells & !self.last_column) << 1 | (cells & !self.first_column) >> 1;
        (sideways | cells << self.width | cells >> self.width) & self.all
    }

    /// The cells that a blank in `blank` can reach without moving `tiles`.
    #[inline]
    pub fn region(self, tiles: u64, blank: usize) -> u64 {
        let mut region = 1 << blank;
        loop {
            let grown = (region | self.around(region)) & !tiles;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions into which `tiles` cut the other cells, by their lowest cell.
    #[inline]
    pub fn regions(self, tiles: u64) -> impl Iterator<Item = u64> {
        let mut rest = self.all & !tiles;
        from_fn(move || {
            let region = self.region(tiles, ones(rest).next()?);
            rest ^= region;
            Some(region)
        })
    }

    /// Each way for one of `tiles` to step into `region`, as the cells that it leaves and enters.
    #[inline(always)]
    pub fn moves(self, tiles: u64, region: u64) -> impl Iterator<Item = (usize, usize)> {
        let width = self.width as isize;
        let ways = [
            (region << self.width, -width),
            ((region & !self.last_column) << 1, -1),
            ((region & !self.first_column) >> 1, 1),
            (region >> self.width, width),
        ];
        ways.into_iter().flat_map(move |(able, step)| {
            ones(tiles & able).map(move |from| (from, from.wrapping_add_signed(step)))
        })
    }

    /// Every set of `count` cells, in ascending order of masks.
    pub fn sets(self, count: usize) -> impl Iterator<Item = u64> {
        // Gosper's hack: carry the lowest run of ones up by one place, and drop its rest to the
        // bottom.
        successors(Some((1u64 << count) - 1), move |&set| {
            let carried = set.checked_add(set.isolate_lowest_one())?;
            let next = carried | (set ^ carried) >> 2 >> set.trailing_zeros();
            (next <= self.all).then_some(next)
        })
    }
}
