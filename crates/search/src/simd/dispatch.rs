//! The choice of an instruction set.

use std::sync::LazyLock;

use super::vector::{Kernel, Vector};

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

    /// Whether it includes AVX2, for code that has intrinsics of its own.
    #[inline]
    pub fn has_avx2(self) -> bool {
        self.0 >= Kind::Avx2
    }

    fn capped(cap: &str) -> Self {
        #[cfg(target_arch = "x86_64")]
        let (has_avx2, has_avx512) = {
            use std::is_x86_feature_detected as has;
            (
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"),
                has!("avx512vl") && has!("avx512bw") && has!("avx512dq") && has!("avx512vpopcntdq"),
            )
        };
        #[cfg(not(target_arch = "x86_64"))]
        let (has_avx2, has_avx512) = (false, false);
        Self(match cap {
            _ if cap == "portable" || !has_avx2 => Kind::Portable,
            _ if cap == "avx2" || !has_avx512 => Kind::Avx2,
            _ => Kind::Avx512,
        })
    }
}

/// Proof that the [best](Level::best) level is AVX-512, the only one with a [`Vector`].
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Witness);

#[cfg(target_arch = "x86_64")]
type Witness = ();
#[cfg(not(target_arch = "x86_64"))]
type Witness = std::convert::Infallible;

impl Avx512 {
    /// `None` at any other level.
    #[inline]
    pub fn detect() -> Option<Self> {
        cfg_select! {
            target_arch = "x86_64" => (Level::best().0 == Kind::Avx512).then_some(Self(())),
            _ => None,
        }
    }

    /// Runs `kernel` with these instructions.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        cfg_select! {
            // SAFETY: `capped` found the processor to have them.
            target_arch = "x86_64" => unsafe { super::avx512::run(kernel) },
            _ => {
                let _ = kernel;
                match self.0 {}
            }
        }
    }
}

/// Runs `body`, which should be marked `#[inline(always)]`, with AVX2 and the bit-counting
/// instructions if there are those.
#[inline]
pub fn accelerated<T>(body: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if Level::best().has_avx2() {
        // SAFETY: `capped` found the processor to have them.
        return unsafe { with_avx2(body) };
    }
    body()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn with_avx2<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// As [`accelerated`], and with AVX-512 where there is that: for long runs of bitwise logic, which
/// gain from its three-way logic, bit counts and extra registers.
#[inline]
pub fn vectorised<T>(body: impl FnOnce() -> T) -> T {
    match Avx512::detect() {
        Some(avx512) => avx512.run(Body(body)),
        None => accelerated(body),
    }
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

    #[test]
    fn a_cap_lowers_the_level_and_never_raises_it() {
        assert_eq!(Level::capped("portable").0, Kind::Portable);
        assert_eq!(Level::capped("avx2").0, Level::capped("").0.min(Kind::Avx2));
    }
}
