//! A deal as a grid of pieces.

use tilegap::gaps::{self, Card, Deal, Dealer, Options, Record, Solver};
use tilegap::{Control, Error};

use crate::data::{Answer, Game, Move, Order, Piece, Position, Source};
use crate::{Engine, Puzzle};

pub fn read(source: &Source) -> Result<Deal, Error> {
    let stated = source.is_typed.then(|| Record::parse(&source.text, None).ok()).flatten();
    if let Some(record) = stated.filter(|record| record.has_rules) {
        return Ok(record.deal);
    }
    Deal::parse(&source.text, source.rules.as_deref().map(str::parse).transpose()?)
}

fn between_cells(deal: &Deal, step: gaps::Move) -> Move {
    let cell = |(row, column)| usize::from(row) * deal.columns() + usize::from(column);
    Move { from: cell(step.from), to: cell(step.to), count: 1 }
}

impl Puzzle for Deal {
    fn position(&self) -> Position {
        let pieces = self.rows().into_iter().zip(self.runs()).flat_map(|(row, run)| {
            row.iter().enumerate().map(move |(column, cell)| {
                cell.map(|card: Card| Piece {
                    number: card.rank(),
                    suit: Some(card.suit()),
                    placed: column < run,
                })
            })
        });
        Position {
            game: Game::Gaps,
            text: self.to_string(),
            size: None,
            columns: self.columns(),
            cells: pieces.collect(),
            moves: self.legal_moves().into_iter().map(|step| between_cells(self, step)).collect(),
            won: self.is_won(),
            goal: None,
            goal_tiles: None,
            reaches: None,
            rules: Some(self.rules()),
            ranks: Some(self.ranks()),
        }
    }

    fn play(&mut self, wanted: Move) -> bool {
        let step = self.legal_moves().into_iter().find(|&step| between_cells(self, step) == wanted);
        step.is_some_and(|step| Deal::play(self, step))
    }

    /// Goes by way of text, so that the parser judges the new table.
    fn exchange(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let columns = self.columns();
        if self.rules().has_ace_column() && a.is_multiple_of(columns) != b.is_multiple_of(columns) {
            return Err(Error::new("the aces stay in the first column"));
        }
        let text = self.to_string();
        let mut names: Vec<_> = text.split([' ', '/']).collect();
        names.swap(a, b);
        let rows: Vec<_> = names.chunks(columns).map(|row| row.join(" ")).collect();
        *self = Self::parse(&rows.join("/"), Some(self.rules()))?;
        Ok(())
    }

    fn solve(&self, engine: &mut Engine, prove: bool, control: &Control) -> Result<Answer, Error> {
        let options = Options { optimal: prove, ..Options::default() };
        let answer = engine.gaps.solve(self, &options, control);
        let moves = |moves: &[_]| moves.iter().map(|&step| between_cells(self, step)).collect();
        Ok(Answer {
            status: answer.status,
            summary: answer.summary(),
            moves: answer.moves.as_deref().map(moves),
            written: answer.solution(),
            lower_bound: answer.lower_bound,
            stop: answer.stop.map(|stop| stop.to_string()),
            nodes: answer.nodes as f64,
            seconds: answer.seconds,
        })
    }
}

fn dealer(order: &Order) -> Result<Dealer, Error> {
    Dealer::new(order.rules.parse()?, order.ranks, order.seed)
}

pub fn shuffle(order: &Order) -> Result<Deal, Error> {
    Ok(dealer(order)?.deal(0))
}

pub fn winnable(order: &Order, solver: &mut Solver, control: &Control) -> Result<Deal, Error> {
    let deal = dealer(order)?.winnable(0, solver, control);
    deal.map_err(|stop| Error::new(format!("found no winnable deal: {stop}")))
}
