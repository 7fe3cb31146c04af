//! The 32-bit words of a node.

use std::ops::Range;

use crate::tiles::fsm_pruning::Edge;
use crate::tiles::heuristic::additive::stack::{Head, Trail};

/// The cell of each tile, in six fields of five bits a word. A field without a tile holds [`NOWHERE`].
pub(super) const PLACES: Range<usize> = 0..4;
/// With [`SLACK`] and [`MOVES_LEFT`], the node's [`Head`]. Low words come first.
pub(super) const EDGE: usize = 4;
pub(super) const TRAIL: [usize; 2] = [5, 6];
/// Bit 0 and bit 1 of the distance of each group.
pub(super) const ONES: usize = 7;
pub(super) const TWOS: usize = 8;
pub(super) const SLACK: Range<usize> = 9..11;
/// The number of the [`Field`] of the tile that moved last.
pub(super) const TILE: usize = 11;
pub(super) const MOVES_LEFT: usize = 12;
pub(super) const WORDS: usize = 13;

pub(super) const NOWHERE: u32 = 31;

pub(super) type Node = [u32; WORDS];

/// Where a tile's cell is kept. Its number, below 32, is the sum of the two.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
}

impl Field {
    pub fn new(home: usize, blank_home: usize) -> Self {
        let tile = home - usize::from(home > blank_home);
        Self { word: tile / 6, shift: tile as u32 % 6 * 5 }
    }

    pub fn number(self) -> usize {
        self.word + self.shift as usize
    }
}

/// The [`PLACES`] of tiles that are given as their cells and homes.
pub(super) fn places(
    tiles: impl Iterator<Item = (usize, usize)>,
    blank_home: usize,
) -> [u32; PLACES.end] {
    let mut places = [u32::MAX; _];
    for (cell, home) in tiles {
        let Field { word, shift } = Field::new(home, blank_home);
        places[word] ^= (NOWHERE ^ cell as u32) << shift;
    }
    places
}

#[inline(always)]
pub(super) fn head(node: &Node) -> Head {
    let pair = |low: usize| u64::from(node[low]) | u64::from(node[low + 1]) << 32;
    let (slack, trail) = (pair(SLACK.start), Trail(pair(TRAIL[0])));
    Head { slack, trail, edge: Edge(node[EDGE]), moves_left: node[MOVES_LEFT] }
}

pub(super) fn set_head(mut node: Node, head: Head) -> Node {
    for (low, pair) in [(SLACK.start, head.slack), (TRAIL[0], head.trail.0)] {
        (node[low], node[low + 1]) = (pair as u32, (pair >> 32) as u32);
    }
    (node[EDGE], node[MOVES_LEFT]) = (head.edge.0, head.moves_left);
    node
}
