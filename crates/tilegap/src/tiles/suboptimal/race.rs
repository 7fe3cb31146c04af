//! Beams lower the best length and the exact search raises the bound, until they meet.

use std::time::Duration;

use tilegap_search::{Control, Outcome, Progress, Search, Stop};
use web_time::Instant;

use super::effort::{Effort, News};
use super::pass::pass;
use super::shortcuts::shortcut;
use super::{construction, first_solution, learned};
use crate::tiles::plan::{Exact, Proof, Request};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};

/// The time for the first turn. Each is [`GROWTH`] times as long as the one before.
const FIRST_TURN: Duration = Duration::from_millis(3);
const GROWTH: u32 = 6;
/// What a pass takes at the least width, for each step of Manhattan distance.
const LEAST_STEP_TIME: Duration = Duration::from_micros(2);
/// While proving, a beam gets this share of the time so far: a few percent of the next iteration's.
const PROOF_SHARE: f64 = 0.25;
/// Where there are tables, the exact search finds solutions better than a longer pass would.
const LONGEST_PROOF_PASS: Duration = Duration::from_secs(5);
/// About how many times as long as the last an iteration takes.
const ITERATION_GROWTH: u32 = 5;

/// One board's best solution and bound so far.
pub struct Race<'a> {
    task: &'a Task,
    metric: Metric,
    exact: &'a Exact,
    proof: Proof,
    best: Vec<Move>,
    /// Whether `best` is the solution that the caller brought.
    is_callers: bool,
    news: News,
    /// The caller's limits.
    outer: &'a Control,
    /// Those, less the time to finish a solution and to write it.
    control: Control,
    /// A turn that is shorter than this cannot finish a pass.
    least_pass: Duration,
    /// Whether the next pass goes from the goal to the start.
    is_backward: bool,
}

