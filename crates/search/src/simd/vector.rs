//! Vectors of 32-bit lanes. They are a trait, so that code which uses them compiles on any processor.

/// The lanes in a vector.
pub const LANES: usize = 16;

/// A table that is small enough to be read from registers.
pub type Lookup = [u32; 32];

/// Lanes of 32 bits.
///
/// A *mask* is a vector whose lanes are all ones or all zeroes. Arithmetic wraps.
#[expect(missing_docs, reason = "arithmetic and logic work lane by lane, as their names say")]
pub trait Vector: Copy {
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

/// Hot code, for [`Avx512::run`](super::Avx512::run). `run` and all that it calls must be `#[inline(always)]`.
pub trait Kernel {
    /// What it returns.
    type Output;
    /// Does the work.
    fn run<V: Vector>(self) -> Self::Output;
}
