//! `tilegap tiles review`

use tilegap::batch::{Load, Weight};
use tilegap::tiles::{Ending, Notation, Options, Record, Review, Solver};
use tilegap::{Error, Status};

use super::{Boards, draw};
use crate::check::{self, Solution, Solutions};
use crate::context::Context;
use crate::draw::{Canvas, move_numbers};
use crate::exit::{Exit, Failure};
use crate::message;
use crate::report::{self, Job};

/// Nobody reads more than this as text, and JSON has them all.
const MOST_MOVES_LISTED: usize = 2000;
const MOVES_IN_LINE: usize = 8;

/// Give the moves left after each move of an attempt, its mistakes, and a better ending
///
/// Boards of up to 16 cells get proved numbers. Larger ones get the best found in 5 seconds.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles review -b \"1 2 3/4 0 5\" --solution lrr
  tilegap tiles review --size 3x3 --scramble \"R2 D2 L\" --solution RULDUL --metric mtm
  tilegap tiles review class.csv --json    (columns: name,board,solution)")]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    solution: Solution,
    /// How they are written, as for check
    #[arg(long, value_name = "blank|tile|words|number|cell")]
    moves: Option<Notation>,
    /// Go on until every number is proved, with no default time limit
    #[arg(long)]
    optimal: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let Self { mut boards, solution, moves, optimal } = self;
        let (mut boards, options) = boards.read(moves, context)?;
        let job = Reviews {
            solutions: solution.for_items(&mut boards, context)?,
            options: Options { optimal, ..options },
            moves,
            solver: Solver::with_cache(context.cache()),
            context,
        };
        report::run(&job, boards, context)
    }
}

struct Reviews<'a> {
    options: Options,
    solutions: Solutions,
    moves: Option<Notation>,
    solver: Solver,
    context: &'a Context,
}

impl Job for Reviews<'_> {
    type Puzzle = Record;
    type Worker = ();
    type Answer = Review;

    fn name(record: &Record) -> Option<&str> {
        record.name()
    }

    fn weight(&self, record: &Record) -> Weight {
        self.options.weight(record.board.size())
    }

    fn answer(
        &self,
        (): &mut (),
        index: u64,
        record: &Record,
        load: Load,
    ) -> Result<(Review, Exit), Error> {
        let Self { options, solutions, moves, solver, context } = self;
        let replay = record.check(solutions.get(index), *moves, options)?;
        let verdict = check::exit(replay.verdict, None);
        solver.set_waiting(load.waiting);
        let review = solver.review(replay.advised(message::option), options, &context.control);
        let exit = verdict.max(report::exit_for(review.status, options.optimal));
        Ok((review, exit))
    }

    fn draw(&self, review: &Review, canvas: &mut Canvas<'_>) {
        let replay = &review.check;
        draw::board(canvas, &replay.board, &replay.goal);
        check::draw(canvas, replay.verdict, &replay.summary(), replay.illegal_place(), None);
        canvas.verdict(review.wasted() == Some(0), &review.summary());
        if review.distances.len() > 1 {
            draw_moves(review, canvas);
        }
        if let Some(Ending { after, board, steps, .. }) = &review.ending {
            let is_at_end = *after == replay.length() as usize;
            let label = if is_at_end { "finishing moves" } else { "better moves" };
            if steps.is_empty() {
                canvas.line(format_args!("{label}: none; the board was solved after {after}"));
            }
            draw::moves(canvas, (label, after + 1), board, steps, replay.metric, replay.notation);
        }
    }
}

/// A line that starts with "moves 1-8:" is a caption, and so never reads back as a board.
fn draw_moves(review: &Review, canvas: &mut Canvas<'_>) {
    let (replay, mut board) = (&review.check, review.check.board.clone());
    let mut mistakes = review.mistakes().peekable();
    let slides = replay.metric.moves(&replay.steps).take(MOST_MOVES_LISTED).zip(1..);
    let cells: Vec<_> = slides
        .map(|(slide, number)| {
            let written = replay.notation.write(&board, slide);
            let mark = if mistakes.next_if_eq(&number).is_some() { "?" } else { "" };
            board.play(slide);
            format!("{written}→{}{mark}", review.distances[number].length)
        })
        .collect();
    let row = |(cells, first): (&[String], usize)| {
        [&[format!("moves {}:", move_numbers(first, cells.len()))], cells].concat()
    };
    let rows: Vec<_> =
        cells.chunks(MOVES_IN_LINE).zip((1..).step_by(MOVES_IN_LINE)).map(row).collect();
    let left = if review.status == Status::Optimal { "moves" } else { "fewest moves found to be" };
    canvas.line(format_args!("each move and the {left} left after it; ? marks a mistake"));
    canvas.table(&rows, usize::MAX);
    if cells.len() + 1 < review.distances.len() {
        canvas.line("later moves: see --json");
    }
}
