//! `tilegap gaps review`

use tilegap::Error;
use tilegap::batch::{Load, Weight};
use tilegap::gaps::{Record, Review, Solver};

use super::{Deals, draw};
use crate::check::{self, Solution, Solutions};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::{self, Job};

/// Name the move that lost a winnable game, and show how to win instead
///
/// Each game has a minute, unless --time-limit says otherwise.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap gaps review deal.txt --solution \"27 35 12\"
  tilegap gaps review games.csv --json    (columns: name,deal,solution)")]
pub struct Arguments {
    #[command(flatten)]
    deals: Deals,
    #[command(flatten)]
    solution: Solution,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let mut deals = self.deals.read(context);
        let solutions = self.solution.for_items(&mut deals, context)?;
        report::run(&Reviews { solutions, context }, deals, context)
    }
}

struct Reviews<'a> {
    solutions: Solutions,
    context: &'a Context,
}

impl Job for Reviews<'_> {
    type Puzzle = Record;
    type Worker = Solver;
    type Answer = Review;

    fn name(record: &Record) -> Option<&str> {
        record.name.as_deref()
    }

    fn weight(&self, record: &Record) -> Weight {
        record.deal.weight()
    }

    fn answer(
        &self,
        solver: &mut Solver,
        index: u64,
        record: &Record,
        load: Load,
    ) -> Result<(Review, Exit), Error> {
        let Context { time_limit, control, .. } = self.context;
        let replay = record.check(self.solutions.get(index))?;
        let review = solver.review(replay, *time_limit, &load.share(control));
        let exit = check::exit(review.check.verdict, None);
        // Most games under review are not won, so that must not hide a limit.
        let exit = if review.stop.is_some() { Exit::Limit } else { exit };
        Ok((review, exit))
    }

    fn draw(&self, review: &Review, canvas: &mut Canvas<'_>) {
        let replay = &review.check;
        draw::table(canvas, &replay.deal);
        check::draw(canvas, replay.verdict, &replay.summary(), replay.illegal_place(), None);
        canvas.verdict(review.lost_after.is_none() && review.stop.is_none(), &review.summary());
        if let Some((after, win)) = &review.ending {
            draw::moves(canvas, "winning moves", after + 1, &replay.deal, win);
        }
        if let Some(lost) = review.losing_move() {
            draw::steps(canvas, &review.position(lost - 1), lost, &replay.moves[lost - 1..lost]);
        }
    }
}
