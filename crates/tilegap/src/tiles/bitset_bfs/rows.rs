//! A bit set, shared between the threads of one pull.

use std::marker::PhantomData;
use std::slice;

use tilegap_search::prefetch;

use super::set::BitSet;
use crate::bits::Block;

/// All threads read the sources, and each writes the targets that it has claimed.
pub(super) struct Rows<'a> {
    seen: *mut Block,
    counts: *mut u16,
    marks: Option<*mut Block>,
    /// The length of a row.
    pub blocks: usize,
    sources: &'a [bool],
    bit_sets: PhantomData<&'a mut BitSet>,
}

// SAFETY: only `absorb` writes, and its callers keep to rows that no other thread touches.
unsafe impl Sync for Rows<'_> {}

impl<'a> Rows<'a> {
    pub fn new(set: &'a mut BitSet, marks: Option<&'a mut BitSet>, sources: &'a [bool]) -> Self {
        assert!(marks.as_ref().is_none_or(|marks| marks.blocks.len() == set.blocks.len()));
        assert_eq!(sources.len(), set.rows());
        Self {
            seen: set.blocks.as_mut_ptr(),
            counts: set.counts.as_mut_ptr(),
            marks: marks.map(|marks| marks.blocks.as_mut_ptr()),
            blocks: set.row_blocks(),
            sources,
            bit_sets: PhantomData,
        }
    }

    #[inline(always)]
    pub fn is_source(&self, row: usize) -> bool {
        self.sources[row]
    }

    /// The bits of a source.
    #[inline(always)]
    pub fn source(&self, row: usize) -> &'a [Block] {
        assert!(self.sources[row]);
        // SAFETY: there is a flag for each row of the set, and flagged rows are never written.
        unsafe { slice::from_raw_parts(self.seen.add(row * self.blocks), self.blocks) }
    }

    /// Starts loading a row.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        self.prefetch_from(self.seen, row);
    }

    /// Starts loading a row's marks, if there are any.
    #[inline(always)]
    pub fn prefetch_marks(&self, row: usize) {
        if let Some(marks) = self.marks {
            self.prefetch_from(marks, row);
        }
    }

    /// Loads only the first cache lines, since the hardware prefetcher follows a longer row.
    #[inline(always)]
    fn prefetch_from(&self, set: *const Block, row: usize) {
        // SAFETY: the slice is empty, and its pointer is a set's.
        let start = unsafe { slice::from_raw_parts(set, 0) };
        let mut block = 0;
        while block < self.blocks.min(24) {
            prefetch(start, row * self.blocks + block);
            block += 2;
        }
    }

    /// Adds `bits` to `row`.
    ///
    /// # Safety
    /// `row` must be a target that this thread has claimed.
    #[inline(always)]
    pub unsafe fn absorb(&self, row: usize, bits: &[Block]) {
        // SAFETY: targets lie within both sets, and are neither sources nor another thread's.
        let (seen, marks, count) = unsafe {
            let within = |set: *mut Block| {
                slice::from_raw_parts_mut(set.add(row * self.blocks), self.blocks)
            };
            let marks = self.marks.map(within).unwrap_or_default();
            (within(self.seen), marks, &mut *self.counts.add(row))
        };
        for ((mark, &seen), &bits) in marks.iter_mut().zip(&*seen).zip(bits) {
            *mark |= bits & !seen;
        }
        let mut ones = Block::splat(0);
        for (seen, &bits) in seen.iter_mut().zip(bits) {
            *seen |= bits;
            ones = ones.plus_ones_of(*seen);
        }
        *count = ones.sum() as u16;
    }
}
