//! Bit extraction, by the `pext` instruction where that is fast.

/// Extracts bits. Inside [`with_pext`] its way of doing so is a constant.
#[derive(Clone, Copy, Debug)]
pub struct Pext {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    is_native: bool,
}

impl Pext {
    const PORTABLE: Self = Self { is_native: false };

    /// The bits of `value` under `mask`, packed into the low bits.
    #[inline(always)]
    pub fn extract(self, value: u64, mut mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.is_native {
            // SAFETY: only `with_pext` sets the flag, and every level with AVX2 has BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(value, mask) };
        }
        let (mut bits, mut ordinal) = (0, 0);
        while mask != 0 {
            bits |= (value >> mask.trailing_zeros() & 1) << ordinal;
            (mask, ordinal) = (mask & (mask - 1), ordinal + 1);
        }
        bits
    }
}

/// As [`accelerated`](super::accelerated), for a `body` that leans on [`Pext`]. Where `pext` is
/// microcoded, and takes several cycles for each bit of its mask, the portable code runs instead.
#[inline]
pub fn with_pext<T>(body: impl FnOnce(Pext) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        static IS_FAST: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            super::Level::best().has_avx2() && !has_slow_pext(std::arch::x86_64::__cpuid(1).eax)
        });
        if *IS_FAST {
            // SAFETY: the level has AVX2.
            return unsafe {
                super::dispatch::with_avx2(
                    #[inline(always)]
                    || body(Pext { is_native: true }),
                )
            };
        }
    }
    body(Pext::PORTABLE)
}

/// Whether the `signature` from `cpuid` names family 0x17 (AMD Zen 1 and 2), 0x18 (Hygon) or 0x15
/// (AMD Excavator). No other maker uses those numbers.
#[cfg(target_arch = "x86_64")]
fn has_slow_pext(signature: u32) -> bool {
    let (base, extension) = (signature >> 8 & 0xf, signature >> 20 & 0xff);
    base == 0xf && matches!(base + extension, 0x15 | 0x17 | 0x18)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_extract_the_same_bits() {
        let cases = [(0b1011_0110, 0b1111_0000, 0b1011), (7, 0, 0), (9, u64::MAX, 9)];
        for (value, mask, expected) in cases {
            assert_eq!(Pext::PORTABLE.extract(value, mask), expected);
            assert_eq!(with_pext(|pext| pext.extract(value, mask)), expected);
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn pext_is_avoided_on_zen_1_and_2_and_hygon() {
        assert_eq!([0x80_0f12, 0x83_0f10, 0x90_0f02].map(has_slow_pext), [true; 3]);
        // Zen 3, Skylake.
        assert_eq!([0xa0_0f11, 0x5_0654].map(has_slow_pext), [false; 2]);
    }
}
