//! What `tilegap.tiles` calls.

use std::sync::LazyLock;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tilegap::batch::{Load, Weight};
use tilegap::tiles::{
    self, Answer, Board, Goal, Layout, Metric, Notation, Options, Record, Size, Solver,
};
use tilegap::{Control, Error, Snippet, Verdict};

use crate::input::{self, Named, Natural};
use crate::limits::Limits;
use crate::report::{Report, explain, keyword, refuse};

type Object<'py> = Bound<'py, PyAny>;
type Rows = Vec<Vec<u16>>;

/// One for the process, so that a table is built or loaded once.
pub static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// `(size, goal, metric, layout)`; the last is a dict of the rarer options for reading.
pub struct Rules(pub Layout);

impl<'py> FromPyObject<'_, 'py> for Rules {
    type Error = PyErr;

    fn extract(rules: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (size, goal, metric, rarer): (
            Object<'py>,
            Object<'py>,
            Option<Named<Metric>>,
            Bound<'py, PyDict>,
        ) = rules.extract()?;
        let size = input::size(&size)?;
        let (goal, metric) = (input::goal(&goal, size)?, metric.map(|metric| metric.0));
        let mut layout = Layout { goal, metric, ..Layout::of_size(size) };
        for (name, value) in rarer {
            match name.extract()? {
                "pairs" => layout.pairs = value.is_truthy()?,
                "skip_columns" => layout.skip_columns = value.extract::<Natural>()?.0 as usize,
                "skip_last" => layout.skip_last = value.extract::<Natural>()?.0 as usize,
                name => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument '{name}'"
                    )));
                }
            }
        }
        Ok(Self(layout))
    }
}

impl Rules {
    /// The solved board, which is 4×4 if nothing says otherwise.
    pub fn goal(&self) -> PyResult<Board> {
        let size = self.0.shape().map_or_else(|| Size::new(4, 4), Ok);
        size.and_then(|size| self.0.options().goal.board(size)).map_err(explain)
    }

    pub fn boards(&self, boards: &Object<'_>) -> PyResult<Vec<Record>> {
        let single = Layout { pairs: false, ..self.0.clone() };
        let all = input::many(
            boards,
            |text| tiles::read(text, self.0.clone()),
            |board| input::board(board, &single),
        )?;
        if !self.0.pairs || boards.is_instance_of::<PyString>() {
            return Ok(all);
        }
        let text: String = all.iter().map(|record| format!("{}\n", record.board)).collect();
        let pairs = Layout { skip_columns: 0, skip_last: 0, ..self.0.clone() };
        tiles::read(text.as_bytes(), pairs).map(|record| record.map_err(explain)).collect()
    }
}

/// `(moves, optimal, lower_bound, max_solutions)`; the last is `None` unless all are wanted.
type Wishes = (Named<Notation>, bool, Option<Natural>, Option<Natural>);

fn options(
    rules: &Rules,
    (notation, optimal, lower_bound, all): Wishes,
    limits: &Limits,
) -> Options {
    Options {
        notation: notation.0,
        optimal,
        time_limit: limits.time,
        lower_bound: lower_bound.map(Natural::moves),
        all: all.map(|most| most.moves() as usize),
        ..rules.0.options()
    }
}

/// Does the `work` on one board of a batch, whose other boards help to pay for tables.
pub fn in_batch<T>(load: Load, work: impl FnOnce() -> T) -> T {
    SOLVER.set_waiting(load.waiting);
    let result = work();
    SOLVER.set_waiting(0);
    result
}

#[pyfunction]
pub fn solve_board(
    board: &Object<'_>,
    rules: Rules,
    wishes: Wishes,
    limits: Limits,
) -> PyResult<Report> {
    let (py, record) = (board.py(), input::board(board, &rules.0)?);
    let options = options(&rules, wishes, &limits);
    let (options, board) = (record.options(&options), record.board);
    let solve = |control: &Control| SOLVER.solve(&board, &options, control);
    let answer = limits.run_board(py, options.weight(board.size()), solve);
    Ok(Report::new(answer?.map_err(explain)?, Answer::summary))
}

#[pyfunction]
pub fn solve_boards(
    boards: &Object<'_>,
    rules: Rules,
    wishes: Wishes,
    limits: Limits,
) -> PyResult<Vec<Report>> {
    let (py, boards) = (boards.py(), rules.boards(boards)?);
    let options = options(&rules, wishes, &limits);
    let solve = |(): &mut (), record: Record, load, control: &Control| {
        let solve = || SOLVER.solve(&record.board, &record.options(&options), control);
        Ok(Report::new(in_batch(load, solve).map_err(explain)?, Answer::summary))
    };
    limits.map(py, boards.into_iter(), |record| options.weight(record.board.size()), solve)
}

