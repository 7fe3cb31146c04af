//! Dead-end detection by relaxed reachability: the delete relaxation of classical planning.
//!
//! In the relaxed game nothing is used up. A cell that has been a gap stays *open*, and a card can
//! lead its follower from every cell that it has been in. Every real line of play is also a relaxed
//! one, so a cell that never opens here holds its card to the end.
//!
//! [Sleep sets](super::partial_order) make the test far stronger: a sleeping step is banned until a
//! cell opens that could wake it, and a line is of use only if it wakes them all.

use std::hint::select_unpredictable;

use super::game::Game;
use super::layout::{ANCHORS, NEXT, ROW_STEPS, STARTS, TWOS};
use super::position::Position;
use super::pruning::Rule;
use super::step::Step;
use crate::bits::ones;

/// The relaxed game from one position, for the lines that wake every sleeping step.
pub(super) struct Relaxation<'a> {
    game: &'a Game,
    position: &'a Position,
    /// Where the cards of each rank lie. An unordered two lies in every start that it may be in.
    cell_bits: [[u64; 4]; 12],
    /// For each gap whose steps are asleep, the cell to its left.
    leaders: [u64; 4],
    /// For each such gap, the cells whose opening could wake a step while the leader stays.
    wakers: [u64; 4],
}

impl<'a> Relaxation<'a> {
    #[inline(always)]
    pub fn new(game: &'a Game, position: &'a Position, asleep: u64) -> Self {
        let asleep = if game.pruning.uses(Rule::SleeperBan) { asleep } else { 0 };
        let mut relaxation =
            Self { game, position, cell_bits: [[0; 4]; 12], leaders: [0; 4], wakers: [0; 4] };
        for (slot, cell_bits) in relaxation.cell_bits.iter_mut().zip(position.cell_bits()) {
            *slot = cell_bits;
        }
        // Where a start takes any two, another suit can wake a row step, so it is not banned here.
        let contested = if game.takes_any_two { ROW_STEPS } else { 0 };
        let mut sleepers = asleep & !contested;
        // Only a position with two steps awake is tested. They take two of the four gaps or, where
        // a start takes any two, at least one.
        for slot in (0..3).filter(|&slot| slot < 2 || game.takes_any_two) {
            let step = Step::first(sleepers);
            relaxation.leaders[slot] = u64::from(sleepers != 0) << game.ends(position, step).1 >> 1;
            relaxation.wakers[slot] = game.behind(position, game.card(step));
            sleepers &= sleepers.wrapping_sub(1);
        }
        if game.is_reduced {
            relaxation.add_unordered_twos(asleep);
        }
        relaxation
    }

    /// A three whose row step sleeps is woken by its four, by its own move to another start that
    /// its two may be in, or by another three that can take the gap.
    #[inline(always)]
    fn add_unordered_twos(&mut self, asleep: u64) {
        let twos = self.position.twos;
        for suit in 0..4 {
            let two = &mut self.cell_bits[0][suit];
            *two = *two & self.game.cells | twos.starts_for(suit);
        }
        if asleep & ROW_STEPS == 0 {
            return;
        }
        // There is a slot for each gap. Other steps took theirs from the front, so these start at
        // the back.
        let mut slot = 4;
        for row in 0..4 {
            let (suits, start) = (twos.assignments() >> (4 * row) & 0xf, 2 << (16 * row));
            if suits != 0 && suits & !(asleep >> (4 * row)) == 0 {
                slot -= 1;
                self.leaders[slot] = start;
                self.wakers[slot] = ones(suits).fold(0, |wakers, suit| {
                    let behind = self.game.behind(self.position, TWOS + NEXT + suit);
                    wakers | behind | (self.cell_bits[0][suit] & !start) << 1
                });
            }
        }
    }

