//! Moves as small numbers, and which of them are dependent.

use super::layout::{FILL_STEPS, NEXT, TWOS};

/// A move as a number below 64, without its cells. There are three kinds:
///
/// - Most cards have only one place to go, so their step is the card's own number.
/// - A *row step*, `4 * row + suit`, takes a two to the start of a row. Under symmetry reduction it
///   takes a three to the cell after that start.
/// - A *fill step*, under symmetry reduction only, takes a two to an empty start without saying
///   which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step(u8);

impl Step {
    #[inline(always)]
    pub fn new(number: usize) -> Self {
        Self(number as u8)
    }

    /// The lowest of `steps`.
    #[inline(always)]
    pub fn first(steps: u64) -> Self {
        Self(steps.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0) % 64
    }

    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << self.number()
    }
}

/// What a step does.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// The dependency relation of partial-order reduction: the steps of this card, its leader and
    /// its follower, and for a row step, the others to its row. Any other two legal steps are
    /// independent: each stays legal after the other, and either order gives the same position.
    pub dependent: u64,
    pub card: u8,
    /// The card or anchor behind which the card lands.
    pub leader: u8,
    /// How many cells behind it.
    pub distance: u8,
}

pub(super) static PLAIN: [Effect; 64] = effects(TWOS);
pub(super) static REDUCED: [Effect; 64] = effects(TWOS + NEXT);

/// The effects of all steps, if row steps move the four cards from `first_card` on.
const fn effects(first_card: usize) -> [Effect; 64] {
    let mut effects = [Effect { dependent: 0, card: 0, leader: 0, distance: 1 }; 64];
    let mut steps_of = [0_u64; 64];
    let mut step = 0;
    while step < 64 {
        let (card, leader, distance) = match step {
            ..16 => (first_card + step % 4, step / 4, 1 + (first_card - TWOS) / NEXT),
            16..FILL_STEPS => (step, step - NEXT, 1),
            _ => (TWOS + step % 4, 0, 0),
        };
        effects[step] = Effect {
            dependent: 0,
            card: card as u8,
            leader: leader as u8,
            distance: distance as u8,
        };
        steps_of[card] |= 1 << step;
        step += 1;
    }
    while step > 0 {
        step -= 1;
        let card = effects[step].card as usize;
        let same_row = if step < 16 { 0xf << (step / 4 * 4) } else { 0 };
        effects[step].dependent =
            steps_of[card - NEXT] | steps_of[card] | steps_of[card + NEXT] | same_row;
    }
    effects
}
