//! Which end of a task to search from.
//!
//! A solution played backward leads from the goal to the start, so a bound proved from either end
//! holds for both. One end's tree is often ten times the other's, and their ratio changes little
//! from one iteration to the next.

use tilegap_search::ida::{Deepening, Plan, Space};
use tilegap_search::{Control, Stop};

use super::climber::Ladders;
use super::ladder::seconds_left;
use super::rung::{Design, Rung};
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::heuristic::additive::AdditiveTree;
use crate::tiles::heuristic::additive::collection::PdbCollection;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};
use tilegap_search::simd::Level;

/// A shorter iteration repays no trial.
const LEAST_SECONDS: f64 = 0.5;
/// The shares of an iteration's time that may go into the trial's tables, and into its searches.
const TABLE_SHARE: f64 = 0.15;
const SEARCH_SHARE: f64 = 0.004;
/// The trial is rough, so the other end must promise to take no more than this share of the time.
const MARGIN: f64 = 0.6;
const AUTOMATON_DEPTH: u32 = 8;

/// The end of a task that a search is on.
pub(super) struct Compass<'a> {
    pub ladders: &'a Ladders,
    pub task: &'a Task,
    pub control: &'a Control,
}

impl Compass<'_> {
    /// Whether the next iteration of `search` would end sooner from the other end, that end's
    /// tables included. If so, `search` now expects that end's nodes.
    pub fn turns(&self, search: &mut Deepening<Move>) -> bool {
        let Self { ladders, task, control } = *self;
        let (own, shelf) = (ladders.get(task, Metric::Stm), &ladders.shelf);
        let work = search.expected_nodes() as f64 * own.pace().strength;
        if own.pace().seconds(work) < LEAST_SECONDS {
            return false;
        }
        let whole = own.quote(work, shelf, control);
        let seconds = whole.min(seconds_left(control) * control.threads() as f64);
        let reversed = task.reversed();
        let other = ladders.get(&reversed, Metric::Stm);
        let is_affordable = |rungs: &[&Rung; 2]| {
            let [Some(a), Some(b)] = rungs.map(|rung| rung.price(shelf)) else { return false };
            a.seconds + b.seconds <= TABLE_SHARE * seconds
                && ladders.make_room(&own, a.bytes + b.bytes, control)
        };
        let pairs = own.rungs().iter().zip(other.rungs()).map(<[_; 2]>::from);
        let Some(rungs) = pairs.rev().find(is_affordable) else { return false };
        let nodes = SEARCH_SHARE * seconds / rungs[0].pace.node_seconds;
        // A limit that ends the trial will end the search too.
        let Ok(ratio) = self.trial([task, &reversed], rungs, search.next_length(), nodes) else {
            return false;
        };
        let turns = other.quote(work * ratio, shelf, control) < MARGIN * whole;
        if turns {
            search.expect_fewer(other.pace().strength / own.pace().strength / ratio);
        }
        turns
    }

    /// The second end's nodes for each of the first's, on their `rungs`. Both are searched to the
    /// same length, which is below `length`, until one has taken `enough` nodes.
    fn trial(
        &self,
        ends: [&Task; 2],
        rungs: [&Rung; 2],
        length: u32,
        enough: f64,
    ) -> Result<f64, Stop> {
        let Self { ladders, control, .. } = *self;
        let guide = |end: usize| {
            let Design::Steps(design) = &rungs[end].design else {
                unreachable!("the ladders are for single-tile moves")
            };
            let table = |pattern| ladders.shelf.obtain(pattern, control);
            PdbCollection::new(ends[end].size, ends[end].blank_home(), &design.partitions, table)
        };
        let guides = [guide(0)?, guide(1)?];
        let automaton = Fsm::new(self.task.size, AUTOMATON_DEPTH, control)?;
        let trees =
            [0, 1].map(|end| AdditiveTree::new(ends[end], &guides[end], &automaton, Level::best()));
        let mut searches = [(); 2].map(|()| Deepening::new(Plan::default()));
        for length in (length % 2..length).step_by(2) {
            for (search, tree) in searches.iter_mut().zip(&trees) {
                if search.next_length().max(tree.least_length()) <= length {
                    search.iterate(tree, control);
                }
            }
            control.check()?;
            if searches.iter().any(|search| search.nodes() as f64 > enough) {
                break;
            }
        }
        // A few nodes more or less say nothing.
        let [own, other] = searches.map(|search| search.nodes() as f64 + enough / 100.0);
        Ok(other / own)
    }
}
