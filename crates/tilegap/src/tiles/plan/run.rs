//! The loop that does what the planner says.

use std::borrow::Cow;

use tilegap_search::{Control, Nodes, Outcome, Progress, Search, Stop};

use super::planner::{Thresholds, next_step};
use super::portfolio::reserve;
use super::prover::Prover;
use super::state::{Method, Portfolio, Prepared, Proof, ProofStep, Request, State, Step};
use super::store::Store;
use crate::tiles::Move;
use crate::tiles::clock::Clock;
use crate::tiles::puzzle::task::Task;
use crate::tiles::suboptimal::{self, Effort, Tally};

/// The work on one board.
pub struct Run<'a> {
    pub(super) state: State,
    pub(super) thresholds: Thresholds,
    pub(super) clock: Clock,
    task: &'a Task,
    prover: Prover<'a>,
    best: Option<Vec<Move>>,
    beam_nodes: Nodes,
    /// The caller's limits.
    outer: &'a Control,
    /// The same limits, less the time that is kept for later steps.
    control: Cow<'a, Control>,
}

impl<'a> Run<'a> {
    /// A run on a solvable `task` of at least 2×2, to which `known` is a solution.
    pub fn new(
        store: &'a Store,
        task: &'a Task,
        known: Option<Vec<Move>>,
        request: Request,
        control: &'a Control,
    ) -> Self {
        let best = known.as_deref().map(|steps| request.metric.length(steps));
        let state = State {
            request,
            size: task.size,
            manhattan: task.manhattan(),
            seconds: 0.0,
            seconds_left: f64::INFINITY,
            stop: None,
            portfolio: Portfolio { best, is_callers: best.is_some(), ..Portfolio::default() },
            proof: Proof::default(),
        };
        let (clock, mut inner) = (Clock::start(), Cow::Borrowed(control));
        if let Some(left) = control.time_left().map(|left| left.as_secs_f64()) {
            inner = Cow::Owned(clock.limited(control, left - reserve(request.aim, left)));
        }
        Self {
            state,
            thresholds: Thresholds::DEFAULT,
            clock,
            task,
            prover: Prover::new(store, task.clone(), request),
            best: known,
            beam_nodes: Nodes::default(),
            outer: control,
            control: inner,
        }
    }

    /// The best solution and bound that the limits allow.
    pub fn solve(mut self) -> Search<Move> {
        while self.advance() != Step::Finish {}
        let (lower_bound, nodes) = (self.state.proof.lower_bound, self.tally().nodes());
        let State { request, portfolio, stop, .. } = self.state;
        let has_met_bound = portfolio.best.is_some_and(|best| best <= lower_bound);
        let is_stopped = stop.is_some() && request.aim.is_ordered();
        let outcome = match self.best {
            Some(steps) if has_met_bound && !is_stopped => Outcome::Solved(steps),
            best => Outcome::Stopped { reason: stop.unwrap_or(Stop::Time), best },
        };
        Search::new(outcome, lower_bound, nodes)
    }

    /// The solutions that IDA\* finds, in order; its nodes; and any limit that cut the list short.
    pub fn list(mut self) -> (Vec<Vec<Move>>, Nodes, Option<Stop>) {
        while self.advance() != Step::Finish {}
        (self.prover.search.solutions().to_vec(), self.prover.search.cost(), self.state.stop)
    }

    /// Takes the planner's next step, and returns it.
    pub(super) fn advance(&mut self) -> Step {
        self.observe();
        let step = next_step(&self.state, &self.thresholds);
        let end = match step {
            Step::Construct => self.construct(),
            Step::Slice { number, method, seconds } => self.slice(number, method, seconds),
            Step::Prove(step) => self.prove(step),
            Step::Finish => Ok(()),
        };
        self.state.stop = self.state.stop.or(end.err());
        step
    }

    fn observe(&mut self) {
        let nodes = self.tally().nodes().generated;
        let State { seconds, seconds_left, proof, .. } = &mut self.state;
        self.prover.observe(proof);
        *seconds = self.clock.seconds(nodes);
        *seconds_left = self.clock.seconds_left(nodes, &self.control);
    }

    fn tally(&self) -> Tally {
        let Self { prover: Prover { search, .. }, beam_nodes, clock, .. } = self;
        let (lower_bound, best) = (search.lower_bound(), self.state.portfolio.best);
        Tally {
            lower_bound,
            best,
            proof_nodes: search.cost(),
            beam_nodes: *beam_nodes,
            clock: *clock,
        }
    }

