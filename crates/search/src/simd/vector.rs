//! Vectors of 32-bit lanes, so that one body serves every instruction set.

/// No vector has more lanes.
pub const MOST_LANES: usize = 16;

/// A table that is small enough to be read from registers.
pub type Lookup = [u32; 32];

/// Lanes of 32 bits, and the one scalar operation that differs between instruction sets.
///
/// A *mask* is a vector whose lanes are all ones or all zeroes. Arithmetic wraps.
#[expect(missing_docs, reason = "arithmetic and logic work lane by lane, as their names say")]
pub trait Vector: Copy {
    const LANES: usize;

    fn splat(value: u32) -> Self;
    /// The first `LANES` words.
    fn load(words: &[u32]) -> Self;
    fn store(self, words: &mut [u32]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Each count must be below 32, here and in `shr`.
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    fn count_ones(self) -> Self;

    /// A mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// For a mask: `chosen` where it is set, and `other` elsewhere.
    fn select(self, chosen: Self, other: Self) -> Self;
    /// For a mask: a bit for each lane.
    fn bits(self) -> u32;

    /// The entries of `table` that the low five bits of the lanes name.
    fn look_up(self, table: &Lookup) -> Self;
    /// The entries of `table` that the lanes name, or else its last.
    fn gather(self, table: &[u32]) -> Self;
    /// The lanes of `source` that these name, modulo `LANES`.
    fn pick(self, source: Self) -> Self;
    /// What to [`pick`](Self::pick) to close up the lanes that have a bit in `bits`.
    fn packing(bits: u32) -> Self;

    /// `pext`: the bits of `value` under `mask`, packed into the low bits. Run a kernel that uses
    /// it through [`with_pext`](super::with_pext).
    fn extract_bits(value: u64, mask: u64) -> u64;

    #[inline(always)]
    fn masked(self, bits: u32) -> Self {
        self.and(Self::splat(bits))
    }

    /// Shifts every lane left.
    #[inline(always)]
    fn up(self, count: u32) -> Self {
        self.shl(Self::splat(count))
    }

    /// Shifts every lane right.
    #[inline(always)]
    fn down(self, count: u32) -> Self {
        self.shr(Self::splat(count))
    }

    /// A mask of the lanes that equal `value`.
    #[inline(always)]
    fn is(self, value: u32) -> Self {
        self.equals(Self::splat(value))
    }
}

/// The greatest index of `table` that a gather, which takes them as signed, can reach.
#[inline(always)]
pub(super) fn last_index(table: &[u32]) -> u32 {
    table.len().checked_sub(1).expect("a table has entries").min(i32::MAX as usize) as u32
}

/// Hot code. `run` and all that it calls must be `#[inline(always)]`.
pub trait Kernel {
    /// What it returns.
    type Output;
    /// Does the work.
    fn run<V: Vector>(self) -> Self::Output;
}

/// Methods whose bodies are intrinsics.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($argument)*) $(-> $output)? {
            // SAFETY: the type is private to its module, whose `run` alone hands it out, with the
            // features enabled. Loads and stores go through slices cut to the vector's length, and
            // gathers clamp their indices.
            unsafe { $body }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use intrinsics;
