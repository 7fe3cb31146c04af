//! One generic body, compiled for each instruction set and chosen at run time.
//!
//! Only code that is inlined into the body gains the newer instructions, so mark hot callees
//! `#[inline(always)]` and use no recursion. `TILEGAP_SIMD=portable` or `TILEGAP_SIMD=avx2` in the
//! environment caps the choice; any other value leaves it free.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod pext;
mod vector;

pub use dispatch::{Avx512, Level, accelerated, vectorised};
pub use pext::{Pext, with_pext};
pub use vector::{Kernel, LANES, Lookup, Vector};
