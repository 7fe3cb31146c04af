//! One deal under its rule set, as lookup tables: the move generator of every search.

use std::ops::Range;

use super::key::Encoder;
use super::layout::{ACES, ANCHORS, FILL_STEPS, NEXT, ROW_STEPS, STARTS, TWOS, column_of};
use super::position::Position;
use super::pruning::Pruning;
use super::step::{self, Effect, Step};
use crate::bits::ones;
use crate::gaps::{Card, Deal};

/// What stays the same throughout one deal.
pub(super) struct Game {
    // The rule set's properties, copied so that the hot loops need no lookup.
    pub has_ace_column: bool,
    pub takes_any_two: bool,
    pub has_cycles: bool,
    pub pruning: Pruning,
    pub start: Position,
    /// The number of cards of a suit, its ace aside.
    pub suit_length: usize,
    /// The cells that cards may lie in.
    pub cells: u64,
    /// For each suit, the anchors that its two may move behind.
    pub anchors: [u64; 4],
    /// Whether each suit has only one row that it can end in.
    pub has_one_goal: bool,
    /// Whether [symmetry reduction](super::symmetry) applies.
    pub is_reduced: bool,
    /// For each suit, the anchors of the rows that it may end in.
    goal_rows: [u64; 4],
    /// The steps into a gap, by what lies to its left.
    steps_behind: [u64; 64],
    effects: &'static [Effect; 64],
    encoder: Encoder,
}

impl Game {
    /// The plain game, with one step for each move.
    pub fn new(deal: &Deal) -> Self {
        let (suit_length, start, anchors) = (deal.ranks() - 1, Position::of(deal), anchors(deal));
        let cells = STARTS * ((1 << deal.ranks()) - 1);
        let mut steps_behind = [0; 64];
        for (suit, &anchors) in anchors.iter().enumerate() {
            ones(anchors).for_each(|cell| steps_behind[cell / 16] |= 1 << (cell / 4 + suit));
        }
        (TWOS..ACES + NEXT * suit_length).for_each(|card| steps_behind[card] = 1 << (card + NEXT));
        let goal_rows = goal_rows(&start, anchors);
        let mut game = Self {
            has_ace_column: deal.rules().has_ace_column(),
            takes_any_two: deal.rules().takes_any_two(),
            has_cycles: deal.rules().has_cycles(),
            pruning: Pruning::default(),
            start,
            suit_length,
            cells,
            anchors,
            has_one_goal: goal_rows.iter().all(|rows| rows.is_power_of_two()),
            is_reduced: false,
            goal_rows,
            steps_behind,
            effects: &step::PLAIN,
            encoder: Encoder::new(
                |card| start.cell_bit(card),
                TWOS..TWOS + 4 * suit_length,
                anchors,
                cells,
            ),
        };
        game.start.misplaced =
            game.cards().map(|card| start.cell_bit(card) & !game.homes(card)).sum();
        game
    }

    /// The game under symmetry reduction, where the rules allow it, and otherwise the plain game.
    pub fn reduced(deal: &Deal) -> Self {
        let mut game = Self::new(deal);
        if game.has_cycles && game.suit_length > 1 {
            (game.is_reduced, game.effects) = (true, &step::REDUCED);
            game.start.forget_order_of_twos();
        }
        game
    }

    #[inline(always)]
    pub fn cards(&self) -> Range<usize> {
        TWOS..TWOS + 4 * self.suit_length
    }

    /// The number of cards that a win places.
    #[inline(always)]
    pub fn deck(&self) -> u32 {
        4 * self.suit_length as u32
    }

    /// The cells in which `card` may end.
    #[inline(always)]
    fn homes(&self, card: usize) -> u64 {
        self.goal_rows[card % 4] << column_of(card)
    }

    #[inline(always)]
    pub fn card(&self, step: Step) -> usize {
        usize::from(self.effects[step.number()].card) % 64
    }

    /// See [`Effect::dependent`].
    #[inline(always)]
    pub fn dependent(&self, step: Step) -> u64 {
        self.effects[step.number()].dependent
    }

    /// The cell that `step` empties, and the cell that it fills.
    #[inline(always)]
    pub fn ends(&self, position: &Position, step: Step) -> (usize, usize) {
        let Effect { card, leader, distance, .. } = self.effects[step.number()];
        (position.cell(card.into()), (position.cell(leader.into()) + usize::from(distance)) % 64)
    }

