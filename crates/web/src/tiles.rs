//! A board as a grid of pieces.

use std::iter::successors;

use tilegap::tiles::{self, Board, Generator, Goal, Layout, Metric, Options, Record, Size, Solver};
use tilegap::{Control, Error};

use crate::data::{Answer, Game, Move, Order, Piece, Position, Source};
use crate::{Engine, Puzzle};

/// The longest side on which the page can draw numbers that are readable.
const MAX_SIDE: usize = 32;

pub struct Tiles {
    board: Board,
    goal: Board,
}

impl Tiles {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let size: Option<Size> = source.size.as_deref().map(str::parse).transpose()?;
        let count = |text: &Option<String>| {
            let count = text.as_deref().map_or(Ok(0), str::parse);
            count.map_err(|_| Error::new("the columns to skip are a whole number"))
        };
        let (skip_columns, skip_last) = (count(&source.skip_columns)?, count(&source.skip_last)?);
        let layout = Layout { skip_columns, skip_last, ..Layout::of_size(size) };
        let stated = source.is_typed.then(|| Record::parse(&source.text, &layout).ok()).flatten();
        let (goal, board) = match stated {
            Some(record) if let Some(goal) = record.goal().cloned() => (goal, record.board),
            _ => {
                let goal =
                    source.goal.as_deref().map(|goal| Goal::parse(goal, size)).transpose()?;
                let record = Record::parse(&source.text, &Layout { goal: goal.clone(), ..layout })?;
                (goal.or(record.goal().cloned()).unwrap_or_default(), record.board)
            }
        };
        let size = board.size();
        if size.width().max(size.height()) > MAX_SIDE {
            return Err(Error::new(format!(
                "the page draws boards of up to {MAX_SIDE}x{MAX_SIDE}; the command line solves this {size} one"
            )));
        }
        Ok(Self { goal: goal.board(size)?, board })
    }

    /// Each tile in line with the blank, as the blank's step toward it and the move it makes.
    fn slides(&self) -> impl Iterator<Item = (tiles::Move, Move)> + use<> {
        let (size, to) = (self.board.size(), self.board.blank());
        tiles::Move::ALL.into_iter().flat_map(move |step| {
            let cells = successors(Some(to), move |&cell| size.neighbour(cell, step));
            cells.enumerate().skip(1).map(move |(count, from)| (step, Move { from, to, count }))
        })
    }

    /// The usual goals for this size, by name.
    fn usual_goals(&self) -> impl Iterator<Item = (&'static str, Board)> {
        let board = |goal: Goal| goal.board(self.goal.size()).ok();
        Goal::NAMED.into_iter().filter_map(move |(name, goal)| Some((name, board(goal)?)))
    }
}

impl Puzzle for Tiles {
    fn position(&self) -> Position {
        let piece = |(&tile, &wanted): (&u16, &u16)| {
            (tile > 0).then_some(Piece { number: tile.into(), suit: None, placed: tile == wanted })
        };
        let size = self.board.size();
        let name = self.usual_goals().find(|(_, goal)| *goal == self.goal);
        let reached = self.usual_goals().filter(|(_, goal)| self.board.can_reach(goal));
        Position {
            game: Game::Tiles,
            text: self.board.to_string(),
            // A single row has no `/` to show its shape.
            size: (size.height() == 1).then(|| size.to_string()),
            columns: size.width(),
            cells: self.board.tiles().iter().zip(self.goal.tiles()).map(piece).collect(),
            moves: self.slides().map(|(_, slide)| slide).collect(),
            won: self.board == self.goal,
            goal: Some(name.map_or_else(|| self.goal.to_string(), |(name, _)| name.to_owned())),
            goal_tiles: Some(self.goal.tiles().to_vec()),
            reaches: (!self.board.can_reach(&self.goal))
                .then(|| reached.map(|(name, _)| name).collect()),
            rules: None,
            ranks: None,
        }
    }

    fn play(&mut self, wanted: Move) -> bool {
        let found = self.slides().find(|&(_, slide)| slide == wanted);
        found.is_some_and(|(step, slide)| self.board.play(&vec![step; slide.count]) == slide.count)
    }

    fn exchange(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let mut tiles = self.board.tiles().to_vec();
        tiles.swap(a, b);
        self.board = Board::new(self.board.size(), &tiles)?;
        Ok(())
    }

    fn solve(&self, engine: &mut Engine, prove: bool, control: &Control) -> Result<Answer, Error> {
        let goal = Goal::Board(self.goal.clone());
        let options = Options { goal, optimal: prove, ..Options::default() };
        let answer = engine.tiles.solve(&self.board, &options, control)?;
        let follow = |blank: &mut usize, step: &tiles::Move| {
            let from = self.board.size().neighbour(*blank, *step)?;
            Some(Move { from, to: std::mem::replace(blank, from), count: 1 })
        };
        let moves = |steps: &[_]| steps.iter().scan(self.board.blank(), follow).collect();
        Ok(Answer {
            status: answer.status,
            summary: answer.summary(),
            moves: answer.steps.as_deref().map(moves),
            written: answer.moves(),
            lower_bound: answer.lower_bound,
            stop: answer.stop.map(|stop| stop.to_string()),
            nodes: answer.nodes as f64,
            seconds: answer.seconds,
        })
    }
}

fn goal(order: &Order) -> Result<Board, Error> {
    let size = order.size.parse()?;
    Goal::parse(&order.goal, Some(size))?.board(size)
}

pub fn shuffle(order: &Order) -> Result<Tiles, Error> {
    let goal = goal(order)?;
    Ok(Tiles { board: tiles::generate(&goal, order.seed, 0), goal })
}

pub fn at_distance(order: &Order, solver: &Solver, control: &Control) -> Result<Tiles, Error> {
    let goal = goal(order)?;
    let board = Generator::new(solver, goal.clone(), Metric::Stm, Some(order.distance), control)
        .and_then(|generator| generator.board(order.seed, 0, control))
        .map_err(|cause| Error::new(cause.to_string()))?;
    Ok(Tiles { board, goal })
}
