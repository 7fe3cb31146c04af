//! Vectors of 32-bit lanes, so that one body serves every instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

/// No vector has more lanes.
pub const MOST_LANES: usize = 16;

/// A table that each lane can look into.
pub type Lookup = [u32; 32];

/// A *mask* is a vector whose lanes are all ones or all zeroes. Arithmetic wraps.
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

    #[inline(always)]
    fn masked(self, bits: u32) -> Self {
        self.and(Self::splat(bits))
    }

    #[inline(always)]
    fn up(self, count: u32) -> Self {
        self.shl(Self::splat(count))
    }

    #[inline(always)]
    fn down(self, count: u32) -> Self {
        self.shr(Self::splat(count))
    }

    #[inline(always)]
    fn is(self, value: u32) -> Self {
        self.equals(Self::splat(value))
    }
}

/// The greatest index of `table` that a gather, which takes them as signed, can reach.
#[inline(always)]
fn last_index(table: &[u32]) -> u32 {
    table.len().checked_sub(1).expect("a table has entries").min(i32::MAX as usize) as u32
}

/// Hot code. `run` and all that it calls must be `#[inline(always)]`.
pub trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Isa(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl Isa {
    /// The best comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            avx512::is_available().then_some(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            tilegap_search::simd::has_avx2().then_some(Kind::Avx2),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    pub fn best() -> Self {
        Self::all().next().expect("the portable one is always there")
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: `all` makes only the kinds whose features the processor has.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { avx512::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2::run(kernel) },
            Kind::Portable => kernel.run::<portable::Portable>(),
        }
    }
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
use intrinsics;
