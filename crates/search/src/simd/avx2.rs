//! AVX2: eight lanes.

use std::arch::x86_64::*;

use super::vector::{Kernel, Lookup, Vector, intrinsics, last_index};

#[derive(Clone, Copy)]
struct Avx2(__m256i);

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

/// For each byte, the places of its set bits, four bits each.
static PACKINGS: [u32; 256] = {
    let (mut packings, mut bits) = ([0; 256], 1);
    while bits < 256 {
        packings[bits] = packings[bits & (bits - 1)] << 4 | bits.trailing_zeros();
        bits += 1;
    }
    packings
};

impl Vector for Avx2 {
    const LANES: usize = 8;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value as i32)) }
        fn load(words: &[u32]) -> Self { Self(_mm256_loadu_si256(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) {
            _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0)
        }

        fn add(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm256_mullo_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn shl(self, counts: Self) -> Self { Self(_mm256_sllv_epi32(self.0, counts.0)) }
        fn shr(self, counts: Self) -> Self { Self(_mm256_srlv_epi32(self.0, counts.0)) }
        fn count_ones(self) -> Self {
            let nibble_ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let low = _mm256_shuffle_epi8(nibble_ones, self.masked(0x0f0f_0f0f).0);
            let high = _mm256_shuffle_epi8(nibble_ones, self.down(4).masked(0x0f0f_0f0f).0);
            let halves = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
            Self(_mm256_madd_epi16(halves, _mm256_set1_epi16(1)))
        }

        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi32(self.0, other.0)) }
        // Only the top bit of each lane counts, which `look_up` relies on.
        fn select(self, chosen: Self, other: Self) -> Self {
            let (chosen, other) = (_mm256_castsi256_ps(chosen.0), _mm256_castsi256_ps(other.0));
            Self(_mm256_castps_si256(_mm256_blendv_ps(other, chosen, _mm256_castsi256_ps(self.0))))
        }
        fn bits(self) -> u32 { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }

        fn gather(self, table: &[u32]) -> Self {
            let indices = _mm256_min_epu32(self.0, Self::splat(last_index(table)).0);
            Self(_mm256_i32gather_epi32::<4>(table.as_ptr().cast(), indices))
        }
        fn pick(self, source: Self) -> Self { Self(_mm256_permutevar8x32_epi32(source.0, self.0)) }
        fn packing(bits: u32) -> Self {
            let fields = Self(_mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
            Self::splat(PACKINGS[bits as usize % 256]).shr(fields)
        }
        fn extract_bits(value: u64, mask: u64) -> u64 { _pext_u64(value, mask) }
    }

    #[inline(always)]
    fn look_up(self, table: &Lookup) -> Self {
        let (has_8, has_16) = (self.up(28), self.up(27));
        let low = has_8.select(self.pick(Self::load(&table[8..])), self.pick(Self::load(table)));
        let high = self.pick(Self::load(&table[24..]));
        has_16.select(has_8.select(high, self.pick(Self::load(&table[16..]))), low)
    }
}
