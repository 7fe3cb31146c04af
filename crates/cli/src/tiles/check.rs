//! `tilegap tiles check`

use serde::Serialize;
use tilegap::batch::{Load, Weight};
use tilegap::tiles::{self, Answer, Notation, Options, Record, Solver};
use tilegap::{Comparison, Error, Verdict};

use super::{Boards, draw};
use crate::check::{self, Solution, Solutions};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::message;
use crate::report::{self, Job};

/// Replay a solution, and name its first illegal move or show where it ends
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles check -b \"1 2 3/4 5 6/0 7 8\" --solution rr --optimal
  tilegap tiles check -b \"1 2 3/4 5 6/0 7 8\" --solution L2
  tilegap tiles check board.txt --solution-file moves.txt --shorten
  tilegap tiles check class.csv --optimal    (columns: name,board,solution)")]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    solution: Solution,
    /// How they are written [default: upper-case letters and numbers are the tiles', the rest the blank's]
    #[arg(long, value_name = "blank|tile|words|number|cell")]
    moves: Option<Notation>,
    /// Also compare their number with the optimum
    #[arg(long)]
    optimal: bool,
    /// Find a shorter solution
    #[arg(long)]
    shorten: bool,
    /// Draw each position on the way
    #[arg(long)]
    steps: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let Self { mut boards, solution, moves, optimal, shorten, steps } = self;
        let (mut boards, options) = boards.read(moves, context)?;
        let solutions = solution.for_items(&mut boards, context)?;
        let (options, solver) =
            (Options { optimal, ..options }, Solver::with_cache(context.cache()));
        report::run(
            &Check { options, solutions, moves, shorten, steps, solver, context },
            boards,
            context,
        )
    }
}

struct Check<'a> {
    options: Options,
    solutions: Solutions,
    moves: Option<Notation>,
    shorten: bool,
    steps: bool,
    solver: Solver,
    context: &'a Context,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Checked {
    Replayed {
        #[serde(flatten)]
        replay: tiles::Check,
        #[serde(flatten)]
        comparison: Option<Comparison>,
    },
    /// The answer that `solve` would give, beside the length that it replaces.
    Shortened {
        valid: bool,
        original_length: u32,
        #[serde(flatten)]
        answer: Answer,
    },
}

impl Job for Check<'_> {
    type Puzzle = Record;
    type Worker = ();
    type Answer = Checked;

    fn name(record: &Record) -> Option<&str> {
        record.name()
    }

    fn weight(&self, record: &Record) -> Weight {
        record.options(&self.options).weight(record.board.size())
    }

    fn answer(
        &self,
        (): &mut (),
        index: u64,
        record: &Record,
        _: Load,
    ) -> Result<(Checked, Exit), Error> {
        let replay = record
            .check(self.solutions.get(index), self.moves, &self.options)?
            .advised(message::option);
        let (length, mut comparison) = (replay.length(), None);
        if replay.verdict == Verdict::Valid && (self.shorten || self.options.optimal) {
            let notation = self.moves.unwrap_or(replay.notation);
            let options = Options { notation, ..record.options(&self.options).into_owned() };
            let answer = self.solver.shorten(
                &record.board,
                &replay.steps,
                &options,
                &self.context.control,
            )?;
            if self.shorten {
                let exit = report::exit_for(answer.status, self.options.optimal);
                return Ok((
                    Checked::Shortened { valid: true, original_length: length, answer },
                    exit,
                ));
            }
            comparison = Some(answer.compare(length));
        }
        let exit = check::exit(replay.verdict, comparison.as_ref());
        Ok((Checked::Replayed { replay, comparison }, exit))
    }

    fn draw(&self, checked: &Checked, canvas: &mut Canvas<'_>) {
        let (start, goal, steps, metric, notation) = match checked {
            Checked::Replayed { replay, comparison } => {
                draw::board(canvas, &replay.end, &replay.goal);
                check::draw(
                    canvas,
                    replay.verdict,
                    &replay.summary(),
                    replay.illegal_place(),
                    comparison.as_ref(),
                );
                (&replay.board, &replay.goal, &replay.steps[..], replay.metric, replay.notation)
            }
            Checked::Shortened { original_length, answer, .. } => {
                draw::board(canvas, &answer.board, &answer.goal);
                canvas.line(format_args!(
                    "the given solution is valid, and its length is {original_length}"
                ));
                draw::answer(canvas, answer);
                (
                    &answer.board,
                    &answer.goal,
                    answer.steps.as_deref().unwrap_or_default(),
                    answer.metric,
                    answer.notation,
                )
            }
        };
        if self.steps {
            draw::steps(canvas, start, goal, steps, metric, notation);
        }
    }
}
