//! Four words that the compiler keeps in one vector register.
//!
//! Vector libraries pick their instructions when they are compiled. These plain loops follow the
//! choice that `simd::accelerated` makes at run time.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use bytemuck::{Pod, Zeroable};

/// The unit in which long runs of bits are stored and combined.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Block([u64; 4]);

impl Block {
    #[inline(always)]
    pub const fn splat(word: u64) -> Self {
        Self([word; 4])
    }

    /// Adds to each word the number of bits set in that word of `other`.
    #[inline(always)]
    pub fn plus_ones_of(self, other: Self) -> Self {
        self.zip(other, |sum, word| sum + u64::from(word.count_ones()))
    }

    /// The sum of the words.
    #[inline(always)]
    pub fn sum(self) -> u64 {
        self.0.into_iter().sum()
    }

    /// Transposes the square of 64×64 bits that each of the four words makes down the `rows`, by
    /// swapping the corners of ever smaller squares.
    #[inline(always)]
    pub fn transpose(rows: &mut [Self; 64]) {
        for side in [32, 16, 8, 4, 2, 1] {
            let low_halves = Self::splat(u64::MAX / ((1 << side) + 1));
            for pair in rows.chunks_exact_mut(2 * side) {
                let (upper, lower) = pair.split_at_mut(side);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let change = (*upper >> side ^ *lower) & low_halves;
                    (*upper, *lower) = (*upper ^ change << side, *lower ^ change);
                }
            }
        }
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

impl BitAnd for Block {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitXor for Block {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
}

impl BitOr for Block {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for Block {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Block {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Shl<usize> for Block {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        self.zip(self, |word, _| word << by)
    }
}

impl Shr<usize> for Block {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        self.zip(self, |word, _| word >> by)
    }
}
