//! Samples a tree, and makes the collection of the candidates that do best on the sample.

use std::sync::Arc;

use tilegap_search::{Control, Stop};

use super::candidates::Candidates;
use super::choice::{choose, least, shares};
use crate::tiles::heuristic::additive::collection::PdbCollection;
use crate::tiles::heuristic::additive::group::Group;
use crate::tiles::heuristic::additive::tree::{AdditiveTree, GROWTH};
use crate::tiles::pdb::{Pattern, Pdb};

/// The nominal time to find one group's distance in one position.
const DISTANCE_SECONDS: f64 = 2e-6;
/// A smaller sample chooses badly, and a larger one no better.
const FEWEST_POSITIONS: f64 = 800.0;
const MOST_POSITIONS: f64 = 6000.0;
/// The positions come from an iteration of at most about this many nodes.
const SAMPLED_NODES: f64 = 2e7;

impl Candidates {
    /// The size of the sample for a budget of nominal `seconds`, unless that is too little.
    pub fn positions_within(&self, seconds: f64) -> Option<usize> {
        let affordable = seconds / DISTANCE_SECONDS / self.groups().len() as f64;
        (affordable >= FEWEST_POSITIONS)
            .then(|| (affordable / 4.0).clamp(FEWEST_POSITIONS, MOST_POSITIONS) as usize)
    }

    /// The best collection for the iteration of `tree` at `length`, which has about so many `nodes`,
    /// and how many times fewer it should leave. `tree` must be under the default partitions.
    pub fn select(
        &self,
        tree: &AdditiveTree,
        (length, nodes): (u32, u64),
        positions: usize,
        table: impl Fn(Pattern) -> Result<Arc<Pdb>, Stop>,
        control: &Control,
    ) -> Result<(PdbCollection, f64), Stop> {
        let PdbCollection { size, blank_home, .. } = *tree.collection;
        let groups =
            self.groups().into_iter().map(|homes| Group::new(size, homes, blank_home, &table));
        let groups = groups.collect::<Result<Vec<_>, Stop>>()?;

        let earlier = (nodes as f64 / SAMPLED_NODES).log(GROWTH).max(2.0).ceil() as u32;
        let sample = tree.sample(length.saturating_sub(2 * earlier), positions, control)?;
        let defaults = tree.collection.partitions.len();
        let shares = shares(&self.partitions, defaults, &groups, &sample, control)?;
        let chosen = if sample.is_empty() { Vec::from_iter(0..defaults) } else { choose(&shares) };
        let left: f32 = least(&shares, &chosen).iter().sum();
        let gain = (sample.len() + 1) as f64 / f64::from(left + 1.0);
        let chosen: Vec<_> = chosen.into_iter().map(|at| self.partitions[at].clone()).collect();
        Ok((PdbCollection::new(size, blank_home, &chosen, table)?, gain))
    }
}
