//! Sends each deal to the searches that suit it.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use tilegap_search::{Control, Stop};
use web_time::Instant;

use super::search::{self, Memory, SMALL};
use super::{Answer, Deal};
use crate::batch::Weight;

/// How to solve a deal. The default finds the fewest moves up to 7 ranks, and gives larger deals a
/// minute to find any win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Go on until the win is proved shortest, with no default time limit.
    pub optimal: bool,
    /// For a deal that is not won, find the line that puts the most cards in their final runs.
    pub best: bool,
    /// The time for each deal.
    pub time_limit: Option<Duration>,
}

/// Solves deals. It reuses its memory from one deal to the next, so keep one for each thread.
#[derive(Default)]
pub struct Solver {
    memory: Memory,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    pub(super) const TIME_LIMIT: Duration = Duration::from_secs(60);

    /// A solver that has not yet taken any memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Solves `deal`. Every line in the answer has been replayed on it.
    ///
    /// # Panics
    ///
    /// With a message that starts "internal error:", if a line fails its replay or contradicts a
    /// proof. Either is a bug in this crate.
    pub fn solve(&mut self, deal: &Deal, options: &Options, control: &Control) -> Answer {
        let started = Instant::now();
        let default_limit =
            if options.optimal || deal.ranks() <= SMALL { None } else { Some(Self::TIME_LIMIT) };
        let control = limited(control, options.time_limit.or(default_limit));
        // The best line of an undecided deal needs some of the time.
        let share = control.time_left().filter(|_| options.best).map(|left| left - left / 4);
        let search = if default_limit.is_some() { search::win } else { search::shortest };
        let mut found = search(deal, &mut self.memory, &limited(&control, share));
        let best = if options.best && found.win.is_none() {
            search::best_line(deal, &mut found, &mut self.memory, &control)
        } else {
            None
        };
        self.memory.clear();
        let answer = Answer::new(deal, found.into_search(deal));
        Answer { best, seconds: started.elapsed().as_secs_f64(), ..answer }
    }

    /// Whether `deal` can be won, which is quicker to learn than how. It has `time_limit`, or a minute.
    pub fn decide(
        &mut self,
        deal: &Deal,
        time_limit: Option<Duration>,
        control: &Control,
    ) -> Result<bool, Stop> {
        search::decide(
            deal,
            &mut self.memory,
            &limited(control, time_limit.or(Some(Self::TIME_LIMIT))),
        )
    }

    /// The first win that is found, at any number of ranks.
    pub(super) fn any_win(&mut self, deal: &Deal, control: &Control) -> Answer {
        let found = search::win(deal, &mut self.memory, control);
        self.memory.clear();
        Answer::new(deal, found.into_search(deal))
    }

    pub(super) fn wins_within_budget(
        &mut self,
        deal: &Deal,
        control: &Control,
    ) -> Result<bool, Stop> {
        search::wins_within_budget(deal, &mut self.memory, control)
    }
}

/// `control` with a further time `limit`. It is cloned only if there is one, since cloning writes
/// to reference counts that all threads share.
fn limited(control: &Control, limit: Option<Duration>) -> Cow<'_, Control> {
    limit.map_or(Cow::Borrowed(control), |limit| Cow::Owned(control.clone().with_time_limit(limit)))
}

impl Deal {
    /// How much work solving it may be, for a [`batch`](crate::batch).
    #[doc(hidden)]
    pub fn weight(&self) -> Weight {
        let most = if self.rules().has_cycles() { 4 } else { SMALL };
        if self.ranks() <= most { Weight::Light } else { Weight::Heavy }
    }
}
