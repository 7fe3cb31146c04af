//! The part of the planner that shares time between methods. Beams lower the best length and IDA\*
//! raises the bound, until they meet.

use tilegap_search::Stop;

use super::state::{Aim, Method, Prepared, State, Step};
use super::tier::has_tiers;
use crate::tiles::heuristic::additive::GROWTH;
use crate::tiles::{Metric, suboptimal};

/// Each round of opening slices is this many times as long as the one before.
const SLICE_GROWTH: f64 = 6.0;
/// The opening slices, for IDA\* and for a beam in turn. The last would take days.
const OPENING_SLICES: usize = 24;
/// What the narrowest beam takes, for each step of Manhattan distance.
const LEAST_STEP_SECONDS: f64 = 2e-6;
/// While proving, a beam gets this share of the time spent searching: a few percent of the next
/// iteration's.
const BEAM_SHARE: f64 = 0.25;
/// With PDBs, probes find solutions better than a longer beam would.
const LONGEST_BEAM_SECONDS: f64 = 5.0;
/// Up to 16 cells, beams get this share of a time limit that IDA\* cannot meet, but no more than
/// brings them within about 1% of the optimum.
const RESERVE_SHARE: f64 = 0.6;
const MOST_RESERVE_SECONDS: f64 = 0.05;

/// The end of a limit of so many `seconds` that the proof leaves for [`after_stop`].
pub fn reserve(aim: Aim, seconds: f64) -> f64 {
    if aim == Aim::First { MOST_RESERVE_SECONDS.min(RESERVE_SHARE * seconds) } else { 0.0 }
}

/// A proof in order has no use for beams until it is stopped. Then one from each end takes the
/// [`reserve`], or a moment if the stop is a cancellation.
pub fn after_stop(state: &State, first_seconds: f64) -> Option<Step> {
    let State { request, portfolio, proof, .. } = state;
    let number = portfolio.next_slice;
    let left = if state.stop == Some(Stop::Time) { state.seconds_left } else { first_seconds };
    let seconds = if number == 0 { left / 2.0 } else { left };
    (request.aim == Aim::First && number < 2 && portfolio.best > Some(proof.lower_bound))
        .then_some(Step::Slice { number, method: Method::Beam, seconds })
}

/// The next slice, or the end of the schedule. `None` leaves the choice to the proof.
pub fn next_step(state: &State, first_seconds: f64) -> Option<Step> {
    match state.request.aim {
        _ if state.portfolio.proof_ends.is_some() => None,
        Aim::First | Aim::Beat | Aim::List(_) => None,
        Aim::Prove => while_proving(state, first_seconds),
        Aim::Shorten => Some(while_shortening(state, first_seconds).unwrap_or(Step::Finish)),
    }
}

/// After a short slice for each method, IDA\* runs without a limit, with ever longer beams between
/// its iterations.
fn while_proving(state: &State, first_seconds: f64) -> Option<Step> {
    let number = state.portfolio.next_slice;
    if number == 0 {
        return Some(Step::Slice { number, method: Method::Proof, seconds: first_seconds });
    }
    let searched = state.seconds - state.portfolio.load_seconds;
    let earned = |time: f64| first_seconds.max(BEAM_SHARE * time);
    let mut seconds = earned(searched).min(state.seconds_left);
    let is_due = state.portfolio.last_beam.is_none_or(|then| earned(searched) > 2.0 * earned(then))
        && state.proof.survey.is_none()
        && state.proof.prepared == Prepared::default();
    if has_tiers(state.size, state.request.metric) {
        seconds = seconds.min(LONGEST_BEAM_SECONDS);
    }
    (is_due && fits_beam(state, seconds)).then_some(Step::Slice {
        number,
        method: Method::Beam,
        seconds,
    })
}

/// Short slices come first, so that an easy board ends early and an interrupted one has a good
/// answer. The closing slices get most of the time.
fn while_shortening(state: &State, first_seconds: f64) -> Option<Step> {
    let left = state.seconds_left.min(u32::MAX.into());
    let opening = (0..OPENING_SLICES).map(|number| {
        let seconds = first_seconds * SLICE_GROWTH.powi(number as i32 / 2);
        let has_time = 2.0 * seconds < left;
        match number {
            0 => (Method::Proof, seconds, true),
            _ if number % 2 == 0 => {
                let is_useful = number == 2 || is_proof_in_reach(state, left);
                (Method::Proof, seconds.min(left / 8.0), has_time && is_useful)
            }
            _ => (
                Method::Beam,
                seconds,
                2.0 * SLICE_GROWTH * seconds < left && fits_beam(state, seconds),
            ),
        }
    });
    let closing = [
        (Method::Proof, left / 4.0, has_tiers(state.size, state.request.metric)),
        (Method::Proof, left / 2.0, is_proof_in_reach(state, left)),
        (Method::Shortcuts, left / 3.0, state.portfolio.is_callers),
        // The better of one beam from each end beats one that is twice as wide.
        (Method::Beam, left / 2.0, suboptimal::fits_one_beam(state.size)),
        (Method::Beam, left, true),
        (Method::Shortcuts, left, true),
        (Method::Proof, left, true),
    ];
    let mut slices = opening.chain(closing).enumerate().skip(state.portfolio.next_slice);
    slices.find_map(|(number, (method, seconds, is_wanted))| {
        is_wanted.then_some(Step::Slice { number, method, seconds })
    })
}

fn fits_beam(state: &State, seconds: f64) -> bool {
    seconds >= LEAST_STEP_SECONDS * f64::from(state.manhattan)
}

/// Whether the seconds `left` may close the gap, given the slice that proved the bound so far.
/// Where stronger tables exist, they are taken to gain two more iterations.
fn is_proof_in_reach(state: &State, left: f64) -> bool {
    let State { portfolio, proof, request, .. } = state;
    let gap = portfolio.best.unwrap_or(u32::MAX) - proof.lower_bound;
    let stride = if request.metric == Metric::Stm { 2 } else { 1 };
    let tables = if has_tiers(state.size, request.metric) { 2.0 } else { 0.0 };
    f64::from(gap / stride) <= (left / portfolio.proof_seconds).log(GROWTH) + 1.0 + tables
}
