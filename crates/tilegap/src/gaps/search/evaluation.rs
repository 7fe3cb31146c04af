//! The beam's evaluation function. It need not be admissible, since no verdict rests on it.
//!
//! The weights are rounded from a logistic fit, of positions that led to a win against the others
//! in their layer, on random full-deck `one-deal` games.

use super::game::Game;
use super::layout::{NEXT, STARTS, TWOS};
use super::position::Position;
use crate::bits::ones;

/// For a gap that is behind a king, where it takes no card, after 0, 1, 2 or 3 more moves.
const DEAD_GAP: [i32; 4] = [75, 42, 29, 19];
/// For a king in the last column, which leaves no dead gap behind it.
const KING_AT_END: i32 = -38;
/// For a gap in the last column and behind a king, as in a win.
const GAP_AT_END: i32 = -86;
/// For each card of the shortest run.
const SHORTEST_RUN: i32 = -38;
/// For an empty start, which leaves the twos free to change places.
const EMPTY_START: i32 = -22;
/// For an unordered two, to offset the distance that it is charged for lying in no cell.
const UNORDERED_TWO: i32 = -20;

/// Lower is better.
#[inline(always)]
pub(super) fn cost(game: &Game, position: &Position) -> i32 {
    let first_king = game.cards().end - NEXT;
    let kings: u64 =
        (0..4).map(|suit| position.cell_bit(first_king + suit)).fold(0, |all, one| all | one);
    let (last_column, runs) = (STARTS << game.suit_length, game.runs(position));
    let shortest = (0..4).map(|row| ((runs >> (16 * row)) as u16).count_ones()).fold(16, u32::min);
    let counted = [
        (KING_AT_END, (kings & last_column).count_ones()),
        (GAP_AT_END, (position.gaps & kings << 1 & last_column).count_ones()),
        (SHORTEST_RUN, shortest),
        (EMPTY_START, position.twos.has_empty_start().into()),
        (UNORDERED_TWO, position.twos.suits().count_ones()),
    ];
    let mut cost = counted.into_iter().map(|(weight, count)| weight * count as i32).sum();
    // Beyond a few columns, a card is simply out of place.
    let distances =
        position.columns_from_home().map(|columns| 2 * columns.min(2) + 3 * columns.min(5));
    cost += distances[..game.deck() as usize].iter().map(|&cost| i32::from(cost)).sum::<i32>();
    for gap in ones(position.gaps) {
        // Where the gap would go if nothing else moved.
        let (mut left, mut is_moving) = (position.content(gap - 1), true);
        for weight in DEAD_GAP {
            cost += weight * i32::from(is_moving & (left >= first_king));
            is_moving &= (TWOS..first_king).contains(&left);
            left = position.content(position.cell(left + NEXT).wrapping_sub(1));
        }
    }
    cost
}
