//! From one lane to the next, in a few word operations.
//!
//! A *word* is a board under one view, with the blank slid to the start of its lane. It has
//! four bits for each cell: 0 unless the tile is in the pattern, and then 8 plus its ordinal.

use tilegap_search::simd::Pext;

use crate::bits::ones;
use crate::tiles::Size;
use crate::tiles::bitset_bfs::Axis;
use crate::tiles::pdb::{Pattern, Ranks};

/// The lowest of each cell's four bits.
const CELLS: u64 = u64::MAX / 15;

/// Where a search stands: the solution's ending, the axis of the next slide, and the blank's cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Stand(u8);

impl Stand {
    pub const COUNT: usize = 64;

    pub fn new(ending: Axis, axis: Axis, cell: usize) -> Self {
        Self((ending as u8) << 5 | (axis as u8) << 4 | cell as u8)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    pub fn ending(self) -> usize {
        usize::from(self.0 >> 5 & 1)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// The stands after slides to each of `cells`.
    #[inline(always)]
    pub fn next(self, cells: u16) -> impl Iterator<Item = Self> {
        let turned = self.0 & 0x30 ^ 0x10;
        ones(cells.into()).map(move |cell| Self(turned | cell as u8))
    }
}

/// The way into a lane through one of its cells, under one view.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// The tiles that move as the blank goes to the cell from the start of the lane before.
    out: u64,
    /// Those that move as it goes on to the start of this lane.
    back: u64,
    /// The bit that marks a pattern's tile, in each cell but that start.
    marks: u64,
    first_slot: u32,
    slot_bits: u16,
    out_shift: u8,
    back_shift: u8,
}

impl Turn {
    pub fn new(pattern: Pattern, axis: Axis, cell: usize) -> Self {
        let size = pattern.size();
        let [out_shift, back_shift] = [axis.other(), axis].map(|axis| 4 * axis.stride(size) as u8);
        let start = cell - axis.coordinate(size, cell) * axis.stride(size);
        Self {
            out: cells_before(size, axis.other(), cell) << out_shift,
            back: cells_before(size, axis, cell),
            marks: CELLS << 3 ^ 8 << (4 * start),
            first_slot: pattern.first_slot(axis, cell) as u32,
            slot_bits: pattern.slot_bits() as u16,
            out_shift,
            back_shift,
        }
    }

    /// The word of this lane, given that of the lane before.
    #[inline(always)]
    pub fn follow(&self, word: u64) -> u64 {
        self.enter(word & !self.out | (word & self.out) >> self.out_shift)
    }

    /// The word of this lane, given a board with the blank in the turn's cell.
    #[inline(always)]
    pub fn enter(&self, board: u64) -> u64 {
        board & !self.back | (board & self.back) << self.back_shift
    }

    /// The number of a word's entry in the table.
    #[inline(always)]
    pub fn entry(&self, pext: Pext, ranks: &Ranks, word: u64) -> usize {
        let set = pext.extract(word, self.marks);
        let order = pext.extract(word, (word >> 3 & CELLS) * 7);
        (self.first_slot as usize + ranks.of_set(set)) * usize::from(self.slot_bits)
            + ranks.of_order(order as u32)
    }
}

/// The four bits of each cell that lies before `cell` along `axis`.
fn cells_before(size: Size, axis: Axis, cell: usize) -> u64 {
    axis.lane(size, cell).take_while(|&other| other < cell).map(|other| 0xf << (4 * other)).sum()
}
