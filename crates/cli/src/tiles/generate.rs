//! `tilegap tiles generate`

use std::io::Write;

use serde::ser::{Serialize, SerializeMap, Serializer};
use tilegap::Stop;
use tilegap::batch::{self, Load, Weight};
use tilegap::tiles::{Board, Generator, Metric, NoBoard, Size, Solver};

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
  tilegap tiles generate --size 3x3 --distance 20 --metric mtm --goal snail")]
pub struct Arguments {
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Chooses the boards [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The length of each board's shortest solution; the search for one ends after a minute, or at --time-limit
    #[arg(long, value_name = "D")]
    distance: Option<u32>,
    #[command(flatten)]
    rules: Rules,
}

struct Line<'a> {
    index: u64,
    board: &'a Board,
    goal: &'a Board,
    metric: Metric,
    seed: u64,
    distance: Option<u32>,
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("index", &self.index)?;
        self.board.serialize_with(self.goal, self.metric, &mut fields)?;
        fields.serialize_entry("seed", &self.seed)?;
        self.distance
            .iter()
            .try_for_each(|distance| fields.serialize_entry("distance", distance))?;
        fields.end()
    }
}

/// Some boards, and the reason if the next could not be drawn.
#[derive(Default)]
struct Output {
    text: Vec<u8>,
    failure: Option<NoBoard>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let mut layout = self.rules.layout(context)?;
        layout.size = layout.shape().or(Size::new(4, 4).ok());
        match self.print_boards(&goal_board(&layout)?, layout.options().metric, context) {
            Ok(()) => Ok(Exit::Success),
            Err(Ok(NoBoard::Impossible(error))) => Err(error.into()),
            Err(Ok(NoBoard::Stopped(Stop::Cancelled))) => Ok(Exit::Interrupted),
            Err(Ok(stopped)) => {
                context.note(&stopped.to_string());
                Ok(Exit::Limit)
            }
            Err(Err(failure)) => Err(failure),
        }
    }

    /// Ends at the first board that cannot be drawn, or else cannot be printed.
    fn print_boards(
        &self,
        goal: &Board,
        metric: Metric,
        context: &Context,
    ) -> Result<(), Result<NoBoard, Failure>> {
        let Self { distance, count, .. } = *self;
        let limit = context.time_limit.unwrap_or(Generator::TIME_LIMIT);
        let timed = context.control.clone().with_time_limit(limit);
        let solver = Solver::with_cache(context.cache());
        let generator =
            Generator::new(&solver, goal.clone(), metric, distance, &timed).map_err(Ok)?;
        let (seed, weight) = (context.seed(self.seed), generator.weight());
        let work = |(): &mut (), index, load: Load, output: &mut Output| {
            if weight == Weight::Heavy {
                solver.set_waiting(load.waiting);
            }
            match generator.board_within(limit, seed, index, &context.control) {
                Ok(ref board) if context.json => {
                    json_line(
                        &Line { index: index + 1, board, goal, metric, seed, distance },
                        &mut output.text,
                    );
                }
                Ok(board) => writeln!(output.text, "{board}").expect("memory takes every write"),
                Err(failure) => output.failure = Some(failure),
            }
        };
        let emit = |output: Output| {
            context.print(&output.text).map_err(Err)?;
            output.failure.map_or(Ok(()), |failure| Err(Ok(failure)))
        };
        batch::run(batch::chunked(0..count), &context.control, |_| weight, work, emit)
    }
}
