//! What `tilegap.gaps` calls.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use pyo3::prelude::*;
use tilegap::batch::{Load, Weight};
use tilegap::gaps::{self, Answer, Deal, Dealer, Odds, Options, Record, Rules, Solver, Survey};
use tilegap::{Control, Snippet, Verdict};

use crate::input::{self, Named, Natural};
use crate::limits::Limits;
use crate::report::{Report, explain, stopped};

type Object<'py> = Bound<'py, PyAny>;
/// Won, lost and unknown.
type Counts = (u64, u64, u64);

thread_local! {
    /// Light deals run on the caller's thread, and reuse its solver's memory.
    static SOLVER: RefCell<Solver> = RefCell::default();
}

/// `(rules, ranks, seed, skip, count)`
pub struct Sample {
    dealer: Dealer,
    numbers: Range<u64>,
}

impl FromPyObject<'_, '_> for Sample {
    type Error = PyErr;

    fn extract(sample: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (Named(rules), ranks, Natural(seed), Natural(skip), Natural(count)) =
            sample.extract()?;
        let ranks =
            Option::map_or(ranks, Rules::usual_ranks(rules), |Natural(ranks)| ranks as usize);
        let dealer = Dealer::new(rules, ranks, seed).map_err(explain)?;
        Ok(Self { dealer, numbers: Dealer::numbers(skip, count).map_err(explain)? })
    }
}

fn solve(
    py: Python<'_>,
    deal: &Deal,
    (optimal, best): (bool, bool),
    limits: &Limits,
) -> PyResult<Answer> {
    let options = Options { optimal, best, time_limit: limits.time };
    limits.run(py, deal.weight(), |control| {
        SOLVER.with_borrow_mut(|solver| solver.solve(deal, &options, control))
    })
}

fn read(deals: &Object<'_>, rules: Option<Named<Rules>>) -> PyResult<Vec<Record>> {
    let rules = rules.map(|rules| rules.0);
    input::many(deals, |text| gaps::read(text, rules), |deal| input::deal(deal, rules))
}

#[pyfunction]
pub fn solve_deal(
    deal: &Object<'_>,
    rules: Option<Named<Rules>>,
    wishes: (bool, bool),
    limits: Limits,
) -> PyResult<Report> {
    let answer =
        solve(deal.py(), &input::deal(deal, rules.map(|rules| rules.0))?.deal, wishes, &limits)?;
    Ok(Report::new(answer, Answer::summary))
}

#[pyfunction]
pub fn solve_deals(
    deals: &Object<'_>,
    rules: Option<Named<Rules>>,
    wishes: (bool, bool),
    limits: Limits,
) -> PyResult<Vec<Report>> {
    let (py, deals) = (deals.py(), read(deals, rules)?);
    let options = Options { optimal: wishes.0, best: wishes.1, time_limit: limits.time };
    let solve =
        |solver: &mut Solver, Record { deal, .. }: Record, load: Load, control: &Control| {
            Ok(Report::new(solver.solve(&deal, &options, &load.share(control)), Answer::summary))
        };
    limits.map(py, deals.into_iter(), |record| record.deal.weight(), solve)
}

/// The report of `check`, compared with the shortest win if there are `options` to find it with.
fn report(
    check: gaps::Check,
    options: Option<&Options>,
    solver: &mut Solver,
    control: &Control,
) -> Report {
    let options = options.filter(|_| check.verdict == Verdict::Valid);
    let comparison =
        options.map(|options| solver.solve(&check.deal, options, control).compare(check.length()));
    let summary = check.summary();
    Report::of_check(check, summary, comparison)
}

fn proof(optimal: bool, limits: &Limits) -> Option<Options> {
    optimal.then_some(Options { optimal, best: false, time_limit: limits.time })
}

#[pyfunction]
pub fn check_deal(
    deal: &Object<'_>,
    solution: Option<String>,
    rules: Option<Named<Rules>>,
    optimal: bool,
    limits: Limits,
) -> PyResult<Report> {
    let (py, record) = (deal.py(), input::deal(deal, rules.map(|rules| rules.0))?);
    let check = record.check(solution.map(Snippet::from).as_ref()).map_err(explain)?;
    let (options, weight) =
        (proof(optimal, &limits), if optimal { Weight::Heavy } else { Weight::Light });
    limits.run(py, weight, |control| {
        SOLVER.with_borrow_mut(|solver| report(check, options.as_ref(), solver, control))
    })
}

#[pyfunction]
pub fn check_deals(
    deals: &Object<'_>,
    solutions: &Object<'_>,
    rules: Option<Named<Rules>>,
    optimal: bool,
    limits: Limits,
) -> PyResult<Vec<Report>> {
    let records = read(deals, rules)?;
    let solutions = input::solutions(solutions, records.len())?;
    let (options, weight) =
        (proof(optimal, &limits), if optimal { Weight::Heavy } else { Weight::Light });
    let check = |solver: &mut Solver,
                 (record, solution): (Record, Option<Snippet>),
                 load: Load,
                 control: &Control| {
        Ok(match record.check(solution.as_ref()) {
            Ok(check) => report(check, options.as_ref(), solver, &load.share(control)),
            Err(error) => Report::of_unread(&error),
        })
    };
    limits.map(deals.py(), records.into_iter().zip(solutions), |_| weight, check)
}

#[pyfunction]
pub fn review_deal(
    deal: &Object<'_>,
    solution: Option<String>,
    rules: Option<Named<Rules>>,
    limits: Limits,
) -> PyResult<Report> {
    let record = input::deal(deal, rules.map(|rules| rules.0))?;
    let check = record.check(solution.map(Snippet::from).as_ref()).map_err(explain)?;
    let review = limits.run(deal.py(), record.deal.weight(), |control| {
        SOLVER.with_borrow_mut(|solver| solver.review(check, limits.time, control))
    })?;
    Ok(Report::new(review, gaps::Review::summary))
}

#[pyfunction]
pub fn generate_deals(
    py: Python<'_>,
    sample: Sample,
    winnable: bool,
    limits: Limits,
) -> PyResult<Vec<String>> {
    let Sample { dealer, numbers } = sample;
    let weight = if winnable { dealer.deal(0).weight() } else { Weight::Light };
    let deal = |solver: &mut Solver, number, load: Load, control: &Control| {
        if !winnable {
            return Ok(dealer.deal(number).to_string());
        }
        let control =
            load.share(control).into_owned().with_time_limit(limits.time.unwrap_or(Duration::MAX));
        let deal = dealer.winnable(number, solver, &control);
        Ok(deal.map_err(|stop| stopped(stop, "found no winnable deal"))?.to_string())
    };
    limits.map(py, numbers, |_| weight, deal)
}

#[pyfunction]
pub fn count_odds(py: Python<'_>, sample: Sample, limits: Limits) -> PyResult<Counts> {
    let count = |control: &Control| sample.dealer.odds(sample.numbers, limits.time, control);
    let Odds { won, lost, unknown } = limits.run(py, Weight::Heavy, count)?;
    Ok((won, lost, unknown))
}

/// The report of `sample`, whose parts gave these counts.
#[pyfunction]
pub fn report_odds(sample: Sample, parts: Vec<Counts>) -> Report {
    let odds = parts.into_iter().map(|(won, lost, unknown)| Odds { won, lost, unknown }).sum();
    let survey = Survey { dealer: sample.dealer, skip: sample.numbers.start, odds };
    Report::new(survey, |survey| survey.odds.to_string())
}
