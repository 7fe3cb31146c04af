//! What a caller asks of the solver.

use std::borrow::Cow;
use std::time::Duration;

use tilegap_search::Control;

use super::plan::{Aim, PROVED_CELLS};
use super::{Goal, Metric, Notation, Size, distance_table};
use crate::batch::Weight;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// How to solve a board. The default proves boards of up to 16 cells in single-tile moves, and
/// gives larger ones five seconds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The arrangement to reach.
    pub goal: Goal,
    /// What counts as one move.
    pub metric: Metric,
    /// How moves are written.
    pub notation: Notation,
    /// Go on until the solution is proved shortest, with no default time limit.
    pub optimal: bool,
    /// The time for each board.
    pub time_limit: Option<Duration>,
    /// A bound that an earlier run proved. It is trusted, and the answer says so.
    pub lower_bound: Option<u32>,
    /// List every shortest solution, up to this many. Implies `optimal`.
    pub all: Option<usize>,
}

impl Options {
    /// What the search of a board of `size` is for, and `control` with the time for it.
    pub(super) fn aim<'a>(&self, size: Size, control: &'a Control) -> (Aim, Cow<'a, Control>) {
        let aim = if size.cells() <= PROVED_CELLS {
            Aim::First
        } else if self.optimal || self.all.is_some() {
            Aim::Prove
        } else {
            Aim::Shorten
        };
        match self.time_limit.or((aim == Aim::Shorten).then_some(DEFAULT_TIME_LIMIT)) {
            Some(limit) => (aim, Cow::Owned(control.clone().with_time_limit(limit))),
            None => (aim, Cow::Borrowed(control)),
        }
    }

    /// The work of solving a board of `size` in this way, for a [`batch`](crate::batch).
    #[doc(hidden)]
    pub fn weight(&self, size: Size) -> Weight {
        match size {
            size if size.cells() > PROVED_CELLS => Weight::Alone,
            size if size.cells() <= distance_table::MAX_CELLS && self.all.is_none() => {
                Weight::Light
            }
            _ => Weight::Heavy,
        }
    }
}
