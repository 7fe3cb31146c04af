//! Vectors as plain arrays, so that any processor can test the code that AVX-512 runs.

use std::array::from_fn;

use tilegap_search::simd::{LANES, Lookup, Vector};

use crate::bits::ones;

#[derive(Clone, Copy)]
pub(super) struct Emulated([u32; LANES]);

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr,)*) => {$(
        fn $name(self, other: Self) -> Self {
            Self(from_fn(|lane| $operation(self.0[lane], other.0[lane])))
        }
    )*};
}

impl Vector for Emulated {
    lane_by_lane! {
        add: u32::wrapping_add,
        sub: u32::wrapping_sub,
        mul: u32::wrapping_mul,
        and: std::ops::BitAnd::bitand,
        or: std::ops::BitOr::bitor,
        xor: std::ops::BitXor::bitxor,
        shl: u32::unbounded_shl,
        shr: u32::unbounded_shr,
        equals: |a, b| u32::from(a == b).wrapping_neg(),
    }

    fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    fn load(words: &[u32]) -> Self {
        Self(from_fn(|lane| words[lane]))
    }

    fn store(self, words: &mut [u32]) {
        words[..LANES].copy_from_slice(&self.0);
    }

    fn count_ones(self) -> Self {
        Self(self.0.map(u32::count_ones))
    }

    fn select(self, chosen: Self, other: Self) -> Self {
        other.xor(chosen.xor(other).and(self))
    }

    fn bits(self) -> u32 {
        self.0.iter().rfold(0, |bits, lane| bits << 1 | lane >> 31)
    }

    fn look_up(self, table: &Lookup) -> Self {
        self.masked(31).gather(table)
    }

    fn gather(self, table: &[u32]) -> Self {
        Self(self.0.map(|index| table[(index as usize).min(table.len() - 1)]))
    }

    fn pick(self, source: Self) -> Self {
        self.masked(LANES as u32 - 1).gather(&source.0)
    }

    fn packing(bits: u32) -> Self {
        let mut lanes = ones(bits.into());
        Self(from_fn(|lane| lanes.next().unwrap_or(lane) as u32))
    }
}
