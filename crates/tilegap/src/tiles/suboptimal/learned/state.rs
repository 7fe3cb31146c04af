//! A board, with what the heuristic needs to be updated incrementally.

use std::hash::{Hash, Hasher};

use crate::tiles::{Move, Size};

/// A board of n cells in `B` bytes, a power of two, so that no index needs a check.
///
/// | bytes | hold |
/// |---|---|
/// | n + 1 | the home of what lies in each cell; n stands for the wall |
/// | n + 1 | the code of each home's tile |
/// | width + height + 1 | how many tiles must cross each line between columns, then rows |
/// | the last three | the number of misplaced wanted tiles, the blank's cell, and its last step |
#[derive(Clone)]
#[repr(align(64))]
pub struct LearnedState<const B: usize>([u8; B]);

impl<const B: usize> LearnedState<B> {
    pub const EMPTY: Self = Self([0; B]);

    pub fn fits(size: Size) -> bool {
        2 * size.cells() + size.width() + size.height() + 6 <= B
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u8 {
        self.0[index % B]
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: u8) {
        self.0[index % B] = value;
    }

    #[inline(always)]
    pub fn misplaced(&self) -> u8 {
        self.0[B - 3]
    }

    #[inline(always)]
    pub fn blank(&self) -> usize {
        usize::from(self.0[B - 2])
    }

    #[inline(always)]
    pub fn last_step(&self) -> Option<Move> {
        Move::ALL.get(usize::from(self.0[B - 1])).copied()
    }

    #[inline(always)]
    pub fn set_summary(&mut self, misplaced: u8, blank: usize, last_step: Option<Move>) {
        let last_step = last_step.map_or(u8::MAX, |step| step as u8);
        self.0[B - 3..].copy_from_slice(&[misplaced, blank as u8, last_step]);
    }
}

/// The first half holds every tile, and all else but the last step follows from them.
impl<const B: usize> PartialEq for LearnedState<B> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0[..B / 2] == other.0[..B / 2]
    }
}

impl<const B: usize> Eq for LearnedState<B> {}

impl<const B: usize> Hash for LearnedState<B> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for chunk in self.0[..B / 2].as_chunks().0 {
            hasher.write_u128(u128::from_ne_bytes(*chunk));
        }
    }
}
