//! The steps of a ladder: what each costs, and how fast it gets through work.

use std::collections::BTreeSet;

use super::shelf::{Price, Shelf};
use crate::tiles::heuristic::additive::Directory;
use crate::tiles::heuristic::additive::partitions;
use crate::tiles::heuristic::multi_tile;
use crate::tiles::pdb::Pattern;
use crate::tiles::pdb::symmetry::canonical;
use crate::tiles::{Metric, Size};

/// The time for a node under the instant bound, and under tables.
const INSTANT_NODE_SECONDS: f64 = 25e-9;
const NODE_SECONDS: f64 = 3e-9;
const LAYER_SECONDS: f64 = 2.2e-9;
const SLIDE_NODE_SECONDS: f64 = 22e-9;
const DIRECTORY_BYTES_PER_SECOND: f64 = 1e9;

/// The time for a node under so many `layers` of tables.
pub(super) fn node_seconds(layers: usize) -> f64 {
    NODE_SECONDS + LAYER_SECONDS * layers as f64
}

/// A design, and the tables that it needs.
pub(super) struct Rung {
    pub design: Design,
    pub pace: Pace,
    pub patterns: BTreeSet<Pattern>,
}

pub(super) enum Design {
    Steps(partitions::Design),
    Slides(multi_tile::Design),
}

impl Rung {
    /// All the rungs for a board, weakest first.
    pub fn all(size: Size, blank_home: usize, metric: Metric) -> Vec<Self> {
        let steps = |design: partitions::Design| {
            let groups = design.partitions.iter().flatten();
            let patterns = groups.map(|&group| canonical(size, group, blank_home).0).collect();
            let node_seconds = node_seconds(design.partitions.len());
            let pace = Pace { strength: design.strength, node_seconds };
            Self { design: Design::Steps(design), pace, patterns }
        };
        let slides = |design: multi_tile::Design| {
            let pace = Pace { strength: design.strength, node_seconds: SLIDE_NODE_SECONDS };
            Self { patterns: design.patterns(), design: Design::Slides(design), pace }
        };
        match metric {
            Metric::Stm => partitions::designs(size, blank_home).into_iter().map(steps).collect(),
            Metric::Mtm => multi_tile::designs(size, blank_home).into_iter().map(slides).collect(),
        }
    }

    /// What it takes to stand on this rung, if that can be done.
    pub fn price(&self, shelf: &Shelf) -> Option<Price> {
        let directory = match self.design {
            Design::Steps(_) => Directory::bytes(&self.patterns)?,
            Design::Slides(_) => 0,
        };
        let Price { seconds, bytes } = shelf.price(&self.patterns)?;
        let seconds = seconds + directory as f64 / DIRECTORY_BYTES_PER_SECOND;
        Some(Price { seconds, bytes: bytes + directory })
    }
}

/// How fast a bound gets through work, which is counted in nodes under the instant bound.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub strength: f64,
    pub node_seconds: f64,
}

impl Pace {
    pub const INSTANT: Self = Self { strength: 1.0, node_seconds: INSTANT_NODE_SECONDS };

    pub fn seconds(self, work: f64) -> f64 {
        work / self.strength * self.node_seconds
    }
}
