//! A hash index from states to their numbers, at four bytes a slot.
//!
//! A slot holds a state's number plus one in its low bits, and a tag from the state's hash in the
//! bits left over. Tags only spare comparisons: the caller decides what is equal.

use wide::i32x8;

use crate::{Pages, Stop, prefetch};

/// Slots that are compared at once. They fill from the first, and overflow into the next bucket.
type Bucket = i32x8;
const LANES: usize = 8;

/// Below this many buckets, rebuilding costs more than spare room does.
const SMALL: usize = 1 << 13;

pub(crate) struct Index {
    /// Only the first `1 << bits` are in use, so a small search clears few of them.
    buckets: Pages<Bucket>,
    bits: u32,
}

/// An empty slot.
pub(crate) struct Vacancy {
    bucket: usize,
    lane: usize,
}

impl Index {
    /// The size, as a power of two of buckets, at which to hold `states` states.
    pub fn bits_for(states: usize) -> Result<u32, Stop> {
        let mut bits = 7;
        while Self::capacity_of(bits) < states as u64 {
            bits += if 1 << bits < SMALL { 2 } else { 1 };
        }
        // Numbers must fit a slot.
        if bits + LANES.ilog2() <= u32::BITS { Ok(bits) } else { Err(Stop::Memory) }
    }

    pub fn bytes_of(bits: u32) -> u64 {
        (size_of::<Bucket>() as u64) << bits
    }

    /// The states that it may hold. Up to a load of 13/16, few buckets overflow.
    fn capacity_of(bits: u32) -> u64 {
        ((LANES as u64) << bits) / 16 * 13
    }

    /// An empty index, in the memory of `old` if that is enough. Otherwise `old` is freed first.
    pub fn empty(bits: u32, old: Option<Self>) -> Result<Self, Stop> {
        let buckets = match old.filter(|old| old.buckets.len() >> bits > 0) {
            Some(Self { mut buckets, .. }) => {
                buckets[..1 << bits].fill(Bucket::ZERO);
                buckets
            }
            None => Pages::zeroed(1 << bits)?,
        };
        Ok(Self { buckets, bits })
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        Self::capacity_of(self.bits) as usize
    }

    pub fn bytes(&self) -> u64 {
        Self::bytes_of(self.bits)
    }

    /// Whether reads are likely to miss the processor's nearer caches.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        1 << self.bits > SMALL
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets, self.home(hash));
    }

    /// The number that [`find`](Self::find) will try first, or 0. It takes no branch.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> usize {
        let bucket = &self.buckets[self.home(hash)];
        let tagged = self.tagged(bucket, hash);
        let number = self.number(bucket, tagged.trailing_zeros() as usize % LANES);
        std::hint::select_unpredictable(tagged == 0, 0, number as usize)
    }

    /// The number under `hash` that `is_it` accepts, or else the slot for a new one.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let mut place = self.home(hash);
        loop {
            let bucket = &self.buckets[place];
            let empty = bucket.simd_eq(Bucket::ZERO).to_bitmask();
            let mut tagged = self.tagged(bucket, hash) & !empty;
            while tagged != 0 {
                let number = self.number(bucket, tagged.trailing_zeros() as usize % LANES);
                if is_it(number) {
                    return Ok(number);
                }
                tagged &= tagged - 1;
            }
            if empty != 0 {
                return Err(Vacancy { bucket: place, lane: empty.trailing_zeros() as usize });
            }
            place = (place + 1) & ((1 << self.bits) - 1);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy { bucket, lane }: Vacancy, hash: u64, number: u32) {
        let slot = self.tag(hash) | (number + 1);
        self.buckets[bucket].as_mut_array()[lane % LANES] = slot as i32;
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.bits)) as usize
    }

    #[inline(always)]
    fn number_mask(&self) -> u32 {
        (((LANES as u64) << self.bits) - 1) as u32
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.number_mask()
    }

    /// A bit for each slot whose tag is that of `hash`.
    #[inline(always)]
    fn tagged(&self, bucket: &Bucket, hash: u64) -> u32 {
        let tags = *bucket & Bucket::splat(!self.number_mask() as i32);
        tags.simd_eq(Bucket::splat(self.tag(hash) as i32)).to_bitmask()
    }

    #[inline(always)]
    fn number(&self, bucket: &Bucket, lane: usize) -> u32 {
        (bucket.as_array()[lane] as u32 & self.number_mask()).wrapping_sub(1)
    }
}
