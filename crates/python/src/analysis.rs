//! What `tilegap.tiles` calls for hints, reviews and comparisons.

use pyo3::prelude::*;
use tilegap::batch::Weight;
use tilegap::tiles::{Check, Hint, Notation, Options, Record, Solver, Trials};
use tilegap::{Control, Snippet};

use crate::input::{self, Named};
use crate::limits::Limits;
use crate::report::{Report, explain};
use crate::tiles::{Checker, Rules, SOLVER, in_batch};

#[pyfunction]
pub fn hint_board(
    board: &Bound<'_, PyAny>,
    notation: Named<Notation>,
    rules: Rules,
    optimal: bool,
    limits: Limits,
) -> PyResult<Report> {
    let (py, record) = (board.py(), input::board(board, &rules.0)?);
    let options =
        Options { notation: notation.0, optimal, time_limit: limits.time, ..rules.0.options() };
    let hint = |control: &Control| SOLVER.hint(&record.board, &record.options(&options), control);
    let hint = limits.run_board(py, options.weight(record.board.size()), hint)?;
    Ok(Report::new(hint.map_err(explain)?, Hint::summary))
}

fn review(check: Check, options: &Options, control: &Control) -> Report {
    Report::new(SOLVER.review(check, options, control), |review| {
        format!("{}; {}", review.check.summary(), review.summary())
    })
}

#[pyfunction]
pub fn review_board(
    board: &Bound<'_, PyAny>,
    solution: Option<String>,
    notation: Option<Named<Notation>>,
    rules: Rules,
    optimal: bool,
    limits: Limits,
) -> PyResult<Report> {
    let checker = Checker::new(&rules, notation, optimal, &limits);
    let (check, options) = (checker.replay_one(board, solution, &rules)?, &checker.options);
    let weight = options.weight(check.board.size());
    limits.run(board.py(), weight, |control| review(check, options, control))
}

#[pyfunction]
pub fn review_boards(
    boards: &Bound<'_, PyAny>,
    solutions: &Bound<'_, PyAny>,
    notation: Option<Named<Notation>>,
    rules: Rules,
    optimal: bool,
    limits: Limits,
) -> PyResult<Vec<Report>> {
    let (checker, records) =
        (Checker::new(&rules, notation, optimal, &limits), rules.boards(boards)?);
    let (solutions, options) = (input::solutions(solutions, records.len())?, &checker.options);
    let work =
        |(): &mut (), (record, moves): (Record, Option<Snippet>), load, control: &Control| {
            Ok(match checker.replay(&record, moves.as_ref()) {
                Ok(check) => in_batch(load, || review(check, options, control)),
                Err(error) => Report::of_unread(&error),
            })
        };
    let attempts = records.into_iter().zip(solutions);
    limits.map(boards.py(), attempts, |(record, _)| options.weight(record.board.size()), work)
}

#[pyfunction]
pub fn compare_board(board: &Bound<'_, PyAny>, rules: Rules, limits: Limits) -> PyResult<Report> {
    let (py, record) = (board.py(), input::board(board, &rules.0)?);
    let options = Options { time_limit: limits.time, ..rules.0.options() };
    // A new solver, so that the figures do not depend on the tables of earlier calls.
    let compare = |control: &Control| {
        Solver::new().compare(&record.board, &record.options(&options), control)
    };
    let trials = limits.run(py, Weight::Alone, compare)?.map_err(explain)?;
    Ok(Report::new(trials, |trials: &Trials| trials.answer().summary()))
}
