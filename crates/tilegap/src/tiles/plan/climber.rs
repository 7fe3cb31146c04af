//! One search's way up its ladder.

use std::cell::Cell;
use std::sync::Arc;

use parking_lot::Mutex;
use tilegap_search::Control;
use tilegap_search::ida::{Deepening, Space};

use super::ladder::{Bound, Footing, Ladder};
use super::probe;
use super::rung::Pace;
use super::shelf::Shelf;
use super::tailor::{Tailor, Tailored};
use crate::cache::Cache;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::heuristic::additive::AdditiveTree;
use crate::tiles::heuristic::linear_conflict::LinearConflictTree;
use crate::tiles::heuristic::multi_tile::{CrossingsTree, MaxPdbTree};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};
use tilegap_search::simd::Level;

/// A ladder for each metric, shape and home of the blank that has been met, and the tables that they share.
pub(super) struct Ladders {
    pub shelf: Shelf,
    ladders: Mutex<Vec<Arc<Ladder>>>,
}

impl Ladders {
    pub fn new(cache: Cache) -> Self {
        Self { shelf: Shelf::new(cache), ladders: Mutex::default() }
    }

    pub fn get(&self, task: &Task, metric: Metric) -> Arc<Ladder> {
        let mut ladders = self.ladders.lock();
        if let Some(ladder) = ladders.iter().find(|ladder| ladder.serves(task, metric)) {
            return ladder.clone();
        }
        ladders.push_mut(Arc::new(Ladder::new(task.size, task.blank_home(), metric))).clone()
    }

    /// Whether `bytes` more fit in memory, if need be in place of other ladders' tables.
    pub fn make_room(&self, own: &Ladder, bytes: u64, control: &Control) -> bool {
        let (room, ladders) = (Shelf::room(control), self.ladders.lock());
        let fits = || {
            let footings: u64 = ladders.iter().map(|ladder| ladder.bytes()).sum();
            self.shelf.bytes() + footings + bytes <= room
        };
        if bytes <= room && !fits() {
            let others = ladders.iter().filter(|ladder| !std::ptr::eq(Arc::as_ptr(ladder), own));
            others.for_each(|other| other.step_down());
        }
        fits()
    }
}

/// Runs each iteration on the best footing that the work has earned by then.
pub(super) struct Climber<'a> {
    pub ladders: &'a Ladders,
    pub task: &'a Task,
    pub waiting: usize,
    pub control: &'a Control,
}

