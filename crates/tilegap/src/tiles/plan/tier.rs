//! Heuristic tiers: the PDB collections for a kind of board, from cheap to strong, behind one
//! interface for both metrics.

use std::collections::BTreeSet;
use std::sync::Arc;

use tilegap_search::ida::{Deepening, Space};
use tilegap_search::{Control, Stop};

use super::cost::Pace;
use super::state::Loaded;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::heuristic::additive::{self, AdditiveTree, PdbCollection, partitions};
use crate::tiles::heuristic::linear_conflict::LinearConflictTree;
use crate::tiles::heuristic::multi_tile::{self, CrossingsTree, MaxPdbTree, MaxPdbs};
use crate::tiles::pdb::{Pattern, Pdb};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move, Size};

pub fn has_tiers(size: Size, metric: Metric) -> bool {
    match metric {
        Metric::Stm => size.cells() <= additive::MOST_CELLS,
        Metric::Mtm => size.cells() <= multi_tile::MOST_CELLS,
    }
}

/// Boards of one kind differ only in where their tiles start, so they share their tiers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
}

pub struct Tier {
    pub design: Design,
    pub pace: Pace,
    pub patterns: BTreeSet<Pattern>,
}

pub enum Design {
    Additive(partitions::Design),
    Max(multi_tile::Design),
}

impl Kind {
    /// Weakest first.
    pub fn tiers(self) -> Vec<Tier> {
        let Self { size, blank_home, metric } = self;
        let additive = |design: partitions::Design| {
            let patterns = partitions::patterns(size, blank_home, &design.partitions.concat());
            let node_seconds = additive::node_seconds(design.partitions.len());
            let pace = Pace { strength: design.strength, node_seconds };
            Tier { design: Design::Additive(design), pace, patterns }
        };
        let max = |design: multi_tile::Design| {
            let pace = Pace { strength: design.strength, node_seconds: multi_tile::NODE_SECONDS };
            Tier { patterns: design.patterns(), design: Design::Max(design), pace }
        };
        match metric {
            _ if size.is_line() || !has_tiers(size, metric) => Vec::new(),
            Metric::Stm => {
                partitions::designs(size, blank_home).into_iter().map(additive).collect()
            }
            Metric::Mtm => multi_tile::designs(size, blank_home).into_iter().map(max).collect(),
        }
    }
}

/// A tier's tables in memory.
pub struct Heuristic {
    pub loaded: Loaded,
    tables: Tables,
}

#[derive(Clone)]
enum Tables {
    Additive(Arc<PdbCollection>, Arc<Fsm>),
    Max(Arc<MaxPdbs>),
}

impl Heuristic {
    /// What `loaded` describes, made of the parts of an `earlier` heuristic where they serve.
    pub fn new(
        kind: Kind,
        design: &Design,
        loaded: Loaded,
        earlier: Option<&Self>,
        table: impl Fn(Pattern) -> Result<Arc<Pdb>, Stop>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let partitions = match design {
            Design::Additive(design) => &design.partitions,
            Design::Max(design) => {
                let tables = Tables::Max(MaxPdbs::new(design, table)?.into());
                return Ok(Self { loaded, tables });
            }
        };
        let earlier = earlier.map(|earlier| &earlier.tables);
        let collection = match earlier {
            Some(Tables::Additive(same, _)) if same.partitions == *partitions => same.clone(),
            _ => PdbCollection::new(kind.size, kind.blank_home, partitions, table)?.into(),
        };
        let fsm = match earlier {
            Some(Tables::Additive(_, same)) if same.depth() == loaded.fsm_depth => same.clone(),
            _ => Fsm::new(kind.size, loaded.fsm_depth, control)?.into(),
        };
        Ok(Self { loaded, tables: Tables::Additive(collection, fsm) })
    }

    pub fn is_better_than(&self, other: Option<&Self>) -> bool {
        let rank = |one: &Self| (one.loaded.tier, one.loaded.fsm_depth);
        Some(rank(self)) > other.map(rank)
    }

    /// The memory that it takes besides its PDBs.
    pub fn bytes(&self) -> u64 {
        match &self.tables {
            Tables::Additive(collection, fsm) => collection.held_bytes() + fsm.bytes(),
            Tables::Max(_) => 0,
        }
    }

    pub fn tree(&self, task: &Task) -> Tree {
        match self.tables.clone() {
            Tables::Additive(collection, fsm) => {
                Tree::Additive(AdditiveTree::new(task, collection, fsm))
            }
            Tables::Max(pdbs) => Tree::Max(MaxPdbTree::new(task, pdbs)),
        }
    }
}

/// One task's IDA\* tree under any heuristic.
pub enum Tree {
    LinearConflict(LinearConflictTree),
    Additive(AdditiveTree),
    Crossings(CrossingsTree),
    Max(MaxPdbTree),
}

impl Tree {
    /// The tree of a solvable `task` of at least 2×2, under the heuristic that needs no table.
    pub fn table_free(task: &Task, metric: Metric) -> Self {
        match metric {
            Metric::Stm => Self::LinearConflict(LinearConflictTree::new(task)),
            Metric::Mtm => Self::Crossings(CrossingsTree::new(task)),
        }
    }

    /// The heuristic's value at the root.
    pub fn lower_bound(&self) -> u32 {
        match self {
            Self::LinearConflict(tree) => tree.least_length(),
            Self::Additive(tree) => tree.least_length(),
            Self::Crossings(tree) => tree.least_length(),
            Self::Max(tree) => tree.least_length(),
        }
    }

    /// Runs the next iteration of `search`. `task` is the one that the tree was made for.
    pub fn iterate(&self, task: &Task, search: &mut Deepening<Move>, control: &Control) {
        let steps = |landings: Vec<u16>| multi_tile::steps(task, &landings);
        match self {
            Self::LinearConflict(tree) => search.iterate(tree, control),
            Self::Additive(tree) => search.iterate(tree, control),
            Self::Crossings(tree) => search.iterate_as(tree, control, steps),
            Self::Max(tree) => search.iterate_as(tree, control, steps),
        }
    }
}
