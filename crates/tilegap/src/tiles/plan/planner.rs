//! The next step, from what is known. Nothing here reads a clock, a file or a lock.

use super::cost::{Offer, Pace};
use super::portfolio;
use super::state::{Aim, PROVED_CELLS, ProofStep, State, Step, Survey};
use super::tier::has_tiers;
use crate::tiles::Metric;
use crate::tiles::fsm_pruning::Fsm;

/// Less work than this pays for nothing, not even for a look at the cache.
const SURVEY_SECONDS: f64 = 1e-3;
/// Tiers are priced again when the demand has grown by this factor.
const SURVEY_GROWTH: f64 = 1.3;
/// Only a heuristic this many times stronger is worth a second probe at one length.
const PROBE_AGAIN: f64 = 3.0;

// The shares of the search's expected time that each preparation may take.
const FSM_SHARE: f64 = 0.04;
/// Up to 16 cells, two more moves of depth past this nominal time save only 3% of the nodes.
const DEEP_FSM_SECONDS: f64 = 0.012;
const DEEP_FSM_SHARE: f64 = 0.015;
const COMPARE_TABLES_SHARE: f64 = 0.15;
const COMPARE_SEARCH_SHARE: f64 = 0.004;
const PROBE_SHARE: f64 = 0.06;
/// Pattern selection saves about half.
const SELECT_SHARE: f64 = 0.2;

// The shares of the time left that tables and an FSM may take.
const TABLES_TIME_SHARE: f64 = 1.0 / 3.0;
const FSM_TIME_SHARE: f64 = 1.0 / 8.0;

/// When each optional step starts to pay. Tests lower these to force the steps on easy boards.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// The length of the first slices of time.
    pub first_slice_seconds: f64,
    /// The least iteration that is preceded by each of these steps.
    pub compare_seconds: f64,
    pub probe_nodes: f64,
    pub select_seconds: f64,
    /// A comparison is rough, so the opposite direction must promise this share of the time or less.
    pub reverse_share: f64,
}

impl Thresholds {
    pub const DEFAULT: Self = Self {
        first_slice_seconds: 3e-3,
        compare_seconds: 0.1,
        probe_nodes: 1e6,
        select_seconds: 0.5,
        reverse_share: 0.6,
    };
}

pub fn next_step(state: &State, thresholds: &Thresholds) -> Step {
    let State { request, portfolio, proof, stop, .. } = state;
    let needs_any_solution = match request.aim {
        Aim::First => stop.is_some(),
        Aim::Beat | Aim::List(_) => false,
        Aim::Prove | Aim::Shorten => true,
    };
    // A solution as short as the bound spares the last iteration, which is most of a proof.
    let has_met_bound = (request.aim == Aim::Beat || !request.aim.is_ordered())
        && portfolio.best.is_some_and(|best| best <= proof.lower_bound);
    if needs_any_solution && !portfolio.has_constructed {
        Step::Construct
    } else if proof.has_solution || has_met_bound {
        Step::Finish
    } else if stop.is_some() {
        portfolio::after_stop(state, thresholds.first_slice_seconds).unwrap_or(Step::Finish)
    } else {
        portfolio::next_step(state, thresholds.first_slice_seconds)
            .unwrap_or_else(|| Step::Prove(proof_step(state, thresholds)))
    }
}

/// The next iteration, or the first preparation for it that pays.
fn proof_step(state: &State, thresholds: &Thresholds) -> ProofStep {
    let State { request, proof, size, .. } = state;
    if !has_tiers(*size, request.metric) {
        return ProofStep::Iterate;
    }
    let slice_left = state.portfolio.proof_ends.map_or(f64::INFINITY, |end| end - state.seconds);
    let seconds_left = state.seconds_left.min(slice_left);
    // A core does more good in another thread's build than in a search on the old tables, unless
    // its own time may run out meanwhile.
    if proof.is_loading && seconds_left.is_infinite() {
        return ProofStep::Wait;
    }

    let (pace, prepared, demand) = (proof.pace(), proof.prepared, state.demand());
    let (seconds, is_stm) =
        (proof.rates.search_seconds(pace, proof.work), request.metric == Metric::Stm);
    let is_additive = is_stm && pace.has_tables();
    let may_reverse = is_stm && !request.aim.is_ordered() && seconds >= thresholds.compare_seconds;
    let may_probe = is_additive
        && proof.may_probe
        && proof.work / pace.strength >= thresholds.probe_nodes
        && pace.strength > PROBE_AGAIN * prepared.probed_strength;
    // The default partitions of smaller boards leave selection too little to gain.
    let may_select = is_additive && size.cells() > PROVED_CELLS && !prepared.has_selected;

    let Some(survey) = &proof.survey else {
        let may_load = proof.rates.search_seconds(Pace::TABLE_FREE, demand) >= SURVEY_SECONDS
            && demand >= SURVEY_GROWTH * proof.ledger.surveyed_demand;
        let may_select = may_select && seconds >= thresholds.select_seconds;
        return match may_load || may_reverse || may_probe || may_select {
            true => ProofStep::Survey { both_directions: may_reverse },
            false => ProofStep::Iterate,
        };
    };
    let outlook = Outlook { state, survey, seconds_left };
    let seconds = seconds.min(outlook.core_seconds_left());
    if may_reverse && let Some(step) = outlook.direction(thresholds.reverse_share) {
        step
    } else if may_probe {
        // Probes come before new tables, which a solution would make needless.
        let nodes = PROBE_SHARE * outlook.iteration_seconds() / proof.rates.node_seconds(pace);
        ProofStep::Probe { nodes: nodes as u64 }
    } else if let Some(step) = outlook.load(demand) {
        step
    } else if may_select && seconds >= thresholds.select_seconds {
        ProofStep::Select { seconds: SELECT_SHARE * seconds }
    } else {
        ProofStep::Iterate
    }
}

