//! Perfect hashing of sets of cells and of orders of tiles, by a few small lookups.

use std::array;

use tilegap_search::permutation;

use crate::bits::{ones, ordinal};

/// The cells at each end of the board that are ranked with one lookup.
const END_CELLS: usize = 13;
const END_MASK: u64 = (1 << END_CELLS) - 1;

/// The number of ways to choose `k` of `n`.
pub(crate) fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) as u64 / (i as u64 + 1))
}

/// Ranks for a fixed number of tiles, up to eight.
pub(crate) struct Ranks {
    first_cells: [u32; 1 << END_CELLS],
    last_cells: [u32; 1 << END_CELLS],
    /// Above 26 cells: for each byte between the ends, by the number of tiles before it.
    middle_cells: Vec<[[u32; 256]; 9]>,
    last_start: usize,
    first_tiles: [u16; 1 << 12],
    last_tiles: [u8; 1 << 12],
}

impl Ranks {
    pub fn new(cells: usize, tiles: usize) -> Self {
        let binomials: [[u32; 64]; 8] =
            array::from_fn(|before| array::from_fn(|cell| choose(cell, before + 1) as u32));
        // In the combinatorial number system, a set's rank is the sum of C(cell, ordinal + 1). This
        // is the sum for the cells `bits << start`, when `before` cells of the set come earlier.
        let share = |bits: usize, start: usize, before: usize| {
            let rows = binomials.iter().skip(before);
            let terms = ones((bits as u64) << start).zip(rows).map(|(cell, row)| row[cell]);
            terms.fold(0, u32::wrapping_add)
        };
        let middle_bytes = cells.saturating_sub(2 * END_CELLS).div_ceil(8);
        let last_start = END_CELLS + 8 * middle_bytes;
        let middle =
            |start| array::from_fn(|before| array::from_fn(|bits| share(bits, start, before)));
        Self {
            first_cells: array::from_fn(|bits| share(bits, 0, 0)),
            last_cells: array::from_fn(|bits| {
                share(bits, last_start, tiles.wrapping_sub(bits.count_ones() as usize))
            }),
            middle_cells: (END_CELLS..last_start).step_by(8).map(middle).collect(),
            last_start,
            first_tiles: array::from_fn(|order| first_tiles_share(order, tiles) as u16),
            last_tiles: array::from_fn(|order| last_tiles_share(order, tiles) as u8),
        }
    }

    /// The place of `cells` among the sets of as many cells, in ascending order of masks.
    #[inline(always)]
    pub fn of_set(&self, cells: u64) -> usize {
        let mut rank = self.first_cells[(cells & END_MASK) as usize]
            + self.last_cells[(cells >> self.last_start & END_MASK) as usize];
        for (byte, shares) in self.middle_cells.iter().enumerate() {
            let start = END_CELLS + 8 * byte;
            rank += shares[ordinal(cells, start) as usize][(cells >> start & 0xff) as usize];
        }
        rank as usize
    }

    /// The same on a board of up to 26 cells.
    #[inline(always)]
    pub fn of_small_set(&self, cells: u32) -> usize {
        let ends = [cells, cells >> END_CELLS].map(|end| end as usize & END_MASK as usize);
        (self.first_cells[ends[0]] + self.last_cells[ends[1]]) as usize
    }

    /// The lexicographic rank of a [`Placement::order`](super::Placement::order).
    #[inline(always)]
    pub fn of_order(&self, order: u32) -> usize {
        usize::from(self.first_tiles[order as usize & 0xfff])
            + usize::from(self.last_tiles[order as usize >> 12 & 0xfff])
    }
}

fn unpack(four_tiles: usize) -> [usize; 4] {
    array::from_fn(|place| four_tiles >> (3 * place) & 7)
}

/// The first four tiles' part of an order's rank. A tile's Lehmer digit counts the smaller tiles
/// after it, which are all the smaller ones but those before it.
fn first_tiles_share(four_tiles: usize, tiles: usize) -> usize {
    let (order, known) = (unpack(four_tiles), tiles.min(4));
    let digits = (0..known).fold(0, |rank, place| {
        let earlier = order[..place].iter().filter(|&&tile| tile < order[place]).count();
        rank * (tiles - place) + order[place].saturating_sub(earlier)
    });
    digits * permutation::count(tiles - known) as usize
}

/// The part of the tiles after those, whose digits depend only on each other.
fn last_tiles_share(four_tiles: usize, tiles: usize) -> usize {
    let order = &unpack(four_tiles)[..tiles.saturating_sub(4)];
    (0..order.len()).fold(0, |rank, place| {
        let later = order[place..].iter().filter(|&&tile| tile < order[place]).count();
        rank * (order.len() - place) + later
    })
}
