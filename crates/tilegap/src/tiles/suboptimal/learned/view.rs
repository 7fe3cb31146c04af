//! The change that one step makes to the heuristic, however the board is stored.

use super::features::{self, BLANK, By, CODES, Code, NEAR, SQUARES, pair, square};
use super::subgoal::TileTerm;
use super::weights::Weights;
use crate::tiles::Move;

/// The codes at the offsets of [`NEAR`].
pub type Around = [Code; NEAR.len()];

/// A board as the heuristic reads it. A tile is named by its home cell.
pub trait View {
    fn weights(&self) -> &Weights;
    fn blank(&self) -> usize;
    fn blank_home(&self) -> usize;
    fn tile(&self, cell: usize) -> usize;
    fn coordinate(&self, cell: usize, axis: usize) -> usize;
    fn tile_term(&self, home: usize, cell: usize) -> TileTerm;
    /// The codes of the tiles around `cell`.
    fn by_cell(&self, cell: usize) -> Around;
    /// The codes of the tiles whose homes are around `home`.
    fn by_home(&self, home: usize) -> Around;
    /// How many tiles must cross between `line` and the one before it.
    fn crossings(&self, axis: usize, line: usize) -> u32;

    /// What the blank's `step` to the cell `from` adds to the score. `around` is what lies around
    /// the blank.
    #[inline(always)]
    fn change(&self, around: Around, step: Move, from: usize) -> i32 {
        let (to, tile) = (self.blank(), self.tile(from));
        let (old, new) = (self.tile_term(tile, from), self.tile_term(tile, to));
        let home = self.blank_home();
        // The tile is lifted, which leaves two blanks, and then put down.
        let mut around_lifted = around;
        around_lifted[place_of(step)] = BLANK;
        i32::from(new.score.wrapping_sub(old.score))
            + i32::from(self.tile_term(home, from).score - self.tile_term(home, to).score)
            + self.recode(By::Home, self.by_home(tile), old.code, new.code)
            + self.recode(By::Cell, self.by_cell(from), old.code, BLANK)
            + self.recode(By::Cell, around_lifted, BLANK, new.code)
            + self.line_change(step, from)
    }

    /// What the pairs and squares with `others` gain when a code changes from `old` to `new`.
    #[inline(always)]
    fn recode(&self, by: By, others: Around, old: Code, new: Code) -> i32 {
        let row =
            |own| &self.weights()[pair(own, by.first_plane(), 0)..][..NEAR.len() * CODES + 256];
        let (old_row, new_row) = (row(old), row(new));
        let mut change = 0;
        for (place, other) in others.into_iter().enumerate() {
            let index = place * CODES + usize::from(other);
            change += i32::from(new_row[index]) - i32::from(old_row[index]);
        }
        for number in 0..4 {
            change += self.weight(square(by, corners(number, new, others)))
                - self.weight(square(by, corners(number, old, others)));
        }
        change
    }

    /// The axis of a step, the first of the two lines that it joins, and how many tiles must then
    /// still cross between them.
    #[inline(always)]
    fn crossing(&self, step: Move, from: usize) -> (usize, usize, u32) {
        let axis = usize::from(matches!(step, Move::Down | Move::Up));
        let forward = matches!(step, Move::Down | Move::Right);
        let line = self.coordinate(from, axis) - usize::from(forward);
        let is_homeward = (self.coordinate(self.tile(from), axis) <= line) == forward;
        (axis, line, self.crossings(axis, line + 1) + 1 - 2 * u32::from(is_homeward))
    }

    #[inline(always)]
    fn line_change(&self, step: Move, from: usize) -> i32 {
        let (axis, line, new) = self.crossing(step, from);
        let side = |side| self.crossings(axis, line + side);
        let (first, old, last, to) = (side(0), side(1), side(2), self.blank());
        self.weight(self.line_feature(axis, line, [first, new], from))
            + self.weight(self.line_feature(axis, line + 1, [new, last], from))
            - self.weight(self.line_feature(axis, line, [first, old], to))
            - self.weight(self.line_feature(axis, line + 1, [old, last], to))
    }

    #[inline(always)]
    fn line_feature(&self, axis: usize, line: usize, crossings: [u32; 2], blank: usize) -> usize {
        let side = |cell| (self.coordinate(cell, axis).cmp(&line) as isize + 1) as usize;
        features::line(
            crossings.map(|count| count.min(255) as u8),
            side(blank),
            side(self.blank_home()),
        )
    }

    #[inline(always)]
    fn weight(&self, feature: usize) -> i32 {
        self.weights()[feature].into()
    }
}

/// The place in [`NEAR`] of the cell that `step` leads to.
#[inline(always)]
pub fn place_of(step: Move) -> usize {
    [2, 1, 0, 3][step as usize]
}

/// The corners of one of the [`SQUARES`] around a code.
#[inline(always)]
pub fn corners(number: usize, own: Code, others: Around) -> [Code; 4] {
    let corner = |corner: usize| others.get(SQUARES[number][corner]).copied().unwrap_or(own);
    [corner(0), corner(1), corner(2), corner(3)]
}
