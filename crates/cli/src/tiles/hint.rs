//! `tilegap tiles hint`

use tilegap::Error;
use tilegap::batch::{Load, Weight};
use tilegap::tiles::{Hint, Notation, Options, Record, Solver};

use super::{Boards, draw};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::{self, Job};

/// List every legal move, best first, with the moves left after it
///
/// Boards of up to 16 cells get proved numbers. Larger ones get the best found in 5 seconds.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles hint -b \"1 2 3/4 0 5\"
  tilegap tiles hint boards.txt --metric mtm --moves tile --json")]
pub struct Arguments {
    #[command(flatten)]
    boards: Boards,
    /// How to write moves, as for solve [default: blank]
    #[arg(long, value_name = "blank|tile|words|number|cell")]
    moves: Option<Notation>,
    /// Go on until every number is proved, with no default time limit
    #[arg(long)]
    optimal: bool,
}

impl Arguments {
    pub fn run(mut self, context: &Context) -> Result<Exit, Failure> {
        let (boards, options) = self.boards.read(self.moves, context)?;
        let (notation, solver) =
            (self.moves.unwrap_or_default(), Solver::with_cache(context.cache()));
        let options = Options { notation, optimal: self.optimal, ..options };
        report::run(&Hints { options, solver, context }, boards, context)
    }
}

struct Hints<'a> {
    options: Options,
    solver: Solver,
    context: &'a Context,
}

impl Job for Hints<'_> {
    type Puzzle = Record;
    type Worker = ();
    type Answer = Hint;

    fn weight(&self, record: &Record) -> Weight {
        self.options.weight(record.board.size())
    }

    fn answer(
        &self,
        (): &mut (),
        _: u64,
        record: &Record,
        load: Load,
    ) -> Result<(Hint, Exit), Error> {
        let Self { options, solver, context } = self;
        solver.set_waiting(load.waiting);
        let hint = solver.hint(&record.board, &record.options(options), &context.control)?;
        let exit = report::exit_for(hint.status(), options.optimal);
        Ok((hint, exit))
    }

    /// A line that starts with "move:" is a caption, and so never reads back as a board.
    fn draw(&self, hint: &Hint, canvas: &mut Canvas<'_>) {
        let Hint { answer, options, .. } = hint;
        draw::board(canvas, &answer.board, &answer.goal);
        draw::answer(canvas, answer);
        let length = answer.length();
        let rows = options.iter().map(|option| {
            let (kind, left) = match option.distance {
                None => ("legal", String::new()),
                Some(left) if Some(left.lower_bound) >= length => ("other", format!("{left} left")),
                Some(left) if left.length < answer.lower_bound => ("best", format!("{left} left")),
                Some(left) if Some(left.length) < length => ("good", format!("{left} left")),
                Some(left) => ("open", format!("{left} left")),
            };
            [format!("{kind} move:"), hint.written(option), format!("tile {}", option.tile), left]
        });
        canvas.table(&rows.collect::<Vec<_>>(), 3);
    }
}
