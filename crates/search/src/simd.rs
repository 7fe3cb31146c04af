//! One generic body, compiled for each instruction set and chosen at run time.
//!
//! Only code that is inlined into the body gains the newer instructions, so mark hot callees
//! `#[inline(always)]` and use no recursion. Setting `TILEGAP_PORTABLE` forces the portable code.

/// The operations that differ between instruction sets.
pub trait Cpu: Copy + Send + Sync {
    /// Gathers the bits of `value` under `mask` into the low bits.
    fn extract_bits(self, value: u64, mask: u64) -> u64;
}

/// Hot code that needs [`Cpu`]'s operations. Mark `run` `#[inline(always)]`.
pub trait Kernel {
    /// What it returns.
    type Output;
    /// Does the work.
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// Runs `kernel` with the best instructions that this processor has.
#[inline]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if x86::is_available() {
        // SAFETY: the processor has every feature that `x86::run` enables.
        return unsafe { x86::run(kernel) };
    }
    kernel.run(Portable)
}

/// Whether [`dispatch`] uses AVX2, for code that goes on to choose vector instructions itself.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn has_avx2() -> bool {
    x86::is_available()
}

/// [`dispatch`] for a closure, which should be marked `#[inline(always)]`.
#[inline]
pub fn accelerated<T>(body: impl FnOnce() -> T) -> T {
    struct Body<F>(F);
    impl<T, F: FnOnce() -> T> Kernel for Body<F> {
        type Output = T;
        #[inline(always)]
        fn run(self, _: impl Cpu) -> T {
            self.0()
        }
    }
    dispatch(Body(body))
}

/// As [`accelerated`], and with AVX-512 where there is that: for long runs of bitwise logic, which
/// gain from its three-way logic, bit counts and extra registers.
#[inline]
pub fn vectorised<T>(body: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::has_avx512() {
        // SAFETY: the processor has every feature that `x86::run_avx512` enables.
        return unsafe { x86::run_avx512(body) };
    }
    accelerated(body)
}

/// Any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

/// Each set bit of `mask`, lowest first, with its ordinal.
fn set_bits(mask: u64) -> impl Iterator<Item = (usize, u32)> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(u64::trailing_zeros)
        .enumerate()
}

impl Cpu for Portable {
    #[inline]
    fn extract_bits(self, value: u64, mask: u64) -> u64 {
        set_bits(mask).fold(0, |bits, (ordinal, place)| bits | (value >> place & 1) << ordinal)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::_pext_u64;
    use std::sync::LazyLock;

    use super::{Cpu, Kernel};

    /// Made only in [`run`], so holding one proves that its features are there.
    #[derive(Clone, Copy)]
    struct Avx2(());

    #[inline]
    pub(super) fn is_available() -> bool {
        static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
                && std::env::var_os("TILEGAP_PORTABLE").is_none()
        });
        *AVAILABLE
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx2(()))
    }

    #[inline]
    pub(super) fn has_avx512() -> bool {
        is_available()
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx512vl,avx512bw,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run_avx512<T>(body: impl FnOnce() -> T) -> T {
        body()
    }

    impl Cpu for Avx2 {
        #[inline(always)]
        fn extract_bits(self, value: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves BMI2.
            unsafe { _pext_u64(value, mask) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Extract(u64, u64);

    impl Kernel for Extract {
        type Output = u64;
        fn run(self, cpu: impl Cpu) -> u64 {
            cpu.extract_bits(self.0, self.1)
        }
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        let cases = [(0b1011_0110, 0b1111_0000, 0b1011), (7, 0, 0), (9, u64::MAX, 9)];
        for (value, mask, expected) in cases {
            assert_eq!(Extract(value, mask).run(Portable), expected);
            assert_eq!(dispatch(Extract(value, mask)), expected);
        }
    }
}