    /// Keeps a solution if it is the shortest so far, or as short and `is_preferred`.
    fn offer(&mut self, steps: Vec<Move>, is_preferred: bool) {
        let (length, portfolio) =
            (self.state.request.metric.length(&steps), &mut self.state.portfolio);
        if portfolio.best.is_none_or(|best| length < best + u32::from(is_preferred)) {
            (self.best, portfolio.best, portfolio.is_callers) = (Some(steps), Some(length), false);
        }
    }

    fn construct(&mut self) -> Result<(), Stop> {
        self.state.portfolio.has_constructed = true;
        match suboptimal::construct(self.task, self.outer) {
            Ok(steps) => self.offer(steps, false),
            Err(stop) if self.best.is_none() => return Err(stop),
            Err(_) => {}
        }
        self.tally().report(self.outer);
        // A beam that the limit cuts short is finished by construction, which must have its time.
        let (tally, outer) = (self.tally(), self.outer);
        let left = self.clock.seconds_left(tally.nodes().generated, outer);
        let taken = tally.seconds() - self.state.seconds;
        self.control = Cow::Owned(match self.state.stop {
            // The beams that follow take only a moment, and must not meet the same stop.
            Some(Stop::Cancelled) => Control::new().with_threads(1),
            _ => self.clock.limited(outer, 0.99 * left - 1.5 * taken),
        });
        Ok(())
    }

    fn slice(&mut self, number: usize, method: Method, seconds: f64) -> Result<(), Stop> {
        let (mut tally, metric) = (self.tally(), self.state.request.metric);
        let State { seconds: now, portfolio, proof, .. } = &mut self.state;
        portfolio.next_slice = number + 1;
        let found = match method {
            Method::Proof => {
                portfolio.proof_seconds = seconds;
                portfolio.proof_ends = Some(*now + seconds);
                (proof.prepared, proof.survey) = (Prepared::default(), None);
                return Ok(());
            }
            Method::Beam => {
                let is_backward = portfolio.is_backward;
                (portfolio.last_beam, portfolio.is_backward) =
                    (Some(*now - portfolio.load_seconds), !is_backward);
                let task = if is_backward { &self.task.reversed() } else { self.task };
                let effort = &mut Effort::new(seconds, &mut tally, &self.control);
                let found = suboptimal::beam(task, metric, effort, self.outer)?;
                found.map(|steps| if is_backward { Move::undoing(&steps) } else { steps })
            }
            Method::Shortcuts => self.best.as_ref().map(|best| {
                let control = self.clock.limited(&self.control, seconds);
                let effort = &mut Effort::new(0.9 * seconds, &mut tally, &control);
                suboptimal::shortcut(self.task, best, metric, effort)
            }),
        };
        self.beam_nodes = tally.beam_nodes;
        if let Some(steps) = found {
            self.offer(steps, false);
            self.tally().report(self.outer);
        }
        self.control.check()
    }

    fn prove(&mut self, step: ProofStep) -> Result<(), Stop> {
        let State { request, portfolio: Portfolio { best, proof_ends, .. }, seconds, .. } =
            self.state;
        let mut control = Cow::Borrowed(&*self.control);
        if !request.aim.is_ordered() {
            // Reports include what the beams have done, and hide the weaker bounds of a comparison.
            let proved = self.state.proof.lower_bound;
            let (outer, beam_nodes) = (self.outer.clone(), self.beam_nodes.generated);
            let limited =
                self.clock.limited(&control, proof_ends.unwrap_or(f64::INFINITY) - seconds);
            control = Cow::Owned(limited.with_observer(move |mut progress| {
                if let Progress::Search { lower_bound, best: shown, nodes, .. } = &mut progress {
                    (*shown, *nodes) = (best, *nodes + beam_nodes);
                    *lower_bound = proved.max(*lower_bound);
                }
                outer.report(progress);
            }));
        }
        let end = self.prover.take(step, &mut self.state.proof, &control);
        if let Some(steps) = self.prover.search.solutions().first() {
            let is_backward = self.state.proof.is_backward;
            self.offer(if is_backward { Move::undoing(steps) } else { steps.clone() }, true);
        }
        if let ProofStep::Load { .. } | ProofStep::Wait = step {
            self.state.portfolio.load_seconds += self.tally().seconds() - seconds;
        }
        if proof_ends.is_some_and(|ends| end.is_err() || self.tally().seconds() >= ends) {
            self.state.portfolio.proof_ends = None;
            return self.control.check();
        }
        end
    }
}
