//! The 32-bit words of a node.

use std::ops::Range;

use crate::tiles::Move;

/// The cell of each tile, in six fields of five bits a word. A field without a tile holds [`NOWHERE`].
pub(super) const PLACES: Range<usize> = 0..4;
/// The fsm's last edge.
pub(super) const EDGE: usize = 4;
/// The low and the high word of a [`Trail`].
pub(super) const TRAIL: [usize; 2] = [5, 6];
/// Bit 0 and bit 1 of the distance of each group.
pub(super) const ONES: usize = 7;
pub(super) const TWOS: usize = 8;
/// A byte for each sum h: 128 + (length − g − h) / 2. A move that lowers h leaves it alone, and one
/// that raises h takes 1 from it. So its top bit clears exactly when g + h exceeds the length.
pub(super) const SLACK: Range<usize> = 9..11;
/// The number of the [`Field`] of the tile that moved last.
pub(super) const TILE: usize = 11;
/// The node's depth as a fraction of the iteration's length, which probes need.
pub(super) const DEPTH: usize = 12;
pub(super) const WORDS: usize = 13;

/// A node has a bit for each group, and a byte for each sum.
pub(super) const MOST_GROUPS: usize = 32;
pub(super) const MOST_SUMS: usize = 4 * (SLACK.end - SLACK.start);

pub(super) const NOWHERE: u32 = 31;
/// The top bits of a word of [`SLACK`].
pub(super) const ALIVE: u32 = 0x8080_8080;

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

/// The first moves from some ancestor to a node: two bits each, under a leading one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trail(u64);

impl Trail {
    /// It takes no more moves than this.
    pub const MOST_MOVES: u32 = 31;

    pub fn of(node: &Node) -> Self {
        Self(u64::from(node[TRAIL[0]]) | u64::from(node[TRAIL[1]]) << 32)
    }

    /// Makes `node` the ancestor, and returns the trail that it had.
    pub fn restart(node: &mut Node) -> Self {
        let trail = Self::of(node);
        (node[TRAIL[0]], node[TRAIL[1]]) = (1, 0);
        trail
    }

    pub fn is_full(self) -> bool {
        self.0.ilog2() == 2 * Self::MOST_MOVES
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        (0..self.0.ilog2() / 2)
            .rev()
            .map(move |back| Move::ALL[(self.0 >> (2 * back) & 3) as usize])
    }

    /// Sorts trails in the order of their moves, if none begins another.
    pub fn key(self) -> u64 {
        self.0 << self.0.leading_zeros()
    }
}
