//! One permutation of bits, applied to 64 rows at once.
//!
//! The rows are transposed, so that a word holds the same bit of each. Permuting those words
//! permutes the bits of all 64 rows, and transposing again restores the rows. That costs about
//! 60 instructions for 256 bits, whatever the permutation.

use std::array;
use std::hint::black_box;

use super::set::BLOCK_BITS;
use crate::bits::Block;

/// The number of rows that are permuted together.
pub(super) const LANES: usize = 64;

/// A permutation of the bits of a row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shuffle {
    /// For each word of the transposed result, the word of the transposed source that fills it.
    words: Vec<[u16; BLOCK_BITS]>,
}

impl Shuffle {
    /// The shuffle that fills each bit of a row, in turn, from the bit that `sources` names.
    pub fn new(sources: impl ExactSizeIterator<Item = usize>) -> Self {
        let transposed = |bit: usize| bit / BLOCK_BITS * BLOCK_BITS + bit % 64 * 4 + bit / 64 % 4;
        let (bits, blocks) = (sources.len(), sources.len().div_ceil(BLOCK_BITS));
        let mut words = vec![[0; BLOCK_BITS]; blocks];
        for (bit, source) in sources.chain(bits..blocks * BLOCK_BITS).enumerate() {
            assert!(source < blocks * BLOCK_BITS);
            words.as_flattened_mut()[transposed(bit)] = transposed(source) as u16;
        }
        Self { words }
    }
}

/// Working space for shuffling rows of one length.
pub(super) struct Shuffler {
    before: Vec<[Block; LANES]>,
    after: Vec<[Block; LANES]>,
    rows: Vec<Block>,
}

impl Shuffler {
    pub fn new(blocks: usize) -> Self {
        Self {
            before: bytemuck::zeroed_vec(blocks),
            after: bytemuck::zeroed_vec(blocks),
            rows: bytemuck::zeroed_vec(8 * blocks),
        }
    }

    /// Calls `write(lane, row)` with `read(lane)` shuffled, for each of 1 to [`LANES`] lanes.
    #[inline(always)]
    pub fn apply<'a>(
        &mut self,
        shuffle: &Shuffle,
        lanes: usize,
        read: impl Fn(usize) -> &'a [Block],
        mut write: impl FnMut(usize, &[Block]),
    ) {
        let blocks = self.before.len();
        assert_eq!(shuffle.words.len(), blocks);
        for first in (0..lanes).step_by(8) {
            let rows: [_; 8] = array::from_fn(|i| &read((first + i).min(lanes - 1))[..blocks]);
            for (block, square) in self.before.iter_mut().enumerate() {
                let eight = exchange::<1>(array::from_fn(|i| rows[i][block]));
                square[first..first + 8].copy_from_slice(&eight);
            }
        }
        for square in &mut self.before {
            exchange_bytes(square);
        }
        let before: &[u64] = bytemuck::cast_slice(self.before.as_flattened());
        for (square, sources) in self.after.iter_mut().zip(&shuffle.words) {
            let words: &mut [u64] = bytemuck::cast_slice_mut(square);
            for (word, &source) in words.iter_mut().zip(sources) {
                // SAFETY: a shuffle names only words within its own length, which is `before`'s.
                *word = unsafe { *before.get_unchecked(usize::from(source)) };
            }
            exchange_bytes(square);
        }
        for first in (0..lanes).step_by(8) {
            for (block, square) in self.after.iter().enumerate() {
                let eight = exchange::<1>(array::from_fn(|i| square[first + i]));
                for (i, bits) in eight.into_iter().enumerate() {
                    self.rows[i * blocks + block] = bits;
                }
            }
            for (lane, row) in (first..lanes).zip(self.rows.chunks_exact(blocks)) {
                write(lane, row);
            }
        }
    }
}

/// The half of a transposition that moves whole bytes.
#[inline(always)]
fn exchange_bytes(square: &mut [Block; LANES]) {
    for first in 0..8 {
        let eight = exchange::<8>(array::from_fn(|i| square[first + 8 * i]));
        for (i, bits) in eight.into_iter().enumerate() {
            square[first + 8 * i] = bits;
        }
    }
}

/// Transposes every 8×8 matrix of `FIELD`-bit fields that the eight blocks hold between them.
#[inline(always)]
fn exchange<const FIELD: usize>(blocks: [Block; 8]) -> [Block; 8] {
    // Each block is a vector already. This keeps the compiler from vectorising the caller's loop
    // across blocks as well, which doubles its time, and from taking the widest fields apart.
    let masks =
        black_box(&const { [even_fields(FIELD), even_fields(2 * FIELD), even_fields(4 * FIELD)] });
    let [a, b, c, d, e, f, g, h] = blocks;
    let swap = |a, b, width: usize| swap_fields(a, b, width, masks[width / FIELD / 2]);
    let ((a, b), (c, d)) = (swap(a, b, FIELD), swap(c, d, FIELD));
    let ((e, f), (g, h)) = (swap(e, f, FIELD), swap(g, h, FIELD));
    let ((a, c), (b, d)) = (swap(a, c, 2 * FIELD), swap(b, d, 2 * FIELD));
    let ((e, g), (f, h)) = (swap(e, g, 2 * FIELD), swap(f, h, 2 * FIELD));
    let ((a, e), (b, f)) = (swap(a, e, 4 * FIELD), swap(b, f, 4 * FIELD));
    let ((c, g), (d, h)) = (swap(c, g, 4 * FIELD), swap(d, h, 4 * FIELD));
    [a, b, c, d, e, f, g, h]
}

const fn even_fields(width: usize) -> Block {
    Block::splat(u64::MAX / ((1 << width) + 1))
}

/// Swaps the odd fields of `first` with the even fields of `second`.
#[inline(always)]
fn swap_fields(first: Block, second: Block, width: usize, even_fields: Block) -> (Block, Block) {
    let differences = ((first >> width) ^ second) & even_fields;
    (first ^ (differences << width), second ^ differences)
}
