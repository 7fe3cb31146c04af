//! Plain arrays, which the compiler turns into whatever vectors the target has.

use std::array::from_fn;
use std::iter::successors;

use super::vector::{Lookup, Vector, last_index};

const LANES: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; LANES]);

/// Methods that work lane by lane.
macro_rules! lanewise {
    ($($name:ident: |$a:ident, $b:ident| $lane:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(from_fn(|lane| {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                $lane
            }))
        }
    )*};
}

impl Vector for Portable {
    const LANES: usize = LANES;

    lanewise! {
        add: |a, b| a.wrapping_add(b);
        sub: |a, b| a.wrapping_sub(b);
        mul: |a, b| a.wrapping_mul(b);
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        shl: |a, b| a.wrapping_shl(b);
        shr: |a, b| a.wrapping_shr(b);
        equals: |a, b| u32::from(a == b).wrapping_neg();
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        Self(*words.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[..LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(from_fn(|lane| self.0[lane].count_ones()))
    }

    #[inline(always)]
    fn select(self, chosen: Self, other: Self) -> Self {
        chosen.xor(other).and(self).xor(other)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        (0..LANES).map(|lane| self.0[lane] & 1 << lane).sum()
    }

    #[inline(always)]
    fn look_up(self, table: &Lookup) -> Self {
        Self(from_fn(|lane| table[self.0[lane] as usize % table.len()]))
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        Self(from_fn(|lane| table[self.0[lane].min(last_index(table)) as usize]))
    }

    #[inline(always)]
    fn pick(self, source: Self) -> Self {
        Self(from_fn(|lane| source.0[self.0[lane] as usize % LANES]))
    }

    #[inline(always)]
    fn packing(bits: u32) -> Self {
        let mut lanes = ones(bits.into());
        Self(from_fn(|_| lanes.next().unwrap_or(0)))
    }

    #[inline(always)]
    fn extract_bits(value: u64, mask: u64) -> u64 {
        ones(mask).zip(0..).fold(0, |bits, (place, ordinal)| bits | (value >> place & 1) << ordinal)
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
fn ones(bits: u64) -> impl Iterator<Item = u32> {
    successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(u64::trailing_zeros)
}
