//! Solves the cases of a file on all cores, and hands on their answers in order.

use std::path::Path;

use tilegap::batch::{self, Load, Weight};
use tilegap::cache::Cache;
use tilegap::gaps::{self, Card, Deal, Rules};
use tilegap::tiles::{self, Goal, Move};
use tilegap::{Control, Error, Stop};

use super::problem::{Problem, Puzzle, Reply, board};
use super::read::{Item, Reader};
use crate::context::Context;
use crate::exit::Exit;
use crate::input;
use crate::items::Source;
use crate::report::Output;

/// Tables stay within this unless `--memory` is given, so that the process fits the judges' 32 MB.
const TABLE_MEMORY: u64 = 26 << 20;

/// The answers to a few neighbouring cases.
#[derive(Default)]
pub struct Answers {
    pub output: Output,
    /// The cases' cells, if they were asked for.
    pub cells: Vec<u8>,
    /// A signal cut them short.
    interrupted: bool,
}

/// A tile solver that writes no cache, and its limits.
pub fn tile_solver(context: &Context) -> (tiles::Solver, Control) {
    let control = context.control.clone().with_memory(context.memory.unwrap_or(TABLE_MEMORY));
    (tiles::Solver::with_cache(Cache::none()), control)
}

pub fn run<E: From<Error> + Send>(
    problem: &Problem,
    file: &Path,
    keep_cells: bool,
    context: &Context,
    mut emit: impl FnMut(Answers) -> Result<(), E> + Send,
) -> Result<(), E> {
    let text = input::open_named(file, context)?;
    let (solver, control) = tile_solver(context);
    let source = input::name(file).map(Into::into);
    let judge = Judge { problem, solver, control, source, keep_cells, context };
    let (weight, per_item) = match problem.puzzle {
        Puzzle::Gap => (Weight::Light, 1),
        Puzzle::Pair => (Weight::Light, 16),
        puzzle if puzzle.cells() == 9 => (Weight::Light, 128),
        _ => (Weight::Heavy, 1),
    };
    let items = Reader::new(problem, text, per_item);
    let work = |gaps: &mut _, item, load, answers: &mut _| judge.item(gaps, item, load, answers);
    let mut interrupted = false;
    batch::run(
        items,
        &context.control,
        |_| weight,
        work,
        |answers: Answers| {
            // Answers carry no numbers, so none may follow one that was left out.
            if interrupted {
                return Ok(());
            }
            interrupted = answers.interrupted;
            emit(answers)
        },
    )
}

struct Judge<'a> {
    problem: &'a Problem,
    solver: tiles::Solver,
    control: Control,
    source: Source,
    keep_cells: bool,
    context: &'a Context,
}

/// The fewest moves and, for tiles, the steps; `None` if there is no solution.
type Solution = Option<(u32, Vec<Move>)>;

impl Judge<'_> {
    fn item(&self, gaps: &mut gaps::Solver, item: Item, load: Load, answers: &mut Answers) {
        answers.interrupted |= self.context.cancel.is_cancelled();
        let (first, cells) = match item {
            _ if answers.interrupted => return,
            Item::Fault(error) => {
                return answers.output.fail(Exit::BadInput, self.source.clone(), error);
            }
            Item::Cases { first, cells } => (first, cells),
        };
        if self.keep_cells {
            answers.cells.extend(&cells);
        }
        if self.look_up(first, &cells, answers) {
            return;
        }
        let puzzle = self.problem.puzzle;
        for (number, cells) in (first..).zip(cells.chunks(puzzle.cells() * puzzle.parts())) {
            let solution = match puzzle {
                Puzzle::Gap => self.win(gaps, cells, load),
                Puzzle::Board { goal, .. } => self.slide(cells, goal, load.waiting),
                Puzzle::Pair => self.slide(&cells[..9], &cells[9..], 0),
            };
            match solution {
                Ok(solution) => {
                    let solution = solution.as_ref().map(|(length, steps)| (*length, &steps[..]));
                    self.write(number, solution, answers);
                }
                Err(Stop::Cancelled) => return answers.interrupted = true,
                Err(stop) => {
                    let error = Error::new(format!("case {number} has no answer: {stop}"));
                    answers.output.fail(Exit::Limit, self.source.clone(), error);
                }
            }
        }
    }

    /// Answers many 3×3 boards from the table, if there have been enough to pay for it.
    fn look_up(&self, first: u64, cells: &[u8], answers: &mut Answers) -> bool {
        let Puzzle::Board { goal, .. } = self.problem.puzzle else { return false };
        let Some(table) =
            self.solver.distance_table(&board(goal), cells.len() / goal.len(), &self.control)
        else {
            return false;
        };
        if self.problem.reply != Reply::Length {
            return self.problem.write_all(first, cells, &table, &mut answers.output.text);
        }
        let mut number = first;
        let write = |entry: tiles::TableEntry<'_>| {
            self.write(number, entry.length().map(|length| (length, &[][..])), answers);
            number += 1;
        };
        table.solve_all(cells, write).expect("the reader has checked the boards");
        true
    }

    fn slide(&self, start: &[u8], goal: &[u8], waiting: usize) -> Result<Solution, Stop> {
        let (goal, time_limit) = (Goal::Board(board(goal)), self.context.time_limit);
        let options = tiles::Options { goal, time_limit, ..tiles::Options::default() };
        self.solver.set_waiting(waiting);
        let answer = self.solver.solve(&board(start), &options, &self.control);
        let answer = answer.expect("the board and its goal have one size");
        answer.stop.map_or(Ok(answer.length().zip(answer.steps)), Err)
    }

    fn win(&self, solver: &mut gaps::Solver, cells: &[u8], load: Load) -> Result<Solution, Stop> {
        let card = |at: usize| Card::new(usize::from(cells[at] / 10 - 1), (cells[at] % 10).into());
        let cards: [_; 28] = std::array::from_fn(|at| card(at).expect("the reader has checked it"));
        let deal = Deal::new(Rules::Gap, &cards).expect("the reader has checked the deal");
        let options = gaps::Options { time_limit: self.context.time_limit, ..Default::default() };
        let answer = solver.solve(&deal, &options, &load.share(&self.context.control));
        answer.stop.map_or(Ok(answer.length().map(|length| (length, Vec::new()))), Err)
    }

    fn write(&self, number: u64, solution: Option<(u32, &[Move])>, answers: &mut Answers) {
        if !self.problem.write(number, solution, &mut answers.output.text) {
            let message =
                format!("case {number} is unsolvable, but this problem promises a solution");
            answers.output.fail(Exit::BadInput, self.source.clone(), Error::new(message));
        }
    }
}