    /// The cell that must be a gap for the follower of `card` to move behind it. The set is empty
    /// if there is no follower or no such cell, or the follower lies there.
    #[inline(always)]
    pub fn behind(&self, position: &Position, card: usize) -> u64 {
        let has_follower = u64::from(card + NEXT < self.cards().end);
        has_follower << position.cell(card) << 1 & self.cells & !position.cell_bit(card + NEXT)
    }

    /// The legal steps.
    #[inline(always)]
    pub fn steps(&self, position: &Position) -> u64 {
        let (mut steps, mut lefts) = (0, position.gaps >> 1);
        for _ in 0..4 {
            // A reduced position may list fewer than four gaps. Cell 63 then stands in, and gives
            // no step.
            steps |=
                self.steps_behind[position.content((lefts | 1 << 63).trailing_zeros() as usize)];
            lefts &= lefts.wrapping_sub(1);
        }
        if self.is_reduced { steps | position.twos.steps(position.gaps) } else { steps }
    }

    /// Makes a legal step.
    #[inline(always)]
    pub fn play(&self, position: &mut Position, step: Step) {
        let (card, (from, to)) = (self.card(step), self.ends(position, step));
        position.clear(from);
        if step.number() < FILL_STEPS {
            position.put(card, to);
            position.misplaced |= 1 << to & !self.homes(card);
            self.encoder.update(&mut position.key, card, from, to);
        }
        if self.is_reduced
            && (step.bit() & (ROW_STEPS | 0xf << FILL_STEPS) | 1 << from & STARTS) != 0
        {
            position.update_twos(step, from);
        }
    }

    /// The cells that hold a run from the start of a row, without those of unordered twos.
    #[inline(always)]
    pub fn runs(&self, position: &Position) -> u64 {
        let mut heads = 0;
        for (suit, &anchors) in self.anchors.iter().enumerate() {
            let starts = if self.has_ace_column { anchors << 1 } else { STARTS };
            heads |= position.cell_bit(TWOS + suit) & starts;
            heads |= position.cell_bit(TWOS + NEXT + suit) & position.twos.starts_for(suit) << 1;
        }
        // Adding a head carries through its chain, and so clears just the bits of that run.
        let chains = position.linked() | heads;
        chains & !(chains + heads)
    }

    /// The number of cards in runs from the start of a row, with unordered twos in their best
    /// order.
    #[inline(always)]
    pub fn placed(&self, position: &Position) -> u32 {
        self.runs(position).count_ones() + position.twos.suits().count_ones()
    }

    #[inline(always)]
    pub fn is_won(&self, position: &Position) -> bool {
        position.misplaced == 0 && (self.has_one_goal || self.placed(position) == self.deck())
    }

    /// An admissible heuristic: a card must move unless it lies in its final column, and in the one
    /// row that its suit ends in.
    #[inline(always)]
    pub fn lower_bound(&self, position: &Position) -> u32 {
        if self.has_one_goal {
            return position.misplaced.count_ones();
        }
        let staying = position.by_suit(self.suit_length, !position.misplaced).map(|cells| {
            (0..4).map(|row| ((cells >> (16 * row)) as u16).count_ones()).fold(0, u32::max)
        });
        self.deck() - position.twos.suits().count_ones() - staying.iter().sum::<u32>()
    }
}

/// For each suit, the anchors that its two may move behind.
fn anchors(deal: &Deal) -> [u64; 4] {
    if deal.rules().takes_any_two() {
        return [ANCHORS; 4];
    }
    let mut anchors = [0; 4];
    for (row, cards) in deal.rows().into_iter().enumerate() {
        let ace = cards[0].filter(|_| deal.rules().has_ace_column());
        anchors[ace.map_or(row, Card::suit)] = 1 << (16 * row);
    }
    anchors
}

/// For each suit, the anchors of the rows that it may end in. A two ends behind an anchor that
/// takes it, or stays where it starts a row. It can stay in another suit's row only if that suit
/// has a further row to end in.
fn goal_rows(start: &Position, anchors: [u64; 4]) -> [u64; 4] {
    let mut rows: [u64; 4] =
        std::array::from_fn(|suit| anchors[suit] | start.cell_bit(TWOS + suit) >> 1 & ANCHORS);
    for _ in 0..3 {
        let claimed =
            rows.iter().filter(|rows| rows.is_power_of_two()).fold(0, |all, one| all | one);
        rows = std::array::from_fn(|suit| rows[suit] & !claimed | anchors[suit]);
    }
    rows
}
