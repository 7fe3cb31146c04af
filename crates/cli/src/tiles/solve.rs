//! `tilegap tiles solve`

use tilegap::batch::{Load, Weight};
use tilegap::tiles::{Answer, Notation, Options, Record, Solver};
use tilegap::{Error, Status};

use super::{Boards, draw};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::{self, Job};
use crate::svg::Svg;

/// Find a shortest solution to each board
///
/// Boards of up to 16 cells are solved to proof. Larger ones get the best solution found in 5 seconds.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles solve -b \"2 3 4/1 5 x/7 6 8\" --steps --svg solution.svg
  tilegap tiles solve -b \"4 1 2 5 0 3\" --size 3x2 --moves tile
  tilegap tiles solve boards.txt --goal first --skip-columns 1 --json
  tilegap tiles solve --size 4x4 --scramble \"R3 D2 L U\" --moves number
  tilegap tiles solve hard.txt --optimal --time-limit 10m")]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// Write udlr for the blank, R3D for the tiles, "up left", "6 7 11" or 2,3L [default: blank]
    #[arg(long, value_name = "blank|tile|words|number|cell")]
    moves: Option<Notation>,
    /// Go on until the solution is proved shortest, with no default time limit
    #[arg(long)]
    optimal: bool,
    /// Go on from the bound that an earlier, stopped run proved
    #[arg(long, value_name = "N")]
    lower_bound: Option<u32>,
    /// List every shortest solution
    #[arg(long)]
    all: bool,
    /// The most solutions that --all lists
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "all")]
    max_solutions: usize,
    /// Draw each position on the way
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    svg: Svg,
}

impl Arguments {
    pub fn run(mut self, context: &Context) -> Result<Exit, Failure> {
        let (mut boards, options) = self.boards.read(self.moves, context)?;
        self.svg.check(&mut boards)?;
        let options = Options {
            notation: self.moves.unwrap_or_default(),
            optimal: self.optimal || self.all,
            lower_bound: self.lower_bound,
            all: self.all.then_some(self.max_solutions),
            ..options
        };
        let solver = Solver::with_cache(context.cache());
        report::run(
            &Solve { options, solver, steps: self.steps, svg: self.svg, context },
            boards,
            context,
        )
    }
}

struct Solve<'a> {
    options: Options,
    solver: Solver,
    steps: bool,
    svg: Svg,
    context: &'a Context,
}

impl Job for Solve<'_> {
    type Puzzle = Record;
    type Worker = ();
    type Answer = Answer;

    fn weight(&self, record: &Record) -> Weight {
        record.options(&self.options).weight(record.board.size())
    }

    fn answer(
        &self,
        (): &mut (),
        index: u64,
        record: &Record,
        load: Load,
    ) -> Result<(Answer, Exit), Error> {
        self.solver.set_waiting(load.waiting);
        let answer = self.solver.solve(
            &record.board,
            &record.options(&self.options),
            &self.context.control,
        )?;
        let is_list_cut_short = answer.status == Status::Optimal && answer.stop.is_some();
        let exit = if is_list_cut_short {
            Exit::Limit
        } else {
            report::exit_for(answer.status, self.options.optimal)
        };
        let drawn = self.svg.write(index, || answer.svg(), self.context);
        Ok((answer, exit.max(drawn)))
    }

    fn draw(&self, answer: &Answer, canvas: &mut Canvas<'_>) {
        draw::board(canvas, &answer.board, &answer.goal);
        draw::answer(canvas, answer);
        if answer.status == Status::Solved && self.options.optimal {
            canvas.line(format_args!(
                "to go on with the proof, pass --lower-bound {}",
                answer.lower_bound
            ));
        }
        if let Some(steps) = answer.steps.as_deref().filter(|_| self.steps) {
            draw::steps(canvas, &answer.board, &answer.goal, steps, answer.metric, answer.notation);
        }
    }
}
