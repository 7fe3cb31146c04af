//! `tilegap gaps …`

mod check;
mod draw;
mod generate;
mod odds;
mod review;
mod solve;

use std::ops::Range;

use tilegap::Error;
use tilegap::gaps::{self, Dealer, Record, Rules};

use crate::context::Context;
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::items::Items;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Arguments),
    Check(check::Arguments),
    Review(review::Arguments),
    Generate(generate::Arguments),
    Odds(odds::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
            Self::Check(arguments) => arguments.run(context),
            Self::Review(arguments) => arguments.run(context),
            Self::Generate(arguments) => arguments.run(context),
            Self::Odds(arguments) => arguments.run(context),
        }
    }
}

/// The deals to read.
#[derive(clap::Args)]
struct Deals {
    #[command(flatten)]
    input: Input,
    /// The game [default: as the input states; or gap for numeric cards or a column of aces, else one-deal]
    #[arg(long, value_name = "gap|basic|one-deal")]
    rules: Option<Rules>,
}

impl Deals {
    fn read<'a>(&'a self, context: &'a Context) -> Items<'a, Record> {
        Items::read(&self.input, "deal", context, |text| gaps::read(text, self.rules))
    }
}

/// The random deals to draw.
#[derive(clap::Args)]
struct Sample {
    /// The game
    #[arg(long, value_name = "gap|basic|one-deal", default_value = "gap")]
    rules: Rules,
    /// The highest rank, from 2 to 13 [default: 7 for gap, else 13]
    #[arg(long, value_name = "N")]
    ranks: Option<usize>,
    /// The number of deals
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same deals on any machine [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Leave out the seed's first N deals, to split or resume a run
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
}

impl Sample {
    fn open(&self, context: &Context) -> Result<(Dealer, Range<u64>), Error> {
        let ranks = self.ranks.unwrap_or(self.rules.usual_ranks());
        let dealer = Dealer::new(self.rules, ranks, context.seed(self.seed))?;
        Ok((dealer, Dealer::numbers(self.skip, self.count)?))
    }
}
