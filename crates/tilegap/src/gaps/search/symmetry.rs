//! Symmetry reduction: the twos that start rows, with their order left open.
//!
//! Where twos may move between starts and a start is empty, they can be put in any order, and put
//! back. All those positions have the same verdict, so the *reduced* game keeps one for up to 24 of
//! them. It never moves such a two, and lets a three go behind any start that its two may be in.
//! Once the last empty start is filled the order can no longer change, and each such move commits a
//! two to its row.
//!
//! A reduced position can be won exactly when one that it stands for can. Lengths are not kept,
//! since moves of twos go uncounted.

use super::layout::FILL_STEPS;

/// The assignments of suit 0 to every row.
const SUIT: u16 = 0x1111;

/// The starts that are empty or hold a two, and which two may be in which.
#[derive(Clone, Copy, Default)]
pub(super) struct UnorderedTwos {
    /// Bit `4 * row` for each start that is empty or holds a two.
    rows: u16,
    /// The suits whose twos are in those starts.
    suits: u16,
    /// Bit `4 * row + suit` wherever that two may be.
    assignments: u16,
    empty_starts: u16,
}

impl UnorderedTwos {
    /// Adds a start that holds the two of `suit`.
    pub fn add_two(&mut self, row: usize, suit: usize) {
        self.rows |= 1 << (4 * row);
        self.suits |= 1 << suit;
        self.assignments |= 1 << (4 * row + suit);
        if self.has_empty_start() {
            self.assignments = self.rows * self.suits;
        }
    }

    /// Adds an empty start, which frees every two.
    #[inline(always)]
    pub fn add_start(&mut self, row: usize) {
        self.rows |= 1 << (4 * row);
        self.empty_starts += 1;
        self.assignments = self.rows * self.suits;
    }

    /// Fills an empty start with the two of `suit`.
    #[inline(always)]
    pub fn fill_start(&mut self, suit: usize) {
        self.suits |= 1 << suit;
        self.empty_starts -= 1;
        self.assignments = self.rows * self.suits;
    }

    /// Notes that a three has moved behind its two, which needs `assignment` to hold. While a start
    /// is empty the two can leave again, so nothing is fixed.
    #[inline(always)]
    pub fn commit(&mut self, assignment: usize) {
        if !self.has_empty_start() {
            self.assignments = self.assignments
                & !(0xf << (assignment / 4 * 4) | SUIT << (assignment % 4))
                | 1 << assignment;
        }
    }

    /// Whether the twos can still change places.
    #[inline(always)]
    pub fn has_empty_start(self) -> bool {
        self.empty_starts != 0
    }

    #[inline(always)]
    pub fn assignments(self) -> u64 {
        self.assignments.into()
    }

    #[inline(always)]
    pub fn suits(self) -> u64 {
        self.suits.into()
    }

    /// The cells of these starts.
    #[inline(always)]
    pub fn starts(self) -> u64 {
        starts_of(self.rows)
    }

    /// The cells in which the two of `suit` may be.
    #[inline(always)]
    pub fn starts_for(self, suit: usize) -> u64 {
        starts_of(self.assignments >> suit & SUIT)
    }

    /// The legal row steps, given the `gaps`, and the legal fill steps.
    #[inline(always)]
    pub fn steps(self, gaps: u64) -> u64 {
        let seconds = (0..4).map(|row| ((gaps >> (16 * row + 2) & 1) * 0xf) << (4 * row));
        let fills = if self.has_empty_start() { !self.suits() << FILL_STEPS } else { 0 };
        self.assignments() & seconds.sum::<u64>() | fills
    }
}

#[inline(always)]
fn starts_of(rows: u16) -> u64 {
    (0..4).map(|row| u64::from(rows >> (4 * row) & 1) << (16 * row + 1)).sum()
}
