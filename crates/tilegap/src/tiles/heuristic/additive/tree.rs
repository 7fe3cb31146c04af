//! The root of an IDA\* tree under a PDB collection, and what expanding its nodes needs.

use std::sync::Arc;

use super::collection::PdbCollection;
use super::margins::Margins;
use super::scalar;
use super::stack::{Head, MOST_SUMS, Stack, Trail};
use crate::bits::ones;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::pdb::Placement;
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
    pub(super) task: Task,
    /// At the root: each group's placement and distance, and the sums.
    pub(super) placements: Vec<(Placement, u32)>,
    pub(super) sums: [u32; MOST_SUMS],
    pub(super) margins: Margins,
}

impl AdditiveTree {
    pub fn new(task: &Task, collection: Arc<PdbCollection>, fsm: Arc<Fsm>) -> Self {
        let (mut placements, mut sums) = (Vec::new(), [0; MOST_SUMS]);
        for group in &collection.groups {
            let (placement, distance) = group.look_up(task);
            placements.push((placement, distance));
            ones(group.sums).for_each(|bit| sums[bit / 8] += distance);
        }
        let (task, margins) = (task.clone(), Margins::default());
        Self { collection, fsm, task, placements, sums, margins }
    }

    /// The part of the tree whose nodes keep to `margins`.
    pub(super) fn within(&self, margins: Margins) -> Self {
        Self { margins, ..self.clone() }
    }

    /// A stack that holds the root of the search for solutions of `length` moves.
    pub(super) fn stack(&self, length: u32) -> Box<dyn Stack + '_> {
        let pairs = self.sums.map(|sum| ((length - sum) / 2).min(0x7f) as u8);
        let root = Head {
            slack: u64::from_le_bytes(pairs.map(|pairs| 0x80 | pairs)) - self.margins.held(),
            trail: Trail::EMPTY,
            edge: self.fsm.start(self.task.blank),
            moves_left: self.sums[0] + 2 * u32::from(pairs[0]),
        };
        match &self.collection.vector {
            Some(tables) => tables.stack(self, root),
            None => scalar::stack(self, root),
        }
    }
}
