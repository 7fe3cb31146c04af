//! The root of an IDA\* tree under a PDB collection, and what expanding its nodes needs.

use std::array::from_fn;
use std::sync::Arc;

use tilegap_search::simd::Level;

use super::collection::PdbCollection;
use super::margins::Margins;
use super::nodes::{
    EDGE, Field, MOST_GROUPS, MOST_SUMS, NOWHERE, Node, ONES, PLACES, SLACK, TWOS, Trail, WORDS,
};
use crate::bits::ones;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::puzzle::task::Task;

/// A node has room for the tiles of a board of this many cells.
pub const MOST_CELLS: usize = 25;
/// About how many times larger an iteration is when its length rises, or h falls, by two.
pub const GROWTH: f64 = 5.0;

/// The nominal time for a node under so many `partitions`, each of which costs a lookup.
pub fn node_seconds(partitions: usize) -> f64 {
    3e-9 + 2.2e-9 * partitions as f64
}

/// The move sequences from one start that an [`Fsm`] allows, pruned by a [`PdbCollection`].
#[derive(Clone)]
pub struct AdditiveTree {
    pub collection: Arc<PdbCollection>,
    pub fsm: Arc<Fsm>,
    pub level: Level,
    root: Node,
    pub(super) goal: [u32; PLACES.end],
    /// The sums at the root.
    pub(super) sums: [u32; MOST_SUMS],
    pub(super) margins: Margins,
}

impl AdditiveTree {
    pub fn new(task: &Task, collection: Arc<PdbCollection>, fsm: Arc<Fsm>) -> Self {
        let (mut root, mut sums) = ([0; WORDS], [0; MOST_SUMS]);
        for (number, group) in collection.groups.iter().enumerate() {
            let distance = group.distance(task);
            root[ONES] |= (distance & 1) << number;
            root[TWOS] |= (distance >> 1 & 1) << number;
            ones(group.sums.into()).for_each(|sum| sums[sum] += distance);
        }
        let mut goal = [u32::MAX; PLACES.end];
        root[PLACES].fill(u32::MAX);
        for (cell, home) in task.tiles() {
            let Field { word, shift } = Field::new(home, collection.blank_home);
            root[word] ^= (NOWHERE ^ cell as u32) << shift;
            goal[word] ^= (NOWHERE ^ home as u32) << shift;
        }
        root[EDGE] = fsm.start(task.blank).0;
        Trail::restart(&mut root);
        Self {
            collection,
            fsm,
            level: Level::best(),
            root,
            goal,
            sums,
            margins: Margins::default(),
        }
    }

    /// The part of the tree whose nodes keep to `margins`.
    pub(super) fn within(&self, margins: Margins) -> Self {
        Self { margins, ..self.clone() }
    }

    /// The root of the search for solutions of `length` moves.
    pub(super) fn root(&self, length: u32) -> Node {
        let mut root = self.root;
        for (word, sums) in SLACK.zip(self.sums.as_chunks().0) {
            let slack = |sum: u32| 0x80 | ((length - sum) / 2).min(0x7f) as u8;
            root[word] = u32::from_le_bytes(sums.map(slack));
        }
        root
    }

    /// The bits of each group's PDB.
    pub(super) fn tables(&self) -> [&[u8]; MOST_GROUPS] {
        from_fn(|number| self.collection.groups.get(number).map_or(&[][..], |one| one.table.bits()))
    }

    pub(super) fn is_goal(&self, node: &Node) -> bool {
        node[PLACES] == self.goal
    }
}
