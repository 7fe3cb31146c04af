//! Where the cards lie, in the form that the searches update.

use std::hash::{Hash, Hasher};

use wide::u8x16;

use super::key::Key;
use super::layout::{FILL_STEPS, NEXT, NOTHING, STARTS, TWOS, column_of, number};
use super::step::Step;
use super::symmetry::UnorderedTwos;
use crate::bits::ones;
use crate::gaps::Deal;

/// The cell number of an unordered two. No row is long enough to reach it.
const NO_CELL: u8 = 63;

/// Two positions of one deal are equal exactly when their keys and assignments of twos are.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// What lies in each cell.
    contents: [u8; 64],
    /// Where each card and anchor lies.
    cells: [u8; 64],
    pub key: Key,
    pub gaps: u64,
    /// The cells whose card lies where no win can leave it.
    pub misplaced: u64,
    /// Empty without symmetry reduction. These twos lie in no cell, and their starts are not among
    /// the gaps.
    pub twos: UnorderedTwos,
}

impl Position {
    /// The cards and gaps of `deal`, with no card yet marked as misplaced.
    pub fn of(deal: &Deal) -> Self {
        let (contents, cells, key, twos) =
            ([NOTHING; 64], [0; 64], Key::default(), UnorderedTwos::default());
        let mut position = Self { contents, cells, key, gaps: 0, misplaced: 0, twos };
        for (row, cards) in deal.rows().into_iter().enumerate() {
            position.put(row, 16 * row);
            for (cell, card) in (16 * row + 1..).zip(&cards[cards.len() - deal.ranks()..]) {
                position.put(card.map_or(NOTHING.into(), number), cell);
                position.gaps |= u64::from(card.is_none()) << cell;
            }
        }
        position
    }

    #[inline(always)]
    pub fn content(&self, cell: usize) -> usize {
        usize::from(self.contents[cell % 64]) % 64
    }

    #[inline(always)]
    pub fn cell(&self, card: usize) -> usize {
        usize::from(self.cells[card % 64]) % 64
    }

    /// The cell of `card`, as a set.
    #[inline(always)]
    pub fn cell_bit(&self, card: usize) -> u64 {
        1 << self.cell(card)
    }

    /// The cells of the cards of each rank, from the twos up, as sets.
    #[inline(always)]
    pub fn cell_bits(&self) -> impl Iterator<Item = [u64; 4]> {
        let ranks = self.cells[TWOS..TWOS + 48].as_chunks::<4>().0.iter();
        ranks.map(|cells| cells.map(|cell| 1 << (cell % 64)))
    }

    /// For each card from the twos up, the columns between it and its final one.
    #[inline(always)]
    pub fn columns_from_home(&self) -> [u8; 48] {
        std::array::from_fn(|index| {
            (self.cells[TWOS + index] % 16).abs_diff(column_of(TWOS + index) as u8)
        })
    }

    /// Leaves a gap in `cell`.
    #[inline(always)]
    pub fn clear(&mut self, cell: usize) {
        self.contents[cell % 64] = NOTHING;
        self.gaps |= 1 << cell;
        self.misplaced &= !(1 << cell);
    }

    #[inline(always)]
    pub fn put(&mut self, card: usize, cell: usize) {
        self.contents[cell % 64] = card as u8;
        self.cells[card % 64] = cell as u8;
        self.gaps &= !(1 << cell);
    }

    /// Hands the empty starts, and the twos that lie in starts, to [`UnorderedTwos`].
    pub fn forget_order_of_twos(&mut self) {
        ones(self.gaps & STARTS).for_each(|cell| self.twos.add_start(cell / 16));
        for suit in 0..4 {
            let cell = self.cell(TWOS + suit);
            if cell % 16 == 1 {
                self.twos.add_two(cell / 16, suit);
                self.clear(cell);
                self.cells[TWOS + suit] = NO_CELL;
            }
        }
        self.gaps &= !STARTS;
        self.key.set_unordered_twos(self.twos.suits());
    }

    /// Brings the unordered twos up to date with `step`, which has just emptied `from`.
    #[inline(always)]
    pub fn update_twos(&mut self, step: Step, from: usize) {
        match step.number() {
            assignment @ ..16 => self.twos.commit(assignment),
            fill @ FILL_STEPS.. => {
                self.twos.fill_start(fill % 4);
                self.cells[TWOS + fill % 4] = NO_CELL;
            }
            _ => {}
        }
        if from % 16 == 1 {
            self.twos.add_start(from / 16);
            self.gaps &= !STARTS;
        }
        self.key.set_unordered_twos(self.twos.suits());
    }

    /// For each suit, the cells `among` those given that hold one of its cards.
    #[inline(always)]
    pub fn by_suit(&self, suit_length: usize, among: u64) -> [u64; 4] {
        let mut cells = [0; 4];
        for cell_bits in self.cell_bits().take(suit_length) {
            (0..4).for_each(|suit| cells[suit] |= cell_bits[suit]);
        }
        cells.map(|cells| cells & among & !(1 << NO_CELL))
    }

    /// The cells whose card lies directly behind its leader.
    #[inline(always)]
    pub fn linked(&self) -> u64 {
        let mut linked = 0;
        for (row, &cards) in self.contents.as_chunks::<16>().0.iter().enumerate() {
            let rights = u8x16::from_array((u128::from_le_bytes(cards) >> 8).to_le_bytes());
            let follows = rights.simd_eq(u8x16::from_array(cards) + u8x16::splat(NEXT as u8));
            linked |= u64::from(follows.to_bitmask() & 0x7ffe) << (16 * row + 1);
        }
        linked
    }
}

impl PartialEq for Position {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.twos.assignments() == other.twos.assignments()
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}
