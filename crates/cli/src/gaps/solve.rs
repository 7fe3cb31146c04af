//! `tilegap gaps solve`

use tilegap::Error;
use tilegap::batch::{Load, Weight};
use tilegap::gaps::{Answer, Options, Record, Solver};

use super::{Deals, draw};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::{self, Job};
use crate::svg::Svg;

/// Win each deal, or prove that it is lost
///
/// Deals of up to 7 ranks are won in the fewest moves. Larger ones stop at a win, or after a minute.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap gaps solve deal.txt --steps --svg win.svg
  tilegap gaps solve -b \"3C 2C -/3H - 2H/2S 3S -/- 2D 3D\" --rules basic
  tilegap gaps solve montana.txt --best --time-limit 10s")]
pub struct Arguments {
    #[command(flatten)]
    deals: Deals,
    /// Go on until the win is proved shortest, with no default time limit
    #[arg(long)]
    optimal: bool,
    /// For a deal that is not won, find the play that puts the most cards in their final runs
    #[arg(long)]
    best: bool,
    /// Draw each position on the way
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    svg: Svg,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let options =
            Options { optimal: self.optimal, best: self.best, time_limit: context.time_limit };
        let mut deals = self.deals.read(context);
        self.svg.check(&mut deals)?;
        report::run(&Solve { arguments: &self, options, context }, deals, context)
    }
}

struct Solve<'a> {
    arguments: &'a Arguments,
    options: Options,
    context: &'a Context,
}

impl Job for Solve<'_> {
    type Puzzle = Record;
    type Worker = Solver;
    type Answer = Answer;

    fn weight(&self, Record { deal, .. }: &Record) -> Weight {
        deal.weight()
    }

    fn answer(
        &self,
        solver: &mut Solver,
        index: u64,
        Record { deal, .. }: &Record,
        load: Load,
    ) -> Result<(Answer, Exit), Error> {
        let answer = solver.solve(deal, &self.options, &load.share(&self.context.control));
        let exit = report::exit_for(answer.status, self.options.optimal);
        let drawn = self.arguments.svg.write(index, || Ok(answer.svg()), self.context);
        Ok((answer, exit.max(drawn)))
    }

    fn draw(&self, answer: &Answer, canvas: &mut Canvas<'_>) {
        let deal = &answer.deal;
        draw::table(canvas, deal);
        let stop = answer.stop.map(|stop| format!(", {stop}")).unwrap_or_default();
        canvas.verdict(
            answer.moves.is_some(),
            &format!("{} ({} rules{stop})", answer.summary(), deal.rules().name()),
        );
        if let Some(best) = &answer.best {
            let (cards, proof) = (
                4 * (deal.ranks() - 1),
                if best.proved { "proved best" } else { "the best found" },
            );
            canvas.line(format_args!(
                "this line puts {} of {cards} cards in their final runs ({proof})",
                best.placed
            ));
        }
        draw::moves(canvas, "moves", 1, deal, answer.line());
        if self.arguments.steps {
            draw::steps(canvas, deal, 1, answer.line());
        }
    }
}
