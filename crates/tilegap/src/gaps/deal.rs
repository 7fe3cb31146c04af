//! The table, as it lies when play starts or at any later time.

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};

use super::{Card, Rules, Spelling};
use crate::Error;

/// A card's move into a gap. Places are (row, column), from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The card that moves.
    pub card: Card,
    /// Where it lay.
    pub from: (u8, u8),
    /// The gap that it fills.
    pub to: (u8, u8),
}

/// Four rows that hold each card from the twos up exactly once, and four gaps. Under
/// [some rules](Rules::has_ace_column) a first column holds the aces as well.
#[derive(Clone, Debug)]
pub struct Deal {
    rules: Rules,
    ranks: usize,
    rows: [[Option<Card>; 14]; 4],
    spelling: Spelling,
    /// The aces that were dealt to the gaps, in reading order, until the first move.
    dealt_aces: Option<[Card; 4]>,
}

/// Deals are equal if they have the same rules, and the same cards written alike in the same cells.
/// Where the aces were dealt has no bearing on the game.
impl PartialEq for Deal {
    fn eq(&self, other: &Self) -> bool {
        let mut cards = self.rows().into_iter().flatten().flatten();
        (self.rules, self.rows()) == (other.rules, other.rows())
            && cards.all(|&card| self.spelling.name(card) == other.spelling.name(card))
    }
}

impl Eq for Deal {}

impl Deal {
    /// The numbers of ranks that a deal may have.
    pub const RANKS: std::ops::RangeInclusive<usize> = 2..=13;

    /// A fresh deal of `cards`, in reading order: each card of the four suits once, aces included.
    pub fn new(rules: Rules, cards: &[Card]) -> Result<Self, Error> {
        let ranks = cards.len() / 4;
        let bit = |card: &Card| 1u64 << (4 * (card.rank() - 1) + card.suit());
        let dealt = cards.iter().fold(0, |dealt, card| dealt | bit(card));
        if !Self::RANKS.contains(&ranks)
            || cards.len() != 4 * ranks
            || dealt != (1 << cards.len()) - 1
        {
            return Err(Error::new("a deal has each card of four suits once, in 2 to 13 ranks"));
        }
        let aces: ArrayVec<_, 4> = cards.iter().copied().filter(|card| card.rank() == 1).collect();
        let cells: ArrayVec<_, 52> = cards.iter().copied().map(Some).collect();
        let spelling =
            if rules.has_ace_column() && ranks <= 9 { Spelling::Numeric } else { Spelling::Named };
        Ok(Self {
            dealt_aces: aces.into_inner().ok(),
            ..Self::lay(rules, &cells, [0, 1, 2, 3], spelling)
        })
    }

    /// Lays out four rows of `ranks` cells, in reading order. Each card from the twos up must be
    /// there once; the other four cells are aces or empty, and become the gaps. With a
    /// column of aces, `suits` gives each row's ace.
    pub(crate) fn lay(
        rules: Rules,
        cells: &[Option<Card>],
        suits: [usize; 4],
        spelling: Spelling,
    ) -> Self {
        let ranks = cells.len() / 4;
        let first = usize::from(rules.has_ace_column());
        let mut rows = [[None; 14]; 4];
        for ((row, dealt), suit) in rows.iter_mut().zip(cells.chunks(ranks)).zip(suits) {
            row[0] = Card::new(suit, 1);
            for (cell, card) in row[first..].iter_mut().zip(dealt) {
                *cell = card.filter(|card| card.rank() > 1);
            }
        }
        Self { rules, ranks, rows, spelling, dealt_aces: None }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The highest rank: 7 in Gap, 13 with a full deck.
    pub fn ranks(&self) -> usize {
        self.ranks
    }

    /// The number of cells in a row.
    pub fn columns(&self) -> usize {
        self.ranks + usize::from(self.rules.has_ace_column())
    }

    /// The four rows, from the top. `None` is a gap.
    pub fn rows(&self) -> [&[Option<Card>]; 4] {
        self.rows.each_ref().map(|row| &row[..self.columns()])
    }

    /// What lies in this row and column, if there is such a cell.
    pub(super) fn cell(&self, (row, column): (u8, u8)) -> Option<Option<Card>> {
        self.rows.get(usize::from(row))?[..self.columns()].get(usize::from(column)).copied()
    }

    /// How its cards are written.
    pub fn spelling(&self) -> &Spelling {
        &self.spelling
    }

    /// Makes a move that is known to be legal.
    #[inline]
    pub(crate) fn shift(&mut self, Move { card, from, to }: Move) {
        self.dealt_aces = None;
        self.rows[usize::from(from.0)][usize::from(from.1)] = None;
        self.rows[usize::from(to.0)][usize::from(to.1)] = Some(card);
    }
}

/// One line with rows joined by `/`, and gaps as `--`. With `{:#}` each row has a line, and a fresh
/// deal of numeric cards is shown as HDU 1067 gives it: before its aces go to their column.
impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain =
            if self.spelling == Spelling::Numeric { Spelling::Numeric } else { Spelling::Named };
        let aces = self.dealt_aces.filter(|_| f.alternate() && plain == Spelling::Numeric);
        let (first, mut aces) = (usize::from(aces.is_some()), aces.into_iter().flatten());
        let mut text = ArrayString::<{ 4 * 14 * 3 }>::new();
        for row in self.rows() {
            for cell in &row[first..] {
                match cell.or_else(|| aces.next()) {
                    Some(card) => text.push_str(&plain.name(card)),
                    None => text.push_str("--"),
                }
                text.push(' ');
            }
            text.pop();
            text.push(if f.alternate() { '\n' } else { '/' });
        }
        f.write_str(&text[..text.len() - 1])
    }
}

impl serde::Serialize for Deal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
