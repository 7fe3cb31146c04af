//! `tilegap tiles generate`

use std::io::Write;
use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeMap, Serializer};
use tilegap::Stop;
use tilegap::tiles::{Board, DataSet, Generator, NoBoard, Size, Solver};

use super::{Rules, goal_board};
use crate::context::Context;
use crate::exit::{Exit, Failure};
use crate::report::json_line;

/// Print random solvable boards, one a line
///
/// They are uniform over the solvable boards, or proved to be exactly --distance moves from the goal.
/// They are 4x4 by default. A seed gives the same boards on every machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles generate --size 4x4 --count 100 --seed 7
  tilegap tiles generate --size 4x4 --distance 40 | tilegap tiles solve
  tilegap tiles generate --distance 1..60 --count 50000 --unique --json
  tilegap tiles generate --size 3x3 --distance 20 --metric mtm --goal snail")]
pub struct Arguments {
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Chooses the boards [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The length of each board's shortest solution, or a range to spread them over; the search for one ends after a minute, or at --time-limit
    #[arg(long, value_name = "D|A..B", value_parser = DataSet::parse_distances)]
    distance: Option<RangeInclusive<u32>>,
    /// No board twice; a distance that has too few gives them all
    #[arg(long)]
    unique: bool,
    #[command(flatten)]
    rules: Rules,
}

struct Line<'a> {
    index: u64,
    board: &'a Board,
    set: &'a DataSet,
    distance: Option<u32>,
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("index", &self.index)?;
        self.board.serialize_with(&self.set.goal, self.set.metric, &mut fields)?;
        fields.serialize_entry("seed", &self.set.seed)?;
        self.distance
            .iter()
            .try_for_each(|distance| fields.serialize_entry("distance", distance))?;
        fields.end()
    }
}

/// Why the boards end early.
enum End {
    Undrawn(NoBoard),
    Unprinted(Failure),
}

impl From<NoBoard> for End {
    fn from(cause: NoBoard) -> Self {
        Self::Undrawn(cause)
    }
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let mut layout = self.rules.layout(context)?;
        layout.size = layout.shape().or(Size::new(4, 4).ok());
        let set = &DataSet {
            goal: goal_board(&layout)?,
            metric: layout.options().metric,
            count: self.count,
            seed: context.seed(self.seed),
            distances: self.distance,
            unique: self.unique,
            time_limit: context.time_limit.unwrap_or(Generator::TIME_LIMIT),
        };
        let write = |index, board: Board, distance, text: &mut Vec<u8>| match context.json {
            true => json_line(&Line { index: index + 1, board: &board, set, distance }, text),
            false => writeln!(text, "{board}").expect("memory takes every write"),
        };
        let print = |text: Vec<u8>| context.print(&text).map_err(End::Unprinted);
        match set.stream(&Solver::with_cache(context.cache()), &context.control, write, print) {
            Ok(shortfall) => {
                shortfall.inspect(|note| context.note(note));
                Ok(Exit::Success)
            }
            Err(End::Undrawn(NoBoard::Impossible(error))) => Err(error.into()),
            Err(End::Undrawn(NoBoard::Stopped(Stop::Cancelled))) => Ok(Exit::Interrupted),
            Err(End::Undrawn(stopped)) => {
                context.note(&stopped.to_string());
                Ok(Exit::Limit)
            }
            Err(End::Unprinted(failure)) => Err(failure),
        }
    }
}
