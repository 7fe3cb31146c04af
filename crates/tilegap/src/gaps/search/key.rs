//! Positions in 24 bytes, without loss.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::layout::{ACES, NEXT, TWOS};

/// The twos' part of a key's first word.
const TWO_DIGITS: u64 = 0xffff;

/// Four bits a card, which tell a position from every other of its deal. Only the rows that
/// unordered twos may be in are left out.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key([u64; 3]);

impl Key {
    #[inline(always)]
    pub fn words(self) -> [u64; 3] {
        self.0
    }

    /// Under symmetry reduction, a two either lies where it was dealt or is among these `suits`.
    #[inline(always)]
    pub fn set_unordered_twos(&mut self, suits: u64) {
        self.0[0] = self.0[0] & !TWO_DIGITS | suits;
    }

    /// For each suit, a number that tells where its cards above the two lie.
    #[inline(always)]
    pub fn suits(self) -> [u64; 4] {
        let words = [self.0[0] & !TWO_DIGITS, self.0[1], self.0[2]];
        std::array::from_fn(|suit| {
            let [low, middle, high] = words.map(|word| word >> (4 * suit) & 0x000f_000f_000f_000f);
            low | middle << 4 | high << 8 | (suit as u64) << 12
        })
    }
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// The cells that each card could ever lie in: its first, and those behind its leader's. That is at
/// most five for a two, and so sixteen for a king. A card's four bits in a [`Key`] are its cell's
/// ordinal among them, XORed with that of its first cell.
pub(super) struct Encoder([u64; 64]);

impl Encoder {
    pub fn new(
        first_cell: impl Fn(usize) -> u64,
        cards: Range<usize>,
        anchors: [u64; 4],
        all_cells: u64,
    ) -> Self {
        let mut cells = [0; 64];
        cells[ACES..TWOS].copy_from_slice(&anchors);
        for card in cards {
            cells[card] = cells[card - NEXT] << 1 & all_cells | first_cell(card);
        }
        Self(cells)
    }

    /// Brings `key` up to date with a move of `card` between two cells.
    #[inline(always)]
    pub fn update(&self, key: &mut Key, card: usize, from: usize, to: usize) {
        let ordinal = |cell: usize| u64::from((self.0[card] & ((1 << cell) - 1)).count_ones());
        let digit = card.wrapping_sub(TWOS);
        let change = (ordinal(from) ^ ordinal(to)) << (digit % 16 * 4);
        for (index, word) in key.0.iter_mut().enumerate() {
            *word ^= if index == digit / 16 { change } else { 0 };
        }
    }
}
