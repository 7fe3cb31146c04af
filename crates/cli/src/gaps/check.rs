//! `tilegap gaps check`

use serde::Serialize;
use tilegap::batch::{Load, Weight};
use tilegap::gaps::{self, Options, Record, Solver};
use tilegap::{Comparison, Error, Verdict};

use super::{Deals, draw};
use crate::check::{self, Solution, Solutions};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::{self, Job};

/// Replay the cards moved, and name the first illegal one or show where they end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap gaps check deal.txt --solution \"27 35 12\"
  tilegap gaps check -b \"- 2C/2H -/2S -/2D -\" --solution 2C@1 --optimal")]
pub struct Arguments {
    #[command(flatten)]
    deals: Deals,
    #[command(flatten)]
    solution: Solution,
    /// Also compare their number with the optimum
    #[arg(long)]
    optimal: bool,
    /// Draw each position on the way
    #[arg(long)]
    steps: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let mut deals = self.deals.read(context);
        let solutions = self.solution.for_items(&mut deals, context)?;
        report::run(&Check { arguments: &self, solutions, context }, deals, context)
    }
}

struct Check<'a> {
    arguments: &'a Arguments,
    solutions: Solutions,
    context: &'a Context,
}

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    replay: gaps::Check,
    #[serde(flatten)]
    comparison: Option<Comparison>,
}

impl Job for Check<'_> {
    type Puzzle = Record;
    type Worker = Solver;
    type Answer = Checked;

    fn name(record: &Record) -> Option<&str> {
        record.name.as_deref()
    }

    fn weight(&self, _: &Record) -> Weight {
        if self.arguments.optimal { Weight::Heavy } else { Weight::Light }
    }

    fn answer(
        &self,
        solver: &mut Solver,
        index: u64,
        record: &Record,
        load: Load,
    ) -> Result<(Checked, Exit), Error> {
        let replay = record.check(self.solutions.get(index))?;
        let comparison = (self.arguments.optimal && replay.verdict == Verdict::Valid).then(|| {
            let options = Options {
                optimal: true,
                time_limit: self.context.time_limit,
                ..Options::default()
            };
            solver
                .solve(&record.deal, &options, &load.share(&self.context.control))
                .compare(replay.length())
        });
        let exit = check::exit(replay.verdict, comparison.as_ref());
        Ok((Checked { replay, comparison }, exit))
    }

    fn draw(&self, Checked { replay, comparison }: &Checked, canvas: &mut Canvas<'_>) {
        draw::table(canvas, &replay.end);
        check::draw(
            canvas,
            replay.verdict,
            &replay.summary(),
            replay.illegal_place(),
            comparison.as_ref(),
        );
        if self.arguments.steps {
            draw::steps(canvas, &replay.deal, 1, &replay.moves);
        }
    }
}
