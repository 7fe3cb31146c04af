//! A set of states, at one bit each.

use std::array::from_fn;
use std::ops::Range;

use tilegap_search::{Control, Pages, Stop, simd};

use crate::bits::{Bits, Block};
use crate::parallel::in_parallel;

pub(super) const BLOCK_BITS: usize = 8 * size_of::<Block>();
/// The number of blocks that a thread claims at a time.
pub(super) const SHARE: usize = 1 << 13;

/// A set of states, as rows of under 2^16 bits.
pub(crate) struct BitSet {
    pub(super) blocks: Pages<Block>,
    /// The number of bits set in each row.
    pub(super) counts: Vec<u16>,
    row_bits: usize,
}

impl BitSet {
    /// The memory that a set takes, with the bookkeeping of a search on it.
    pub fn bytes(rows: u64, row_bits: usize) -> u64 {
        rows.saturating_mul((row_bits.next_multiple_of(BLOCK_BITS) / 8 + 10) as u64)
    }

    /// An empty set.
    pub fn new(rows: usize, row_bits: usize) -> Result<Self, Stop> {
        assert!((1..1 << 16).contains(&row_bits));
        let blocks = rows.checked_mul(row_bits.div_ceil(BLOCK_BITS)).ok_or(Stop::Memory)?;
        Ok(Self { blocks: Pages::zeroed(blocks)?, counts: vec![0; rows], row_bits })
    }

    pub fn rows(&self) -> usize {
        self.counts.len()
    }

    pub fn row_bits(&self) -> usize {
        self.row_bits
    }

    pub(super) fn row_blocks(&self) -> usize {
        self.row_bits.div_ceil(BLOCK_BITS)
    }

    /// Adds a state that is not yet in the set.
    pub fn insert(&mut self, row: usize, bit: usize) {
        let word = (row * self.row_blocks()) * (BLOCK_BITS / 64) + bit / 64;
        bytemuck::cast_slice_mut::<_, u64>(&mut self.blocks)[word] |= 1 << (bit % 64);
        self.counts[row] += 1;
    }

    /// The number of states in the set.
    pub fn len(&self) -> u64 {
        self.counts.iter().map(|&count| u64::from(count)).sum()
    }

    /// The number of states in either of two sets of one shape.
    pub fn len_of_union(&self, other: &Self, control: &Control) -> Result<u64, Stop> {
        let shares = self.blocks.chunks(SHARE).zip(other.blocks.chunks(SHARE));
        let counts = in_parallel(shares, control, |(ours, theirs)| {
            let either = ours.iter().zip(theirs).map(|(&a, &b)| a | b);
            Ok::<_, Stop>(simd::vectorised(
                #[inline(always)]
                || either.fold(Block::splat(0), Block::plus_ones_of).sum(),
            ))
        })?;
        Ok(counts.into_iter().sum())
    }

    /// The bits of a row, unless it is empty.
    #[inline]
    pub fn row_if_any(&self, row: usize) -> Option<&[u8]> {
        (self.counts[row] > 0).then(|| self.row(row))
    }

    /// The bits of a row, lowest first, without padding.
    pub fn row(&self, row: usize) -> &[u8] {
        let blocks = &self.blocks[row * self.row_blocks()..][..self.row_blocks()];
        &bytemuck::cast_slice(blocks)[..self.row_bits.div_ceil(8)]
    }

    /// The transpose: for each place in a row, that bit of all the rows, in whole words.
    pub fn columns(&self, control: &Control) -> Result<Bits, Stop> {
        let (words, row_blocks) = (self.rows().div_ceil(64), self.row_blocks());
        let mut bits = Bits::zeroed(8 * words * self.row_bits)?;
        let shares = bytemuck::cast_slice_mut(&mut bits).chunks_mut(BLOCK_BITS * words);
        in_parallel(shares.enumerate(), control, |(block, columns): (_, &mut [u64])| {
            for word in 0..words {
                let read = |row| self.blocks.get((64 * word + row) * row_blocks + block).copied();
                let mut squares = from_fn(|row| read(row).unwrap_or(Block::splat(0)));
                simd::accelerated(
                    #[inline(always)]
                    || Block::transpose(&mut squares),
                );
                let squares: &[[u64; 4]] = bytemuck::cast_slice(&squares);
                for (place, column) in columns.chunks_exact_mut(words).enumerate() {
                    column[word] = squares[place % 64][place / 64 % 4].to_le();
                }
            }
            Ok::<_, Stop>(())
        })?;
        Ok(bits)
    }

    /// Those of `rows` that are wanted and not yet full.
    pub(super) fn open_rows(
        &self,
        rows: Range<usize>,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<u32> {
        let (mut open, mut len) = (vec![0; rows.len()], 0);
        // Without a branch, since it would be unpredictable.
        for row in rows {
            open[len] = row as u32;
            len += usize::from(is_wanted(row) & !self.is_full(row));
        }
        open.truncate(len);
        open
    }

    /// Whether every state of a row is in the set.
    pub fn is_full(&self, row: usize) -> bool {
        usize::from(self.counts[row]) == self.row_bits
    }
}
