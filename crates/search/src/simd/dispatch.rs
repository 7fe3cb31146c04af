//! The choice of an instruction set.

use std::sync::LazyLock;

use super::portable::Portable;
use super::vector::{Kernel, Vector};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// An instruction set that this processor has, and that `TILEGAP_SIMD` allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Portable,
    Avx2,
    Avx512,
}

impl Level {
    /// The widest one.
    #[inline]
    pub fn best() -> Self {
        static BEST: LazyLock<Level> =
            LazyLock::new(|| Level::capped(&std::env::var("TILEGAP_SIMD").unwrap_or_default()));
        *BEST
    }

    /// Every one, widest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let kinds = [Kind::Avx512, Kind::Avx2, Kind::Portable].into_iter();
        kinds.filter(|&kind| kind <= Self::best().0).map(Self)
    }

    /// Whether it includes AVX2, for code that has intrinsics of its own.
    #[inline]
    pub fn has_avx2(self) -> bool {
        self.0 >= Kind::Avx2
    }

    /// Runs `kernel` with these instructions.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Kind::Avx512 {
            // SAFETY: no level is above the one that `capped` found the processor to have.
            return unsafe { avx512::run(kernel) };
        }
        self.run_up_to_avx2(kernel)
    }

    #[inline]
    fn run_up_to_avx2<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            // SAFETY: as in `run`.
            return unsafe { avx2::run(kernel) };
        }
        kernel.run::<Portable>()
    }

    fn capped(cap: &str) -> Self {
        Self(match cap {
            "portable" => Kind::Portable,
            #[cfg(target_arch = "x86_64")]
            _ if cap != "avx2" && avx512::is_available() => Kind::Avx512,
            #[cfg(target_arch = "x86_64")]
            _ if avx2::is_available() => Kind::Avx2,
            _ => Kind::Portable,
        })
    }
}

/// Runs `body`, which should be marked `#[inline(always)]`, with AVX2 and the bit-counting
/// instructions if there are those.
#[inline]
pub fn accelerated<T>(body: impl FnOnce() -> T) -> T {
    Level::best().run_up_to_avx2(Body(body))
}

/// As [`accelerated`], and with AVX-512 where there is that: for long runs of bitwise logic, which
/// gain from its three-way logic, bit counts and extra registers.
#[inline]
pub fn vectorised<T>(body: impl FnOnce() -> T) -> T {
    Level::best().run(Body(body))
}

/// As [`accelerated`], for a `kernel` that leans on [`Vector::extract_bits`]. Where `pext` is
/// microcoded, and takes several cycles for each bit of its mask, the portable code runs instead.
#[inline]
pub fn with_pext<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    {
        static IS_SLOW: LazyLock<bool> =
            LazyLock::new(|| has_slow_pext(std::arch::x86_64::__cpuid(1).eax));
        if *IS_SLOW {
            return kernel.run::<Portable>();
        }
    }
    Level::best().run_up_to_avx2(kernel)
}

/// Whether the `signature` from `cpuid` names family 0x17 (AMD Zen 1 and 2), 0x18 (Hygon) or 0x15
/// (AMD Excavator). No other maker uses those numbers.
#[cfg(target_arch = "x86_64")]
fn has_slow_pext(signature: u32) -> bool {
    let (base, extension) = (signature >> 8 & 0xf, signature >> 20 & 0xff);
    base == 0xf && matches!(base + extension, 0x15 | 0x17 | 0x18)
}

struct Body<F>(F);

impl<T, F: FnOnce() -> T> Kernel for Body<F> {
    type Output = T;

    #[inline(always)]
    fn run<V: Vector>(self) -> T {
        self.0()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Extract(u64, u64);

    impl Kernel for Extract {
        type Output = u64;
        fn run<V: Vector>(self) -> u64 {
            V::extract_bits(self.0, self.1)
        }
    }

    #[test]
    fn every_level_extracts_the_same_bits() {
        let cases = [(0b1011_0110, 0b1111_0000, 0b1011), (7, 0, 0), (9, u64::MAX, 9)];
        for (value, mask, expected) in cases {
            assert!(Level::all().all(|level| level.run(Extract(value, mask)) == expected));
            assert_eq!(with_pext(Extract(value, mask)), expected);
        }
    }

    #[test]
    fn a_cap_lowers_the_level_and_never_raises_it() {
        assert_eq!(Level::capped("portable").0, Kind::Portable);
        assert_eq!(Level::capped("avx2").0, Level::capped("").0.min(Kind::Avx2));
    }

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn pext_is_avoided_on_zen_1_and_2_and_hygon() {
        assert_eq!([0x80_0f12, 0x83_0f10, 0x90_0f02].map(has_slow_pext), [true; 3]);
        // Zen 3, Skylake.
        assert_eq!([0xa0_0f11, 0x5_0654].map(has_slow_pext), [false; 2]);
    }
}
