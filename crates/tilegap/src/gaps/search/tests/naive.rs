//! The tests' oracle: breadth-first search over whole deals. It spells out each rule set itself, so
//! that it checks the table of rules too.

use std::collections::HashSet;

use crate::gaps::{Card, Deal, Move, Rules};

/// What exhaustive search says about a deal.
pub(crate) struct Truth {
    /// The length of the shortest win.
    pub(crate) fewest: Option<u32>,
    /// The most cards that any line puts in runs from the start of a row.
    pub(crate) most_placed: u32,
}

pub(crate) fn search(deal: &Deal) -> Truth {
    search_within(deal, usize::MAX).expect("there is no limit")
}

/// As [`search`], unless that takes more than about `limit` positions.
pub(crate) fn search_within(deal: &Deal, limit: usize) -> Option<Truth> {
    let mut seen = HashSet::new();
    let mut layer = vec![deal.clone()];
    let mut truth = Truth { fewest: None, most_placed: 0 };
    let mut depth = 0;
    while !layer.is_empty() {
        let mut next = Vec::new();
        for position in &layer {
            truth.most_placed = truth.most_placed.max(placed(position));
            if is_won(position) {
                return Some(Truth { fewest: Some(depth), ..truth });
            }
            if seen.len() > limit {
                return None;
            }
            for step in moves(position) {
                let mut after = position.clone();
                after.shift(step);
                if seen.insert(after.rows().concat()) {
                    next.push(after);
                }
            }
        }
        (layer, depth) = (next, depth + 1);
    }
    Some(truth)
}

/// The deal after `line`, every move of which must be legal.
pub(crate) fn replay(deal: &Deal, line: &[Move]) -> Deal {
    line.iter().fold(deal.clone(), |mut position, &step| {
        assert!(moves(&position).contains(&step), "{step:?} is illegal on {position:?}");
        position.shift(step);
        position
    })
}

pub(crate) fn is_won(deal: &Deal) -> bool {
    placed(deal) as usize == 4 * (deal.ranks() - 1)
}

pub(crate) fn placed(deal: &Deal) -> u32 {
    let aces = usize::from(deal.rules() == Rules::Gap);
    let run = |row: &[Option<Card>]| {
        let Some(first) = row[0] else { return 0 };
        let wanted = (2..=deal.ranks()).map(|rank| Card::new(first.suit(), rank));
        row[aces..].iter().zip(wanted).take_while(|(card, wanted)| *card == wanted).count() as u32
    };
    deal.rows().into_iter().map(run).sum()
}

pub(crate) fn moves(deal: &Deal) -> Vec<Move> {
    let rows = deal.rows();
    let cells = || (0..4).flat_map(|row| (0..deal.columns()).map(move |column| (row, column)));
    let mut moves = Vec::new();
    for to in cells().filter(|&(row, column)| rows[row][column].is_none()) {
        for from in cells() {
            let Some(card) = rows[from.0][from.1] else { continue };
            let fits = match to {
                (row, 0) => {
                    card.rank() == 2 && (deal.rules() == Rules::OneDeal || card.suit() == row)
                }
                (row, column) => rows[row][column - 1]
                    .is_some_and(|left| Card::new(left.suit(), left.rank() + 1) == Some(card)),
            };
            if fits {
                let place = |(row, column): (usize, usize)| (row as u8, column as u8);
                moves.push(Move { card, from: place(from), to: place(to) });
            }
        }
    }
    moves
}