    /// Whether a line might win: every misplaced card can move, and the others fit one suit to a
    /// row.
    #[inline(always)]
    pub fn may_win(&self) -> bool {
        self.may_open(
            #[inline(always)]
            |open| {
                let Game { pruning, has_one_goal, .. } = *self.game;
                (self.position.misplaced & !open == 0 || !pruning.uses(Rule::StuckCard))
                    && (has_one_goal
                        || !pruning.uses(Rule::SuitClash)
                        || self.suits_are_separable(open))
            },
        )
    }

    /// Whether a line might put more than `placed` cards in runs.
    #[inline(always)]
    pub fn may_place_more(&self, placed: u32) -> bool {
        let is_unbounded = !self.game.pruning.uses(Rule::PlacedBound);
        self.may_open(|open| is_unbounded || self.most_placed(open) > placed)
    }

    /// Whether the cells that can open are `enough`, and wake every sleeper.
    #[inline(always)]
    fn may_open(&self, enough: impl Fn(u64) -> bool) -> bool {
        let twos = self.position.twos;
        let mut open = self.position.gaps | if twos.has_empty_start() { twos.starts() } else { 0 };
        loop {
            // A sleeper wakes when its follower moves, or its leader. In the second case the leader
            // has left, so only the first lifts the ban on the sleeper's own step.
            let mut banned = 0;
            for (leader, wakers) in self.leaders.into_iter().zip(self.wakers) {
                banned |= select_unpredictable(open & wakers == 0, leader, 0);
            }
            if banned & !open == 0 && enough(open) {
                return true;
            }
            // Two passes cost less than a second mispredicted branch.
            let wider = self.propagate(open, banned);
            if wider == open {
                return false;
            }
            open = self.propagate(wider, banned);
        }
    }

    /// One pass toward the fixed point: takes each card, from the twos up, to every open cell
    /// behind its leader, and returns the cells then open. No card leads from a `banned` cell. The
    /// loop over suits has no branch, so that it vectorises.
    #[inline(always)]
    fn propagate(&self, open: u64, banned: u64) -> u64 {
        let mut reached = self.game.anchors.map(|anchors| anchors & !banned);
        let mut opened = [0; 4];
        for cell_bits in self.cell_bits.iter().take(self.game.suit_length) {
            for suit in 0..4 {
                let arrivals = reached[suit] << 1 & open;
                opened[suit] |= cell_bits[suit] & u64::from(arrivals == 0).wrapping_sub(1);
                reached[suit] = arrivals | cell_bits[suit] & !banned;
            }
        }
        opened.into_iter().fold(open, |all, cells| all | cells)
    }

    /// Whether the cards that can never move keep each suit to one row, and each row to one suit.
    #[inline(always)]
    fn suits_are_separable(&self, open: u64) -> bool {
        let (mut taken, mut is_clash) = (0, false);
        for (suit, cells) in
            self.position.by_suit(self.game.suit_length, !open).into_iter().enumerate()
        {
            let starts = self.position.twos.starts_for(suit) & !open;
            let cells = cells | if starts.is_power_of_two() { starts } else { 0 };
            // The sum carries into the top bit of each row that has any of the cells.
            let rows = (cells + ANCHORS * 0x7fff) & ANCHORS << 15;
            is_clash |= rows & (taken | rows.wrapping_sub(1)) != 0;
            taken |= rows;
        }
        !is_clash
    }

    /// An upper bound on the cards placed: a run can cover only cells that open, or that hold its
    /// card already.
    #[inline(always)]
    fn most_placed(&self, open: u64) -> u32 {
        let mut usable = [open; 4];
        for (column, cell_bits) in self.cell_bits.iter().take(self.game.suit_length).enumerate() {
            (0..4).for_each(|suit| usable[suit] |= cell_bits[suit] & STARTS << column);
        }
        let longest = |start: usize| {
            let runs = usable.map(|cells| (cells >> start).trailing_ones());
            runs.into_iter().fold(0, u32::max).min(self.game.suit_length as u32)
        };
        ones(STARTS).map(longest).sum()
    }
}
