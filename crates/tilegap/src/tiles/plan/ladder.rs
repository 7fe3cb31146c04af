//! Stronger bounds, taken up as the work pays for them.
//!
//! A ladder serves one metric, shape and home of the blank. It adds up the work done and foreseen, and
//! climbs to the rung on which that work would end soonest, tables included. Past work stands in
//! for the work to come that nobody has announced, so waiting to climb costs at most about as much
//! as the climb. Work is reckoned from nodes, never from a clock.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tilegap_search::{Control, Stop};

use super::rung::{Design, Pace, Rung};
use super::shelf::Shelf;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::heuristic::additive::collection::PdbCollection;
use crate::tiles::heuristic::multi_tile;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Size};

/// Less work than this pays for nothing, not even for a look at the cache.
const FIRST_REVIEW_SECONDS: f64 = 1e-3;
/// The share of the work that may go into the automaton.
const AUTOMATON_SHARE: f64 = 0.04;

/// What a search runs on, above the instant bound.
pub(super) struct Footing {
    pub bound: Bound,
    pub pace: Pace,
}

pub(super) enum Bound {
    Steps { guide: Arc<PdbCollection>, automaton: Arc<Fsm> },
    Slides(Box<multi_tile::MaxPdbs>),
}

#[derive(Clone, Default)]
struct Account {
    footing: Option<Arc<Footing>>,
    work: f64,
    boards: u64,
    /// The stake at the last review.
    reviewed: f64,
}

pub(super) struct Ladder {
    size: Size,
    blank_home: usize,
    metric: Metric,
    rungs: OnceLock<Vec<Rung>>,
    account: Mutex<Account>,
    climbing: Mutex<()>,
}

impl Ladder {
    pub fn new(size: Size, blank_home: usize, metric: Metric) -> Self {
        let (rungs, account, climbing) = Default::default();
        Self { size, blank_home, metric, rungs, account, climbing }
    }

    pub fn add_board(&self) {
        self.account.lock().boards += 1;
    }

    pub fn add_work(&self, work: f64) {
        self.account.lock().work += work;
    }

    pub fn serves(&self, task: &Task, metric: Metric) -> bool {
        (self.size, self.blank_home, self.metric) == (task.size, task.blank_home(), metric)
    }

    /// Weakest first.
    pub fn rungs(&self) -> &[Rung] {
        self.rungs.get_or_init(|| Rung::all(self.size, self.blank_home, self.metric))
    }

    /// What has been earned so far.
    pub fn footing(&self) -> Option<Arc<Footing>> {
        self.account.lock().footing.clone()
    }

    /// The memory that its footing takes besides tables.
    pub fn bytes(&self) -> u64 {
        match self.footing().as_ref().map(|footing| &footing.bound) {
            Some(Bound::Steps { guide, automaton }) => {
                guide.directory.held_bytes() + automaton.bytes()
            }
            _ => 0,
        }
    }

    pub fn pace(&self) -> Pace {
        self.footing().map_or(Pace::INSTANT, |footing| footing.pace)
    }

    /// The least time on one core in which `work` could be done, tables included.
    pub fn quote(&self, work: f64, shelf: &Shelf, control: &Control) -> f64 {
        let on_rung = |rung: &Rung| {
            let price = rung.price(shelf).filter(|price| price.bytes <= Shelf::room(control))?;
            Some(price.seconds + rung.pace.seconds(work))
        };
        self.rungs().iter().filter_map(on_rung).fold(self.pace().seconds(work), f64::min)
    }

    /// Lets go of the tables. Searches that run on them keep them until they end.
    pub fn step_down(&self) {
        *self.account.lock() = Account::default();
    }

