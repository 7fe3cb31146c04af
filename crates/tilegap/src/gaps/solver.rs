//! Sends each deal to the searches that suit it.

use std::borrow::Cow;
use std::time::Duration;

use tilegap_search::{Control, Outcome, Stop};
use web_time::Instant;

use super::search::{self, Memory};
use super::{Answer, Deal};
use crate::batch::Weight;

/// Deals of up to this many ranks are won in the fewest moves unasked.
pub(super) const SMALL: usize = 7;
const MINUTE: Duration = Duration::from_secs(60);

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

impl Solver {
    /// A solver that has not yet taken any memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Solves `deal`.
    pub fn solve(&mut self, deal: &Deal, options: &Options, control: &Control) -> Answer {
        let started = Instant::now();
        let unasked = if options.optimal || deal.ranks() <= SMALL { None } else { Some(MINUTE) };
        let control = limited(control, options.time_limit.or(unasked));
        // The best line of an undecided deal needs some of the time.
        let share = control.time_left().filter(|_| options.best).map(|left| left - left / 4);
        let search = if unasked.is_some() { search::win } else { search::shortest };
        let mut found = search(deal, &mut self.memory, &limited(&control, share));
        let mut best = None;
        if options.best && found.moves().is_none() {
            let (line, nodes) = search::best_line(deal, &mut self.memory, &control);
            found.nodes += nodes;
            if line.placed as usize == 4 * (deal.ranks() - 1) {
                found.outcome = Outcome::Solved(line.moves);
            } else {
                if line.proved {
                    found.outcome = Outcome::Unsolvable;
                }
                best = Some(line);
            }
        }
        self.memory.clear();
        Answer { best, seconds: started.elapsed().as_secs_f64(), ..Answer::new(deal, found) }
    }

    /// Whether `deal` can be won, which is quicker to learn than how. It has `time_limit`, or a minute.
    pub fn decide(
        &mut self,
        deal: &Deal,
        time_limit: Option<Duration>,
        control: &Control,
    ) -> Result<bool, Stop> {
        search::decide(deal, &mut self.memory, &limited(control, time_limit.or(Some(MINUTE))))
    }

    pub(super) fn wins_soon(&mut self, deal: &Deal, control: &Control) -> Result<bool, Stop> {
        search::wins_soon(deal, &mut self.memory, control)
    }
}

/// Cloning a control writes to counts that all threads share, so small deals are spared it.
fn limited(control: &Control, limit: Option<Duration>) -> Cow<'_, Control> {
    limit.map_or(Cow::Borrowed(control), |limit| Cow::Owned(control.clone().with_time_limit(limit)))
}

impl Deal {
    /// How much work solving it may be, for a [`batch`](crate::batch).
    pub fn weight(&self) -> Weight {
        let most = if self.rules().has_cycles() { 4 } else { SMALL };
        if self.ranks() <= most { Weight::Light } else { Weight::Heavy }
    }
}
