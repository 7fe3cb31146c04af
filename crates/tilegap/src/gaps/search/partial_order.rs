//! Partial-order reduction: sleep sets, and persistent sets of one step (Godefroid, *Partial-Order
//! Methods for the Verification of Concurrent Systems*, 1996).
//!
//! Once everything after a step has been searched, the step *sleeps* in the rest of the search from
//! that position, until a dependent step *wakes* it. A line that makes it while it sleeps is a
//! reordering of one that was searched, with the same length and end. A line that never wakes it is
//! no win, because it stays legal and a won position has no legal step.
//!
//! The depth-first search keeps the sleep sets. This file says which step sleeps first, which needs
//! no alternative, and which must not sleep.

use super::game::Game;
use super::layout::{ANCHORS, FILL_STEPS, ROW_STEPS, STARTS, column_of};
use super::position::Position;
use super::step::Step;
use crate::bits::ones;

impl Game {
    /// The one of `steps` to search first, and so to put to sleep. Steps of low cards are the least
    /// likely to be woken, so they prune most. Row steps of a reduced game are the exception, and
    /// come last.
    #[inline(always)]
    pub fn first_to_try(&self, steps: u64) -> Step {
        let rotation = if self.is_reduced { 16 } else { 0 };
        Step::new((steps.rotate_right(rotation).trailing_zeros() + rotation) as usize % 64)
    }

    /// Whether the legal `step` is a persistent set by itself, so that no other need be tried. No
    /// dependent step can come before it if it extends a finished run, whose cards never move, and
    /// no follower can come behind its card where that lies now.
    #[inline(always)]
    pub fn is_persistent(&self, position: &Position, step: Step) -> bool {
        let home = self.cells & !(position.gaps | position.misplaced) | ANCHORS;
        let settled = home & !home.wrapping_add(ANCHORS);
        let to = self.ends(position, step).1;
        self.has_one_goal & (1 << to >> 1 & !settled | self.behind(position, self.card(step)) == 0)
    }

    /// The legal `steps` that must not sleep:
    ///
    /// - Those that may be part of a cycle (the cycle proviso), since a search that leads back to
    ///   its own start is not yet complete. A card only returns to a cell after its leader has
    ///   moved. So in a cycle the lowest moving card of each suit is a two, going from start to
    ///   start; every card keeps to its final column; and each column up to the highest such card's
    ///   has a gap throughout.
    /// - Those that take a card from a run, which pass the same test. So playing a sleeper at the
    ///   end of a line never places fewer cards.
    /// - Fill steps, which almost any row step would wake.
    #[inline(always)]
    pub fn exempt(&self, position: &Position, steps: u64) -> u64 {
        let gaps = position.gaps | u64::from(position.twos.has_empty_start()) << 1;
        if self.has_ace_column || gaps & STARTS | steps & ROW_STEPS == 0 {
            return 0;
        }
        let gaps = gaps | gaps >> 32;
        let columns = ((gaps | gaps >> 16) as u16 >> 1).trailing_ones().max(2) as usize;
        let in_column = ones(steps & !(0xf << FILL_STEPS)).map(Step::new).filter(|&step| {
            let (column, (from, to)) = (column_of(self.card(step)), self.ends(position, step));
            column <= columns && from % 16 == column && to % 16 == column
        });
        in_column.fold(steps & 0xf << FILL_STEPS, |all, step| all | step.bit())
    }
}
