//! Seeded randomness that is the same on every platform and in every release.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A stream of random numbers that is the same on every platform and in every release.
#[derive(Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream for puzzle number `index` of `seed`, which no other puzzle's draws affect.
    pub fn new(seed: u64, index: u64) -> Self {
        // Scrambled first, so that neighbouring seeds share no puzzles.
        let base = SplitMix64::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(index)))
    }

    /// A number below `bound`. The bias is under `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    pub(crate) fn below_u64(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// A Fisher–Yates shuffle, written out because `rand` may change its own between versions.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