/// Each board as a record that reads back with no options, for another process.
#[pyfunction]
pub fn read_boards(boards: &Object<'_>, rules: Rules) -> PyResult<Vec<String>> {
    let options = rules.0.options();
    let write = |record: &Record| {
        let (board, options) = (&record.board, record.options(&options));
        let (goal, metric) =
            (options.goal.board(board.size()).map_err(explain)?, options.metric.name());
        Ok(format!(r#"{{"board":"{board}","goal":"{goal}","metric":"{metric}"}}"#))
    };
    rules.boards(boards)?.iter().map(write).collect()
}

#[pyfunction]
pub fn scramble(moves: &str, notation: Option<Named<Notation>>, rules: Rules) -> PyResult<String> {
    let board = tiles::scramble(&rules.goal()?, moves, notation.map(|notation| notation.0));
    Ok(board.map_err(explain)?.to_string())
}

fn rows(board: &Board) -> Rows {
    board.rows().map(<[u16]>::to_vec).collect()
}

/// The board before each step of `moves`, and after the last.
#[pyfunction]
pub fn positions(
    board: &Object<'_>,
    rules: Rules,
    moves: &str,
    notation: Named<Notation>,
) -> PyResult<Vec<Rows>> {
    let mut board = input::board(board, &rules.0)?.board;
    let mut positions = vec![rows(&board)];
    let steps = notation.0.read(&board, moves).map_err(explain)?;
    for slide in steps.chunk_by(|a, b| rules.0.metric == Some(Metric::Mtm) && a == b) {
        board.play(slide);
        positions.push(rows(&board));
    }
    Ok(positions)
}

/// Replays solutions, and solves their boards.
pub struct Checker {
    pub options: Options,
    notation: Option<Notation>,
}

impl Checker {
    pub fn new(
        rules: &Rules,
        notation: Option<Named<Notation>>,
        optimal: bool,
        limits: &Limits,
    ) -> Self {
        let options = Options { optimal, time_limit: limits.time, ..rules.0.options() };
        Self { options, notation: notation.map(|notation| notation.0) }
    }

    pub fn replay(
        &self,
        record: &Record,
        solution: Option<&Snippet>,
    ) -> Result<tiles::Check, Error> {
        Ok(record.check(solution, self.notation, &self.options)?.advised(keyword))
    }

    pub fn replay_one(
        &self,
        board: &Object<'_>,
        solution: Option<String>,
        rules: &Rules,
    ) -> PyResult<tiles::Check> {
        let record = input::board(board, &rules.0)?;
        self.replay(&record, solution.map(Snippet::from).as_ref()).map_err(explain)
    }

    fn shorten(&self, check: &tiles::Check, control: &Control) -> PyResult<Answer> {
        let (goal, metric) = (Goal::Board(check.goal.clone()), check.metric);
        let notation = self.notation.unwrap_or(check.notation);
        let options = Options { goal, metric, notation, ..self.options.clone() };
        SOLVER.shorten(&check.board, &check.steps, &options, control).map_err(explain)
    }

    fn report(&self, check: tiles::Check, control: &Control) -> PyResult<Report> {
        let is_wanted = self.options.optimal && check.verdict == Verdict::Valid;
        let answer = is_wanted.then(|| self.shorten(&check, control)).transpose()?;
        let (comparison, summary) =
            (answer.map(|answer| answer.compare(check.length())), check.summary());
        Ok(Report::of_check(check, summary, comparison))
    }

    fn weight(&self, board: &Board) -> Weight {
        if self.options.optimal { self.options.weight(board.size()) } else { Weight::Light }
    }
}

#[pyfunction]
pub fn check_board(
    board: &Object<'_>,
    solution: Option<String>,
    notation: Option<Named<Notation>>,
    rules: Rules,
    optimal: bool,
    limits: Limits,
) -> PyResult<Report> {
    let checker = Checker::new(&rules, notation, optimal, &limits);
    let check = checker.replay_one(board, solution, &rules)?;
    limits
        .run(board.py(), checker.weight(&check.board), |control| checker.report(check, control))?
}

#[pyfunction]
pub fn check_boards(
    boards: &Object<'_>,
    solutions: &Object<'_>,
    notation: Option<Named<Notation>>,
    rules: Rules,
    optimal: bool,
    limits: Limits,
) -> PyResult<Vec<Report>> {
    let (checker, records) =
        (Checker::new(&rules, notation, optimal, &limits), rules.boards(boards)?);
    let solutions = input::solutions(solutions, records.len())?;
    let check =
        |(): &mut (), (record, solution): (Record, Option<Snippet>), _, control: &Control| {
            match checker.replay(&record, solution.as_ref()) {
                Ok(check) => checker.report(check, control),
                Err(error) => Ok(Report::of_unread(&error)),
            }
        };
    limits.map(
        boards.py(),
        records.into_iter().zip(solutions),
        |(record, _)| checker.weight(&record.board),
        check,
    )
}

#[pyfunction]
pub fn shorten(
    board: &Object<'_>,
    solution: Option<String>,
    notation: Option<Named<Notation>>,
    rules: Rules,
    limits: Limits,
) -> PyResult<Report> {
    let checker = Checker::new(&rules, notation, false, &limits);
    let check = checker.replay_one(board, solution, &rules)?;
    if check.verdict != Verdict::Valid {
        return Err(refuse(check.summary()));
    }
    let weight = checker.options.weight(check.board.size());
    let answer = limits.run(board.py(), weight, |control| checker.shorten(&check, control))??;
    Ok(Report::new(answer, Answer::summary))
}

#[pyfunction]
pub fn census(py: Python<'_>, rules: Rules, limits: Limits) -> PyResult<Report> {
    let (goal, time) = (rules.goal()?, limits.time.unwrap_or(Duration::MAX));
    let count = |control: &Control| {
        tiles::census(&goal, rules.0.options().metric, &control.clone().with_time_limit(time))
    };
    let census = limits.run(py, Weight::Heavy, count)?.map_err(explain)?;
    Ok(Report::new(census, |census| {
        let stop = census.stop.map(|stop| format!(" (incomplete: {stop})")).unwrap_or_default();
        format!("{} positions within {} moves{stop}", census.total(), census.counts.len() - 1)
    }))
}