impl Climber<'_> {
    pub fn run(&self, search: &mut Deepening<Move>) {
        let Self { task, control, .. } = *self;
        let (ladder, mut footing) = self.start(Metric::Stm, search);
        // To find every shortest solution, no sequence is refused for being as short as another.
        let plain = (search.plan().solutions > 1).then(|| Fsm::plain(task.size));
        let (probed_length, probed_strength) = (Cell::new(0), Cell::new(0.0));
        while search.is_open() {
            let on = footing.as_ref();
            let Some((Bound::Steps { guide, automaton }, pace)) = on.map(|on| (&on.bound, on.pace))
            else {
                footing = self.stay_on(&ladder, None, search, &LinearConflictTree::new(task));
                continue;
            };
            let automaton = plain.as_ref().unwrap_or(automaton);
            let tree = AdditiveTree::new(task, guide, automaton, Level::best());
            let look = |search: &mut Deepening<Move>| {
                // Only much stronger tables are worth a second look for one length.
                let is_new = probed_length.replace(search.next_length()) != search.next_length();
                if 3.0 * probed_strength.replace(pace.strength) < pace.strength || is_new {
                    self.probe(&ladder, pace, &tree, search);
                }
            };
            let iterate = |search: &mut Deepening<Move>| {
                let Some(Tailored { guide, gain }) = self.tailored(&ladder, &tree, search) else {
                    return search.iterate(&tree, control);
                };
                search.expect_fewer(gain);
                search.iterate(&AdditiveTree::new(task, &guide, automaton, Level::best()), control);
                search.expect_fewer(1.0 / gain);
            };
            footing = self.stay(&ladder, on, search, look, iterate);
        }
    }

    /// The same in multi-tile moves.
    pub fn run_slides(&self, search: &mut Deepening<u16>) {
        let (ladder, mut footing) = self.start(Metric::Mtm, search);
        while search.is_open() {
            let on = footing.as_ref();
            footing = match on.map(|on| &on.bound) {
                Some(Bound::Slides(guide)) => {
                    self.stay_on(&ladder, on, search, &MaxPdbTree::new(self.task, guide))
                }
                _ => self.stay_on(&ladder, None, search, &CrossingsTree::new(self.task)),
            };
        }
    }

    fn start<M: Copy + Send>(
        &self,
        metric: Metric,
        search: &Deepening<M>,
    ) -> (Arc<Ladder>, Option<Arc<Footing>>) {
        let ladder = self.ladders.get(self.task, metric);
        if search.nodes() == 0 {
            ladder.add_board();
        }
        let footing = ladder.footing();
        (ladder, footing)
    }

    /// Looks for a solution in `tree` for a small share of what the next iteration would take.
    fn probe(
        &self,
        ladder: &Ladder,
        pace: Pace,
        tree: &AdditiveTree<'_>,
        search: &mut Deepening<Move>,
    ) {
        if search.may_probe() && search.expected_nodes() >= probe::LEAST_NODES {
            let work = search.expected_nodes() as f64 * pace.strength;
            let seconds = ladder.quote(work, &self.ladders.shelf, self.control);
            probe::run(tree, search, (seconds / pace.node_seconds) as u64, self.control);
        }
    }

    /// A guide that does better than `tree`'s in the next iteration, if that is long enough.
    fn tailored(
        &self,
        ladder: &Ladder,
        tree: &AdditiveTree<'_>,
        search: &Deepening<Move>,
    ) -> Option<Tailored> {
        let Self { ladders, control, .. } = *self;
        let (length, nodes) = (search.next_length(), search.expected_nodes() as f64);
        let tailor = Tailor { tree, length, nodes, shelf: &ladders.shelf, control };
        tailor.guide(|bytes| ladders.make_room(ladder, bytes, control))
    }

    fn stay_on<T: Space>(
        &self,
        ladder: &Ladder,
        footing: Option<&Arc<Footing>>,
        search: &mut Deepening<T::Step>,
        tree: &T,
    ) -> Option<Arc<Footing>> {
        self.stay(ladder, footing, search, |_| {}, |search| search.iterate(tree, self.control))
    }

    /// Iterates until the search ends or there is a better footing, which it returns. A `look` may
    /// end the search before its next iteration earns any tables.
    fn stay<M: Copy + Send>(
        &self,
        ladder: &Ladder,
        footing: Option<&Arc<Footing>>,
        search: &mut Deepening<M>,
        look: impl Fn(&mut Deepening<M>),
        iterate: impl Fn(&mut Deepening<M>),
    ) -> Option<Arc<Footing>> {
        let Self { ladders, waiting, control, .. } = *self;
        let strength = footing.map_or(Pace::INSTANT, |on| on.pace).strength;
        let make_room = |bytes| ladders.make_room(ladder, bytes, control);
        while search.is_open() {
            look(search);
            if !search.is_open() {
                break;
            }
            let work = search.expected_nodes() as f64 * strength;
            if let Some(next) = ladder.review(work, waiting, &ladders.shelf, make_room, control)
                && footing.is_none_or(|on| !Arc::ptr_eq(on, &next))
            {
                search.expect_fewer(next.pace.strength / strength);
                return Some(next);
            }
            let before = search.nodes();
            iterate(search);
            ladder.add_work((search.nodes() - before) as f64 * strength);
        }
        None
    }
}
