//! Bit arrays, and operations on the bits of a word.

mod block;

use std::ops::{Deref, DerefMut};

use tilegap_search::{Pages, Stop};

pub(crate) use block::Block;

/// The bytes of a table, on huge pages.
pub(crate) struct Bits {
    blocks: Pages<Block>,
    len: usize,
}

impl Bits {
    /// `len` bytes of zeroes.
    pub fn zeroed(len: usize) -> Result<Self, Stop> {
        Ok(Self { blocks: Pages::zeroed(len.div_ceil(size_of::<Block>()))?, len })
    }
}

impl Deref for Bits {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.blocks)[..self.len]
    }
}

impl DerefMut for Bits {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..self.len]
    }
}

/// Bit number `index` of `bytes`, counted from the lowest bit of the first.
#[inline(always)]
pub(crate) fn bit(bytes: &[u8], index: usize) -> u8 {
    bytes[index / 8] >> (index % 8) & 1
}

/// The distance next to `neighbour` whose bit 1 is `bit`. It is one more or one less, and those two
/// differ in that bit.
#[inline(always)]
pub(crate) fn distance_beside(neighbour: u8, bit: u8) -> u8 {
    let further = neighbour + 1;
    further - ((bit << 1 ^ further) & 2)
}

/// The places of the bits set in `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// The number of bits set in `word` below `place`.
#[inline(always)]
pub(crate) fn ordinal(word: u64, place: usize) -> u32 {
    (word & !(u64::MAX << place)).count_ones()
}

/// Takes field number `from`, of `WIDTH` bits, out of `fields`, and puts it back as number `to`.
#[inline(always)]
pub(crate) fn reorder<const WIDTH: u32>(fields: u32, from: u32, to: u32) -> u32 {
    let field = fields >> (WIDTH * from) & ((1 << WIDTH) - 1);
    let later = u32::MAX << (WIDTH * from);
    let rest = fields & !later | fields >> WIDTH & later;
    let later = u32::MAX << (WIDTH * to);
    rest & !later | (rest & later) << WIDTH | field << (WIDTH * to)
}
