//! `tilegap gaps generate`

use std::io::Write;
use std::time::Duration;

use tilegap::batch::{self, Load, Weight};
use tilegap::gaps::{Deal, Solver};
use tilegap::{Progress, Stop};

use super::Sample;
use crate::context::Context;
use crate::exit::{Exit, Failure};
use crate::report::json_line;

/// Print random deals, as `solve` reads them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap gaps generate --count 5 --seed 1
  tilegap gaps generate --rules one-deal --winnable
  tilegap gaps generate --rules basic --count 100 | tilegap gaps solve")]
pub struct Arguments {
    #[command(flatten)]
    sample: Sample,
    /// Reshuffle each deal until it can be won
    #[arg(long)]
    winnable: bool,
}

#[derive(serde::Serialize)]
struct Numbered<'a> {
    index: u64,
    deal: &'a Deal,
    rules: tilegap::gaps::Rules,
}

#[derive(Default)]
struct Output {
    text: Vec<u8>,
    deals: u64,
    /// The deals that a limit left out.
    missed: Vec<(u64, Stop)>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let (dealer, numbers) = self.sample.open(context)?;
        let weight = if self.winnable { dealer.deal(0).weight() } else { Weight::Light };
        let work = |solver: &mut Solver, number: u64, load: Load, output: &mut Output| {
            let deal = if self.winnable {
                let limit = context.time_limit.unwrap_or(Duration::MAX);
                let control = load.share(&context.control).into_owned().with_time_limit(limit);
                dealer.winnable(number, solver, &control)
            } else {
                Ok(dealer.deal(number))
            };
            output.deals += 1;
            match deal {
                Ok(deal) if context.json => {
                    let line = Numbered { index: number + 1, deal: &deal, rules: deal.rules() };
                    json_line(&line, &mut output.text);
                }
                Ok(deal) => {
                    let title = deal.title().map_or(String::new(), |title| format!("# {title}\n"));
                    writeln!(output.text, "{title}{deal:#}\n").expect("memory takes every write");
                }
                Err(stop) => output.missed.push((number + 1, stop)),
            }
        };
        let (mut exit, mut done, total) = (Exit::Success, 0, self.sample.count);
        let emit = |output: Output| {
            context.print(&output.text)?;
            for (index, stop) in output.missed {
                context.note(&format!("deal {index} is left out: {stop}"));
                exit = Exit::Limit;
            }
            done += output.deals;
            context.control.report(Progress::Job { name: "dealing", done, total });
            Ok::<(), Failure>(())
        };
        batch::run(batch::chunked(numbers), &context.control, |_| weight, work, emit)?;
        Ok(exit)
    }
}
