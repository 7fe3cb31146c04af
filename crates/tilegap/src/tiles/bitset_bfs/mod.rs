//! Breadth-first search on bit sets: the engine of every table and of the census.
//!
//! Positions are laid out in rows of bits, such that one move takes a whole row to another row,
//! at worst with its bits shuffled. A step of the search then ORs rows into rows. Each row pulls
//! from its neighbours, and no row is both read and written in one step, so threads need no locks.

mod multi_tile;
mod rows;
mod shuffle;
mod step;

use std::ops::Range;

use tilegap_search::{Control, Pages, Stop, simd};

pub(crate) use multi_tile::{Axis, MultiTileBfs};
pub(crate) use shuffle::Shuffle;
pub(crate) use step::{Gather, Links};

use crate::bits::{Bits, Block};
use crate::parallel::in_parallel;

const BLOCK_BITS: usize = 8 * size_of::<Block>();
/// The number of blocks that a thread claims at a time.
const SHARE: usize = 1 << 13;

/// A set of positions, as rows of under 2^16 bits.
pub(crate) struct Plane {
    blocks: Pages<Block>,
    /// The number of bits set in each row.
    counts: Vec<u16>,
    row_bits: usize,
}

impl Plane {
    /// The memory that a plane takes, with the bookkeeping of a search on it.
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

    fn row_blocks(&self) -> usize {
        self.row_bits.div_ceil(BLOCK_BITS)
    }

    /// Adds a position that is not yet in the set.
    pub fn insert(&mut self, row: usize, bit: usize) {
        let word = (row * self.row_blocks()) * (BLOCK_BITS / 64) + bit / 64;
        bytemuck::cast_slice_mut::<_, u64>(&mut self.blocks)[word] |= 1 << (bit % 64);
        self.counts[row] += 1;
    }

    /// The number of positions in the set.
    pub fn len(&self) -> u64 {
        self.counts.iter().map(|&count| u64::from(count)).sum()
    }

    /// The number of positions in either of two planes of one shape.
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

    /// All the rows, end to end, each in whole bytes.
    pub fn into_bits(mut self, control: &Control) -> Result<Bits, Stop> {
        let (rows, used) = (self.counts.len(), self.row_bits.div_ceil(8));
        let stride = self.row_blocks() * size_of::<Block>();
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.blocks);
        for row in 0..rows {
            if row % (1 << 12) == 0 {
                control.check()?;
            }
            bytes.copy_within(row * stride..row * stride + used, row * used);
        }
        // Fresh pages are slow to come by, but short rows leave much of the old ones idle.
        if used >= stride / 16 * 15 {
            return Ok(Bits::prefix(self.blocks, rows * used));
        }
        let mut bits = Bits::zeroed(rows * used)?;
        bits.copy_from_slice(&bytes[..rows * used]);
        Ok(bits)
    }

    /// Those of `rows` that are wanted and not yet full.
    fn open_rows(&self, rows: Range<usize>, is_wanted: impl Fn(usize) -> bool) -> Vec<u32> {
        let (mut open, mut len) = (vec![0; rows.len()], 0);
        // Without a branch, since which rows are open follows no rule.
        for row in rows {
            open[len] = row as u32;
            len += usize::from(is_wanted(row) & !self.is_full(row));
        }
        open.truncate(len);
        open
    }

    /// Whether every position of a row is in the set.
    pub fn is_full(&self, row: usize) -> bool {
        usize::from(self.counts[row]) == self.row_bits
    }
}

/// A breadth-first search of a graph whose rows fall into two sides, with every move crossing over.
pub(crate) struct BitsetBfs {
    /// The positions reached so far.
    pub seen: Plane,
    /// For each row, a distance that none of its positions beats, and that tells its side.
    nearest: Vec<u8>,
    /// The rows that hold positions at the greatest distance so far.
    frontier: Vec<bool>,
    depth: usize,
}

impl BitsetBfs {
    /// Starts from the positions in `seen`. Rows are passed over until their `nearest` distance.
    pub fn new(seen: Plane, nearest: Vec<u8>) -> Self {
        let frontier = seen.counts.iter().map(|&count| count > 0).collect();
        Self { seen, nearest, frontier, depth: 0 }
    }

    /// The distance of the positions that the next step will add.
    pub fn next_depth(&self) -> usize {
        self.depth + 1
    }

    /// Adds the positions one move further out, to `marks` as well, and tells whether there were any.
    ///
    /// Whole rows are pulled, not just their newest positions: the older ones' neighbours are
    /// already seen, so no frontier need be stored.
    pub fn step(
        &mut self,
        links: &impl Links,
        marks: Option<&mut Plane>,
        control: &Control,
    ) -> Result<bool, Stop> {
        self.depth += 1;
        let (depth, nearest) = (self.depth, &self.nearest);
        let targets = self.seen.open_rows(0..nearest.len(), |row| {
            let nearest = usize::from(nearest[row]);
            (nearest <= depth) & (nearest % 2 == depth % 2)
        });
        let before = self.seen.counts.clone();
        self.seen.pull(links, &self.frontier, &targets, marks, control)?;
        for ((grew, now), before) in self.frontier.iter_mut().zip(&self.seen.counts).zip(&before) {
            *grew = now != before;
        }
        Ok(self.seen.counts != before)
    }
}
