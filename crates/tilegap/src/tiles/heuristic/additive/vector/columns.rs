//! Rows of words stored by column, so that a vector holds the same word of several rows.

use std::array::from_fn;

use tilegap_search::simd::{LANES, Vector};

/// A growing list of rows of `N` words.
pub(super) struct Columns<const N: usize> {
    words: Vec<u32>,
    stride: usize,
    pub len: usize,
}

impl<const N: usize> Columns<N> {
    pub fn new() -> Self {
        Self { words: Vec::new(), stride: 0, len: 0 }
    }

    /// The first `rows` rows, with room for a whole vector at each. Those after `len` are scratch.
    #[inline(always)]
    pub fn open(&mut self, rows: usize) -> Sheet<'_, N> {
        if rows + LANES > self.stride {
            self.grow(rows);
        }
        Sheet { words: &mut self.words[..N * self.stride], stride: self.stride }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        // An odd number of cache lines, so that the columns do not compete for the same few sets.
        let stride = (2 * rows).max(256).next_multiple_of(32) + LANES;
        let mut words = vec![0; N * stride];
        for (column, old) in words.chunks_mut(stride).zip(self.words.chunks(self.stride.max(1))) {
            column[..self.len].copy_from_slice(&old[..self.len]);
        }
        (self.words, self.stride) = (words, stride);
    }

    pub fn row(&self, row: usize) -> [u32; N] {
        from_fn(|column| self.words[column * self.stride + row])
    }

    pub fn push(&mut self, words: [u32; N]) {
        let row = self.len;
        let mut sheet = self.open(row + 1);
        (0..N).for_each(|column| sheet.lanes(column, row)[0] = words[column]);
        self.len += 1;
    }

    /// Of the rows from `first` on, keeps those that are `wanted`.
    pub fn retain(&mut self, first: usize, mut wanted: impl FnMut(&[u32; N]) -> bool) {
        for row in first..std::mem::replace(&mut self.len, first) {
            let words = self.row(row);
            if wanted(&words) {
                self.push(words);
            }
        }
    }
}

/// [`Columns`] of a fixed height, for hot loops.
pub(super) struct Sheet<'a, const N: usize> {
    /// Exactly `N` strides, each of at least `LANES` words.
    words: &'a mut [u32],
    stride: usize,
}

impl<const N: usize> Sheet<'_, N> {
    /// The first `rows` words of each column.
    #[inline(always)]
    pub fn columns(&mut self, rows: usize) -> [&mut [u32]; N] {
        let (mut rest, mut columns) = (&mut *self.words, [(); N].map(|()| Default::default()));
        for column in &mut columns {
            *column = &mut rest.split_off_mut(..self.stride).expect("N strides")[..rows];
        }
        columns
    }

    /// One check serves all the columns of a row.
    #[inline(always)]
    pub fn lanes(&mut self, column: usize, row: usize) -> &mut [u32] {
        assert!(column < N && row <= self.stride - LANES);
        let start = column * self.stride + row;
        // SAFETY: the range lies within stride number `column`, of which there are `N`.
        unsafe { self.words.get_unchecked_mut(start..start + LANES) }
    }

    #[inline(always)]
    pub fn load<V: Vector>(&mut self, column: usize, row: usize) -> V {
        V::load(self.lanes(column, row))
    }

    #[inline(always)]
    pub fn store(&mut self, column: usize, row: usize, vector: impl Vector) {
        vector.store(self.lanes(column, row));
    }

    /// The first `M` words of a vector of rows.
    #[inline(always)]
    pub fn load_words<V: Vector, const M: usize>(&mut self, row: usize) -> [V; M] {
        let mut words = [V::splat(0); M];
        for (column, word) in words.iter_mut().enumerate() {
            *word = self.load(column, row);
        }
        words
    }
}
