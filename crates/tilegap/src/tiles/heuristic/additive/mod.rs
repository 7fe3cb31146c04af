//! The tree under pattern tables: its bound is the largest of several sums of their distances.

pub mod collection;
mod columns;
mod directory;
mod expand;
mod layer;
mod margins;
mod nodes;
pub mod partitions;
mod sample;
mod walker;

use tilegap_search::ida::{Space, Walker};

use self::collection::PdbCollection;
pub use self::directory::Directory;
pub use self::layer::Layer;
pub use self::margins::Margins;
use self::nodes::{EDGE, Field, NOWHERE, Node, ONES, PLACES, SLACK, TWOS, Trail, WORDS};
use self::walker::VectorWalker;
use crate::bits::ones;
use crate::tiles::Move;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::puzzle::task::Task;
use tilegap_search::simd::Level;

/// A node has a bit for each slot, and a byte for each sum.
pub const MOST_SLOTS: usize = 32;
pub const MOST_SUMS: usize = 4 * (SLACK.end - SLACK.start);

/// So many nodes and their children stay in the processor's first cache.
const BATCH: usize = 256;

/// The tree of one task.
#[derive(Clone)]
pub struct AdditiveTree<'a> {
    pub collection: &'a PdbCollection,
    fsm: &'a Fsm,
    level: Level,
    tables: [&'a [u8]; MOST_SLOTS],
    root: Node,
    goal: [u32; PLACES.end],
    sums: [u32; MOST_SUMS],
    margins: Margins,
}

impl<'a> AdditiveTree<'a> {
    pub fn new(task: &Task, collection: &'a PdbCollection, fsm: &'a Fsm, level: Level) -> Self {
        let (mut root, mut sums) = ([0; WORDS], [0; MOST_SUMS]);
        let mut tables: [&[u8]; MOST_SLOTS] = [&[]; MOST_SLOTS];
        for (number, slot) in collection.slots.iter().enumerate() {
            let distance = slot.distance(task);
            tables[number] = slot.table.bits();
            root[ONES] |= (distance & 1) << number;
            root[TWOS] |= (distance >> 1 & 1) << number;
            ones(slot.sums.into()).for_each(|sum| sums[sum] += distance);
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
        Self { collection, fsm, level, tables, root, goal, sums, margins: Margins::default() }
    }

    /// The part of the tree whose nodes keep to `margins`.
    pub fn within(&self, margins: Margins) -> Self {
        Self { margins, ..self.clone() }
    }

    /// The root of the search for solutions of `length` moves.
    fn root(&self, length: u32) -> Node {
        let mut root = self.root;
        for (word, sums) in SLACK.zip(self.sums.as_chunks().0) {
            let slack = |sum: u32| 0x80 | ((length - sum) / 2).min(0x7f) as u8;
            root[word] = u32::from_le_bytes(sums.map(slack));
        }
        root
    }

    fn is_goal(&self, node: &Node) -> bool {
        node[PLACES] == self.goal
    }
}

impl Space for AdditiveTree<'_> {
    type Step = Move;

    fn stride(&self) -> u32 {
        2
    }

    fn least_length(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::max)
    }

    fn walker(&self, length: u32, lanes: usize) -> impl Walker<Move> {
        // Vectors want more nodes at a time than a scalar tree.
        VectorWalker::new(self, self.root(length), (2 * lanes).min(BATCH))
    }
}
