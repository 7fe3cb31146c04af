//! `tilegap tiles …`

mod census;
mod check;
mod compare;
mod draw;
mod generate;
mod hint;
mod review;
mod solve;

use std::path::PathBuf;

use tilegap::Error;
use tilegap::tiles::{self, Board, Goal, Layout, Metric, Notation, Options, Record, Size};

use crate::context::Context;
use crate::exit::{Exit, Failure};
use crate::input::{self, Input};
use crate::items::Items;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Arguments),
    Hint(hint::Arguments),
    Check(check::Arguments),
    Review(review::Arguments),
    Compare(compare::Arguments),
    Generate(generate::Arguments),
    Census(census::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        match self {
            Self::Solve(arguments) => arguments.run(context),
            Self::Hint(arguments) => arguments.run(context),
            Self::Check(arguments) => arguments.run(context),
            Self::Review(arguments) => arguments.run(context),
            Self::Compare(arguments) => arguments.run(context),
            Self::Census(arguments) => arguments.run(context),
            Self::Generate(arguments) => arguments.run(context),
        }
    }
}

/// The size, and what counts as solved and as a move.
#[derive(clap::Args)]
struct Rules {
    /// Width by height; needed only where neither the input nor the goal shows it
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The solved board: last (1, 2, 3 … then the blank), first, snail, or a board [default: as the input states, or last]
    #[arg(long, allow_hyphen_values = true)]
    goal: Option<String>,
    /// A file that holds the goal
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    goal_file: Option<PathBuf>,
    /// Count single-tile moves (stm), or slides of a whole line of tiles (mtm) [default: as the input states, or stm]
    #[arg(long, value_name = "stm|mtm")]
    metric: Option<Metric>,
}

impl Rules {
    fn layout(&self, context: &Context) -> Result<Layout, Error> {
        let file = self.goal_file.as_deref().map(|path| input::read_whole(path, context));
        let goal =
            file.transpose()?.or(self.goal.clone()).map(|text| Goal::parse(&text, self.size));
        Ok(Layout { goal: goal.transpose()?, metric: self.metric, ..Layout::of_size(self.size) })
    }
}

/// The solved board, for a command that reads none to take a size from.
fn goal_board(layout: &Layout) -> Result<Board, Error> {
    layout
        .options()
        .goal
        .board(layout.shape().ok_or_else(|| Error::new("give the size, as in --size 4x4"))?)
}

/// The boards to read.
#[derive(clap::Args)]
struct Boards {
    #[command(flatten)]
    input: Input,
    /// With --size: the board that these moves make from the goal, as in cstimer's "R3 D2 L U"
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["files", "board", "pairs", "skip_columns", "skip_last"])]
    scramble: Option<String>,
    /// The boards come in twos: a start, then its goal
    #[arg(long)]
    pairs: bool,
    /// Ignore the first N fields of each line
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip_columns: usize,
    /// Ignore the last N fields of each line
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip_last: usize,
    #[command(flatten)]
    rules: Rules,
}

impl Boards {
    /// The boards, and the options for those that state none of their own.
    fn read<'a>(
        &'a mut self,
        moves: Option<Notation>,
        context: &'a Context,
    ) -> Result<(Items<'a, Record>, Options), Error> {
        let Self { pairs, skip_columns, skip_last, .. } = *self;
        let layout = Layout { pairs, skip_columns, skip_last, ..self.rules.layout(context)? };
        if let Some(scramble) = &self.scramble {
            self.input =
                Input::of(tiles::scramble(&goal_board(&layout)?, scramble, moves)?.to_string());
        }
        let options = Options { time_limit: context.time_limit, ..layout.options() };
        let read = move |text| tiles::read(text, layout.clone());
        Ok((Items::read(&self.input, "board", context, read), options))
    }
}