/// A state whose tiers have been priced.
struct Outlook<'a> {
    state: &'a State,
    survey: &'a Survey,
    /// To the limit or to the end of the slice.
    seconds_left: f64,
}

impl Outlook<'_> {
    fn core_seconds_left(&self) -> f64 {
        self.seconds_left * self.survey.threads as f64
    }

    /// The least time for `work`, at `pace` or on any of the `offers`.
    fn least_seconds(&self, work: f64, pace: Pace, offers: &[Offer]) -> f64 {
        let rates = &self.state.proof.rates;
        let seconds = offers.iter().map(|&offer| rates.total_seconds(offer, work));
        seconds.fold(rates.search_seconds(pace, work), f64::min)
    }

    fn iteration_seconds(&self) -> f64 {
        let proof = &self.state.proof;
        self.least_seconds(proof.work, proof.pace(), &self.survey.offers[0])
    }

    /// Compares the directions on the strongest tier that is cheap in both, and then reverses if
    /// the iteration would end sooner, the other direction's tables included.
    fn direction(&self, reverse_share: f64) -> Option<ProofStep> {
        let (proof, [own, opposite]) = (&self.state.proof, &self.survey.offers);
        if proof.prepared.has_compared {
            let seconds =
                self.least_seconds(proof.work * proof.prepared.ratio?, Pace::TABLE_FREE, opposite);
            return (seconds < reverse_share * self.iteration_seconds())
                .then_some(ProofStep::Reverse);
        }
        let seconds = self.iteration_seconds().min(self.core_seconds_left());
        let price = |offer: &Offer| proof.rates.table_seconds(offer.price);
        let offer = own.iter().rev().find(|own| {
            let mut same = opposite.iter().filter(|other| other.tier == own.tier);
            same.any(|other| price(own) + price(other) <= COMPARE_TABLES_SHARE * seconds)
        })?;
        let nodes = COMPARE_SEARCH_SHARE * seconds / proof.rates.node_seconds(offer.pace);
        Some(ProofStep::Compare { tier: offer.tier, nodes })
    }

    /// The tier on which the `demand` would end soonest and the FSM that it pays for, unless both
    /// are in use already.
    fn load(&self, demand: f64) -> Option<ProofStep> {
        let State { proof, size, request, .. } = self.state;
        if proof.prepared.has_loaded {
            return None;
        }
        let (rates, pace) = (&proof.rates, proof.pace());
        let seconds = |offer: &Offer| rates.total_seconds(*offer, demand);
        let offers = self.survey.offers[0].iter().filter(|offer| {
            offer.pace.strength > pace.strength
                && seconds(offer) < rates.search_seconds(pace, demand)
                && rates.table_seconds(offer.price) < TABLES_TIME_SHARE * self.core_seconds_left()
        });
        let best = offers.min_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        let current = proof.tables.map(|tables| (tables.tier, tables.fsm_depth));
        let (tier, pace) = match best {
            Some(offer) => (offer.tier, offer.pace),
            None => (current?.0, pace),
        };
        let mut fsm_depth = current.map_or(0, |(_, depth)| depth);
        if request.metric == Metric::Stm {
            let search = rates.search_seconds(pace, demand) / rates.build.ratio();
            let deep_share = if size.cells() <= 16 { DEEP_FSM_SHARE } else { FSM_SHARE };
            let earned = (FSM_SHARE * search).min(DEEP_FSM_SECONDS).max(deep_share * search);
            let nominal = earned.min(FSM_TIME_SHARE * self.seconds_left / rates.build.ratio());
            fsm_depth =
                fsm_depth.max(Fsm::depth_within(*size, nominal, self.survey.free_bytes / 2));
        }
        (current != Some((tier, fsm_depth))).then_some(ProofStep::Load { tier, fsm_depth })
    }
}
