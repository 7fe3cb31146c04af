//! The numbering of cells, cards and steps, chosen so that a set of any of them is one word.
//!
//! Cell `16 * row + column` counts columns from 1. Column 1 is the row's *start*. Column 0 is its
//! *anchor*, a sentinel that stands for the row's ace under every rule set, so that a two moves
//! behind something as other cards do.
//!
//! Card `4 * rank + 4 + suit` can move behind its *leader*, the next lower card of its suit, whose
//! number is four less. It is that card's *follower*.

use crate::gaps::Card;

/// What lies in a gap, or beyond the end of a row. Values below it are the rows' anchors.
pub(super) const NOTHING: u8 = 4;
/// The first of the four aces, which lie in no cell.
pub(super) const ACES: usize = 8;
/// The first of the four twos.
pub(super) const TWOS: usize = 12;
/// From a card to the next of its suit.
pub(super) const NEXT: usize = 4;

/// Column 0.
pub(super) const ANCHORS: u64 = 0x0001_0001_0001_0001;
/// Column 1, where the twos belong.
pub(super) const STARTS: u64 = ANCHORS << 1;

/// The set of row steps, which name a row and a suit.
pub(super) const ROW_STEPS: u64 = 0xffff;
/// The number of the first of the four fill steps, one for each suit.
pub(super) const FILL_STEPS: usize = 60;

pub(super) fn number(card: Card) -> usize {
    4 * card.rank() + 4 + card.suit()
}

pub(super) fn card(number: usize) -> Card {
    Card::new(number % 4, number / 4 - 1).expect("the number of a card")
}

/// The column in which `card` must end.
#[inline(always)]
pub(super) fn column_of(card: usize) -> usize {
    card / 4 - 2
}