    /// The footing for an iteration of about this much `work`, with boards `waiting` behind it.
    /// `make_room` is asked for the memory that a climb needs.
    pub fn review(
        &self,
        work: f64,
        waiting: usize,
        shelf: &Shelf,
        make_room: impl Fn(u64) -> bool,
        control: &Control,
    ) -> Option<Arc<Footing>> {
        self.wait_for_climb(control);
        let account = self.account.lock().clone();
        let stake = work + account.work * (1.0 + waiting as f64 / account.boards.max(1) as f64);
        if Pace::INSTANT.seconds(stake) < FIRST_REVIEW_SECONDS || stake < 1.3 * account.reviewed {
            return account.footing;
        }
        let Some(_climbing) = self.climbing.try_lock() else { return account.footing };
        let footing = self.footing();
        let climbed = self.climb(footing.as_deref(), stake, shelf, make_room, control);
        let mut account = self.account.lock();
        account.reviewed = stake;
        // A limit that ended the climb will end the search too, or else it goes on where it stood.
        if let Ok(Some(footing)) = climbed {
            account.footing = Some(Arc::new(footing));
        }
        account.footing.clone()
    }

    /// A core does more good in another thread's build than in a search on the old tables, unless
    /// its own time may run out meanwhile.
    fn wait_for_climb(&self, control: &Control) {
        if self.climbing.is_locked() && control.time_left().is_none() {
            let has_ended = || self.climbing.try_lock_for(Duration::from_millis(10)).is_some();
            control.idle(|| {
                while !has_ended() && control.check().is_ok() {
                    control.report(crate::cache::WAITING);
                }
            });
        }
    }

    fn climb(
        &self,
        footing: Option<&Footing>,
        stake: f64,
        shelf: &Shelf,
        make_room: impl Fn(u64) -> bool,
        control: &Control,
    ) -> Result<Option<Footing>, Stop> {
        let pace = footing.map_or(Pace::INSTANT, |footing| footing.pace);
        let rung = self.best_rung(pace, stake, shelf, make_room, control);
        let (pace, bound) = (rung.map_or(pace, |rung| rung.pace), footing.map(|on| &on.bound));
        let table = |pattern| shelf.obtain(pattern, control);
        let guide = match (rung.map(|rung| &rung.design), bound) {
            (Some(Design::Slides(design)), _) => {
                let bound = Bound::Slides(Box::new(multi_tile::MaxPdbs::new(design, table)?));
                return Ok(Some(Footing { bound, pace }));
            }
            (Some(Design::Steps(design)), _) => {
                Arc::new(PdbCollection::new(self.size, self.blank_home, &design.partitions, table)?)
            }
            (None, Some(Bound::Steps { guide, .. })) => guide.clone(),
            (None, _) => return Ok(None),
        };
        let seconds = (pace.seconds(stake) * AUTOMATON_SHARE).min(seconds_left(control) / 8.0);
        let bytes = control.memory().saturating_sub(shelf.bytes()) / 2;
        let depth = Fsm::depth_within(self.size, seconds, bytes);
        let automaton = match bound {
            Some(Bound::Steps { automaton, .. }) if automaton.depth() >= depth => automaton.clone(),
            _ => Arc::new(Fsm::new(self.size, depth, control)?),
        };
        Ok(Some(Footing { bound: Bound::Steps { guide, automaton }, pace }))
    }

    /// The rung within the limits on which `stake` ends soonest, if that is sooner than at `pace`.
    fn best_rung(
        &self,
        pace: Pace,
        stake: f64,
        shelf: &Shelf,
        make_room: impl Fn(u64) -> bool,
        control: &Control,
    ) -> Option<&Rung> {
        let stronger = self.rungs().iter().filter(|rung| rung.pace.strength > pace.strength);
        let mut offers: Vec<_> = stronger
            .filter_map(|rung| {
                let price = rung.price(shelf)?;
                let seconds = price.seconds + rung.pace.seconds(stake);
                let is_in_time =
                    price.seconds < seconds_left(control) * control.threads() as f64 / 3.0;
                (is_in_time && seconds < pace.seconds(stake)).then_some((
                    seconds,
                    price.bytes,
                    rung,
                ))
            })
            .collect();
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        offers.into_iter().find(|&(_, bytes, _)| make_room(bytes)).map(|(.., rung)| rung)
    }
}

pub(super) fn seconds_left(control: &Control) -> f64 {
    control.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64())
}
