//! `tilegap tiles compare`

use indicatif::{DecimalBytes, HumanCount};
use tilegap::batch::{Load, Weight};
use tilegap::tiles::{Options, Record, Solver, Trial, Trials};
use tilegap::{Error, Status};

use super::{Boards, draw};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::{self, Job};

/// Solve a board by breadth-first search, A*, IDA* and others, and show what each cost
///
/// Each run has one thread, and stops after 2 seconds or at --time-limit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles compare -b \"7 2 4/5 0 6/8 3 1\" --goal first
  tilegap tiles generate --size 4x4 --distance 30 | tilegap tiles compare --time-limit 10s")]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
}

impl Arguments {
    pub fn run(mut self, context: &Context) -> Result<Exit, Failure> {
        let (boards, options) = self.boards.read(None, context)?;
        report::run(&Compare { options, context }, boards, context)
    }
}

struct Compare<'a> {
    options: Options,
    context: &'a Context,
}

impl Job for Compare<'_> {
    type Puzzle = Record;
    type Worker = ();
    type Answer = Trials;

    /// Runs side by side would disturb each other's times, and share the memory.
    fn weight(&self, _: &Record) -> Weight {
        Weight::Alone
    }

    fn answer(
        &self,
        (): &mut (),
        _: u64,
        record: &Record,
        _: Load,
    ) -> Result<(Trials, Exit), Error> {
        // A new solver, so that no board's figures depend on the tables of an earlier one.
        let (solver, options) =
            (Solver::with_cache(self.context.cache()), record.options(&self.options));
        let trials = solver.compare(&record.board, &options, &self.context.control)?;
        let exit = report::exit_for(trials.answer().status, false);
        Ok((trials, exit))
    }

    fn draw(&self, trials: &Trials, canvas: &mut Canvas<'_>) {
        let answer = trials.answer();
        draw::board(canvas, &answer.board, &answer.goal);
        draw::answer(canvas, answer);
        let heads = ["algorithm", "length ", "expanded", "generated", "memory", "time", ""];
        let rows = [heads.map(String::from)].into_iter().chain(trials.runs.iter().map(row));
        canvas.table(&rows.collect::<Vec<_>>(), 1);
    }
}

/// The colon after "moves" makes the line a caption, which never reads back as a board.
fn row(run: &Trial) -> [String; 7] {
    let answer = &run.answer;
    let length = match (answer.length(), answer.status) {
        (Some(1), _) => "1 move:".to_owned(),
        (Some(length), _) => format!("{length} moves:"),
        (None, Status::Unsolvable) => "no solution:".to_owned(),
        (None, _) => format!("≥ {} moves:", answer.lower_bound),
    };
    [
        run.heuristic.map_or(run.algorithm.into(), |name| format!("{}, {name}", run.algorithm)),
        length,
        HumanCount(answer.expanded).to_string(),
        HumanCount(answer.nodes).to_string(),
        DecimalBytes(run.bytes).to_string(),
        format!("{:.2} ms", 1e3 * answer.seconds),
        answer.stop.map(|stop| stop.to_string()).unwrap_or_default(),
    ]
}
