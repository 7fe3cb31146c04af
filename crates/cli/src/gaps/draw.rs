//! Tables of cards, for people.

use tilegap::gaps::{Card, Deal, Move};

use crate::draw::{Canvas, Cell, FAINT, HOME, MOVED, PLAIN, Picture, Spacing};

fn picture(deal: &Deal, moved: Option<Card>, label: String) -> Picture {
    let mut cells = Vec::with_capacity(4 * deal.columns());
    for (row, run) in deal.rows().into_iter().zip(deal.runs()) {
        cells.extend(row.iter().enumerate().map(|(column, &cell)| match cell {
            None => (Cell::from("·").expect("one character fits"), FAINT),
            Some(card) if cell == moved => (deal.spelling().name(card), MOVED),
            Some(card) => (deal.spelling().name(card), if column < run { HOME } else { PLAIN }),
        }));
    }
    let cell_width = cells.iter().map(|(cell, _)| cell.chars().count()).max().unwrap_or(0);
    Picture { label, columns: deal.columns(), cell_width, cells }
}

pub fn table(canvas: &mut Canvas<'_>, deal: &Deal) {
    canvas.pictures(&[picture(deal, None, deal.title().unwrap_or_default())]);
}

/// Lists `moves`, of which the first has the number `first`.
pub fn moves(canvas: &mut Canvas<'_>, label: &str, first: usize, deal: &Deal, moves: &[Move]) {
    canvas.moves(label, first, moves, Spacing::Words, |moves| deal.write_moves(moves));
}

/// Draws `start`, and the table after each move. The first has the number `first`.
pub fn steps(canvas: &mut Canvas<'_>, start: &Deal, first: usize, moves: &[Move]) {
    let mut deal = start.clone();
    let tables = moves.iter().zip(first..).map(|(&step, number)| {
        deal.play(step);
        let (card, row, column) = (deal.spelling().name(step.card), step.to.0 + 1, step.to.1 + 1);
        picture(&deal, Some(step.card), format!("{number}. {card} to row {row}, column {column}"))
    });
    let label = if first == 1 { "start".to_owned() } else { format!("before move {first}") };
    canvas.steps(picture(start, None, label), tables);
}