impl<'a> Race<'a> {
    /// Runs `schedule` on a solvable `task` of at least 2×2, to which `known` is a solution.
    pub fn run(
        task: &'a Task,
        known: Option<Vec<Move>>,
        request: Request,
        exact: &'a Exact,
        outer: &'a Control,
        schedule: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Search<Move> {
        let started = Instant::now();
        let lower_bound = Exact::lower_bound(task, request.metric).max(request.lower_bound);
        let length = |steps: &[Move]| request.metric.length(steps);
        let (best, is_callers) = match (first_solution(task, outer), known) {
            (Ok(own), Some(known)) if length(&own) < length(&known) => (own, false),
            (_, Some(known)) => (known, true),
            (Ok(own), None) => (own, false),
            (Err(reason), None) => {
                let outcome = Outcome::Stopped { reason, best: None };
                return Search { outcome, lower_bound, nodes: 0 };
            }
        };
        let control = match outer.time_left() {
            Some(left) => {
                let reserve = started.elapsed().mul_f64(1.5) + left / 100;
                outer.clone().with_time_limit(left.saturating_sub(reserve))
            }
            None => outer.clone(),
        };
        let news = News { lower_bound, best: Some(length(&best)), nodes: 0 };
        news.report(outer);
        let least_pass = LEAST_STEP_TIME * task.manhattan();
        let mut race = Self {
            task,
            metric: request.metric,
            exact,
            proof: Proof::new(request),
            best,
            is_callers,
            news,
            outer,
            control,
            least_pass,
            is_backward: false,
        };
        let end = schedule(&mut race);
        let outcome = match race.gap() {
            0 => Outcome::Solved(race.best),
            _ => {
                Outcome::Stopped { reason: end.err().unwrap_or(Stop::Time), best: Some(race.best) }
            }
        };
        Search { outcome, lower_bound: race.news.lower_bound, nodes: race.news.nodes }
    }

    /// The shortest solution that the time limit allows. Short turns come first, so that an easy
    /// board ends early and an interrupted one has a good answer; the last pass gets most of the time.
    pub fn shorten(&mut self) -> Result<(), Stop> {
        let mut turn = FIRST_TURN;
        self.prove_for(turn)?;
        let mut proof_time = turn;
        while turn.saturating_mul(2 * GROWTH) < self.time_left() && self.gap() > 0 {
            self.improve(turn)?;
            turn *= GROWTH;
            if turn <= FIRST_TURN * GROWTH || self.is_proof_in_reach(proof_time) {
                proof_time = turn.min(self.time_left() / 8);
                self.prove_for(proof_time)?;
            }
        }
        if self.has_tables() {
            proof_time = self.time_left() / 4;
            self.prove_for(proof_time)?;
        }
        if self.is_proof_in_reach(proof_time) {
            self.prove_for(self.time_left() / 2)?;
        }
        if self.is_callers {
            self.polish(self.time_left() / 3)?;
        }
        self.least_pass = Duration::ZERO;
        if learned::fits(self.task.size) {
            // The better of one beam from each end beats one that is twice as wide.
            self.improve(self.time_left() / 2)?;
        }
        self.improve(self.time_left())?;
        self.polish(self.time_left())?;
        self.prove_for(self.time_left())
    }

    /// A proof, however long it takes. Most of one is its last iteration, which is not needed
    /// once a beam has found a shortest solution.
    pub fn prove(&mut self) -> Result<(), Stop> {
        self.prove_for(FIRST_TURN)?;
        let (started, mut turn) = (Instant::now(), FIRST_TURN);
        self.improve(turn)?;
        while self.gap() > 0 {
            let earned = started.elapsed().mul_f64(PROOF_SHARE);
            if earned > 2 * turn {
                turn = earned;
                let longest = if self.has_tables() { LONGEST_PROOF_PASS } else { turn };
                self.improve(turn.min(longest).min(self.time_left()))?;
            }
            self.raise_bound(self.news.lower_bound + 1, &self.control.clone())?;
        }
        Ok(())
    }

    fn length(&self) -> u32 {
        self.news.best.unwrap_or(u32::MAX)
    }

    fn gap(&self) -> u32 {
        self.length().saturating_sub(self.news.lower_bound)
    }

    fn time_left(&self) -> Duration {
        self.control.time_left().unwrap_or(Duration::from_secs(u32::MAX.into()))
    }

    /// Whether the time left may close the gap, when `spent` gave the bound so far. Stronger
    /// tables are worth two iterations.
    fn is_proof_in_reach(&self, spent: Duration) -> bool {
        let stride = if self.metric == Metric::Stm { 2 } else { 1 };
        let tables = if self.has_tables() { 2.0 } else { 0.0 };
        let iterations =
            self.time_left().div_duration_f64(spent).log(ITERATION_GROWTH.into()) + 1.0 + tables;
        f64::from(self.gap() / stride) <= iterations
    }

    fn has_tables(&self) -> bool {
        Exact::has_tables(self.task, self.metric)
    }

    fn offer(&mut self, steps: Vec<Move>) {
        let length = self.metric.length(&steps);
        if length < self.length() {
            (self.best, self.news.best, self.is_callers) = (steps, Some(length), false);
            self.news.report(self.outer);
        }
    }

    /// Makes a pass in about this much `time`, from the other end than the last.
    fn improve(&mut self, time: Duration) -> Result<(), Stop> {
        if self.gap() > 0 && time >= self.least_pass {
            let known = self.length();
            let mut effort = Effort::new(time, &mut self.news, &self.control);
            let task = if self.is_backward { &self.task.reversed() } else { self.task };
            let field = pass(task, self.metric, known, &mut effort);
            if !field.steps.is_empty() {
                let steps = construction::finish(field, self.outer)?;
                self.offer(if self.is_backward { Move::undoing(&steps) } else { steps });
            }
            self.is_backward = !self.is_backward;
        }
        self.control.check()
    }

    fn polish(&mut self, time: Duration) -> Result<(), Stop> {
        if self.gap() > 0 {
            let control = self.control.clone().with_time_limit(time);
            let mut effort = Effort::new(time.mul_f64(0.9), &mut self.news, &control);
            let steps = shortcut(self.task, &self.best, self.metric, &mut effort);
            self.offer(steps);
        }
        self.control.check()
    }

    /// Gives the exact search this much `time`, which is no failure to use up.
    fn prove_for(&mut self, time: Duration) -> Result<(), Stop> {
        let _ = self.raise_bound(self.length(), &self.control.clone().with_time_limit(time));
        self.control.check()
    }

    /// Rules out every solution that is shorter than `wanted`, or finds the shortest.
    fn raise_bound(&mut self, wanted: u32, control: &Control) -> Result<(), Stop> {
        if self.gap() == 0 {
            return Ok(());
        }
        let (News { lower_bound: known, best, nodes }, outer) = (self.news, self.outer.clone());
        let other_nodes = nodes - self.proof.nodes();
        let control = control.clone().with_observer(move |progress| {
            outer.report(match progress {
                Progress::Search { lower_bound, nodes, iteration_done, .. } => {
                    let (lower_bound, nodes) = (lower_bound.max(known), other_nodes + nodes);
                    Progress::Search { lower_bound, best, nodes, iteration_done }
                }
                job => job,
            });
        });
        let end = self.exact.raise(self.task, &mut self.proof, wanted, &control);
        self.news.nodes = other_nodes + self.proof.nodes();
        self.news.lower_bound = known.max(self.proof.lower_bound());
        if let Some(steps) = self.proof.solution() {
            self.offer(steps);
        }
        end
    }
}
