//! The rules, played plainly on a [`Deal`]. The searches share none of this, so it can check them.

use std::fmt::Write;

use super::{Card, Deal, Move};

impl Deal {
    fn places(&self) -> impl Iterator<Item = ((u8, u8), Option<Card>)> {
        (0..).zip(self.rows()).flat_map(|(row, cells)| {
            (0..).zip(cells).map(move |(column, &cell)| ((row, column), cell))
        })
    }

    /// Whether a gap in this row and column would take `card`.
    fn takes(&self, (row, column): (u8, u8), card: Card) -> bool {
        match column.checked_sub(1) {
            Some(left) => self
                .cell((row, left))
                .flatten()
                .is_some_and(|left| left.suit() == card.suit() && left.rank() + 1 == card.rank()),
            None => {
                card.rank() == 2
                    && (self.rules().takes_any_two() || card.suit() == usize::from(row))
            }
        }
    }

    /// The moves that `card` can make. Only a two that may start any row can have several.
    pub fn moves_of(&self, card: Card) -> Vec<Move> {
        let Some((from, _)) = self.places().find(|&(_, cell)| cell == Some(card)) else {
            return Vec::new();
        };
        let gaps = self.places().filter(|&(to, cell)| cell.is_none() && self.takes(to, card));
        gaps.map(|(to, _)| Move { card, from, to }).collect()
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.places().filter_map(|(_, cell)| cell).flat_map(|card| self.moves_of(card)).collect()
    }

    /// Makes `step` if it is legal, and says whether it was.
    #[inline]
    pub fn play(&mut self, step: Move) -> bool {
        let is_legal = self.cell(step.from) == Some(Some(step.card))
            && self.cell(step.to) == Some(None)
            && self.takes(step.to, step.card);
        if is_legal {
            self.shift(step);
        }
        is_legal
    }

    /// For each row, how many cells from the left hold a run of one suit from its lowest card.
    pub fn runs(&self) -> [usize; 4] {
        let lowest = if self.rules().has_ace_column() { 1 } else { 2 };
        self.rows().map(|row| {
            let Some(first) = row[0] else { return 0 };
            row.iter()
                .zip(lowest..)
                .take_while(|&(&cell, rank)| {
                    cell.is_some() && cell == Card::new(first.suit(), rank)
                })
                .count()
        })
    }

    /// Whether every row is one whole run.
    pub fn is_won(&self) -> bool {
        self.runs() == [self.columns() - 1; 4]
    }

    /// The cards that `moves` play, in order: `27 35 12`. A two that may go to any row is followed
    /// by its row: `2H@3`.
    pub fn write_moves(&self, moves: &[Move]) -> String {
        let mut text = String::with_capacity(3 * moves.len());
        for step in moves {
            text.push_str(&self.spelling().name(step.card));
            if self.rules().takes_any_two() && step.to.1 == 0 {
                let _ = write!(text, "@{}", step.to.0 + 1);
            }
            text.push(' ');
        }
        text.pop();
        text
    }
}
