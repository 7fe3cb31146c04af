//! Partitions chosen for one board.
//!
//! Which tiles hinder each other differs from board to board, and stays much the same throughout a
//! board's search tree. So before a long iteration, positions are drawn from a shorter one, and of
//! many partitions those are chosen that would cut the most of them. Any partition gives a true
//! bound, so the choice changes only the time.

mod choice;
pub(super) mod compact;
mod stock;

use std::collections::BTreeSet;

use tilegap_search::{Control, Stop};

use self::choice::{GROWTH, choose, least, shares};
pub(super) use self::stock::Stock;
use super::ladder::seconds_left;
use super::rung::node_seconds;
use super::shelf::Shelf;
use crate::tiles::heuristic::additive::AdditiveTree;
use crate::tiles::heuristic::additive::collection::{Group, PdbCollection};

/// The share of an iteration's time that may go into choosing. The choice saves about half.
const SHARE: f64 = 0.2;
/// A shorter iteration repays no choice.
const LEAST_SECONDS: f64 = 0.5;
/// The time to find one group's distance in one position.
const DISTANCE_SECONDS: f64 = 2e-6;
const FEWEST_POSITIONS: f64 = 800.0;
const MOST_POSITIONS: f64 = 6000.0;
/// The positions come from an iteration of at most about this many nodes.
const SAMPLED_NODES: f64 = 2e7;

/// A guide for one board.
pub(super) struct Tailored {
    pub guide: PdbCollection,
    /// About how many times fewer nodes it needs than the usual one.
    pub gain: f64,
}

/// An iteration that is about to run.
pub(super) struct Tailor<'a> {
    pub tree: &'a AdditiveTree<'a>,
    pub length: u32,
    /// How many it is expected to generate under the usual guide.
    pub nodes: f64,
    pub shelf: &'a Shelf,
    pub control: &'a Control,
}

impl Tailor<'_> {
    /// A guide for this iteration, if making one pays and the limits allow it. `make_room` is
    /// asked for the memory.
    pub fn guide(&self, make_room: impl Fn(u64) -> bool) -> Option<Tailored> {
        let Self { tree: &AdditiveTree { collection: usual, .. }, shelf, control, .. } = *self;
        let seconds = self.nodes * node_seconds(usual.layers.len());
        let seconds = seconds.min(seconds_left(control) * control.threads() as f64);
        if seconds < LEAST_SECONDS {
            return None;
        }
        let stock = Stock::new(usual.size, usual.blank_home, &usual.partitions, shelf, control);
        let price = shelf.price(&stock.patterns)?;
        let groups = BTreeSet::from_iter(stock.partitions.concat());
        let affordable = (SHARE * seconds - price.seconds) / DISTANCE_SECONDS / groups.len() as f64;
        let is_worth_it = stock.partitions.len() > usual.partitions.len()
            && affordable >= FEWEST_POSITIONS
            && make_room(price.bytes + usual.directory.held_bytes());
        let positions = (affordable / 4.0).clamp(FEWEST_POSITIONS, MOST_POSITIONS) as usize;
        // A limit that ends this will end the search too.
        is_worth_it.then(|| self.fit(&stock, positions).ok())?
    }

    /// The guide of the partitions in `stock` that do best on up to so many `positions`.
    pub fn fit(&self, stock: &Stock, positions: usize) -> Result<Tailored, Stop> {
        let partitions = &stock.partitions;
        let Self { tree, shelf, control, .. } = *self;
        let PdbCollection { size, blank_home, .. } = *tree.collection;
        let table = |pattern| shelf.obtain(pattern, control);
        let groups = BTreeSet::from_iter(partitions.concat());
        let slots = groups.into_iter().map(|group| Group::new(size, group, blank_home, table));
        let slots = slots.collect::<Result<Vec<_>, Stop>>()?;

        let earlier = (self.nodes / SAMPLED_NODES).log(GROWTH).max(2.0).ceil() as u32;
        let sample = tree.sample(self.length.saturating_sub(2 * earlier), positions, control)?;
        let usual = tree.collection.layers.len();
        let shares = shares(partitions, usual, &slots, &sample, control)?;
        let chosen = if sample.is_empty() { Vec::from_iter(0..usual) } else { choose(&shares) };
        let left: f32 = least(&shares, &chosen).iter().sum();
        let gain = (sample.len() + 1) as f64 / f64::from(left + 1.0);
        let chosen: Vec<_> = chosen.into_iter().map(|at| partitions[at].clone()).collect();
        Ok(Tailored { guide: PdbCollection::new(size, blank_home, &chosen, table)?, gain })
    }
}
