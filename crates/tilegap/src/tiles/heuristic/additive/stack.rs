//! The stack of nodes that one thread searches on, whatever form it keeps them in.

use tilegap_search::Nodes;

use crate::tiles::Move;
use crate::tiles::fsm_pruning::Edge;

/// The most nodes that are expanded together.
pub(super) const BATCH: usize = 256;
pub(super) const MOST_GROUPS: usize = 32;
/// A node has a byte of [slack](Head::slack) for each.
pub(super) const MOST_SUMS: usize = 8;
/// The top bit of each byte of slack.
pub(super) const ALIVE: u64 = 0x8080_8080_8080_8080;

/// Nodes of every depth, numbered from the bottom.
pub(super) trait Stack {
    fn len(&self) -> usize;

    fn head(&self, node: usize) -> Head;

    /// The home of the tile in each cell. The blank's cell holds anything.
    fn homes(&self, node: usize) -> [u8; 32];

    /// Pushes a copy of `node` with an empty trail.
    fn push_copy(&mut self, node: usize);

    /// Of the nodes from `first` on, keeps those that are `wanted`.
    fn retain(&mut self, first: usize, wanted: &dyn Fn(Head) -> bool);

    /// Replaces the nodes from `first` on with those of their children that no sum cuts, the first
    /// move on top.
    fn expand(&mut self, first: usize) -> Expansion;
}

pub(super) struct Expansion {
    pub nodes: Nodes,
    pub met_goal: bool,
}

/// What a node knows besides its tiles.
#[derive(Clone, Copy)]
pub(super) struct Head {
    /// A byte for each sum h: 128 + (`moves_left` − h) / 2. A move that lowers h leaves it alone,
    /// and one that raises h takes 1 from it. So its top bit clears exactly when h is too great.
    pub slack: u64,
    pub trail: Trail,
    /// The FSM's last edge.
    pub edge: Edge,
    pub moves_left: u32,
}

impl Head {
    /// A sum counts every tile, so it is 0 only at the goal.
    #[inline(always)]
    pub fn is_goal(self) -> bool {
        self.moves_left == 2 * (self.slack as u32 & 0x7f)
    }
}

/// The first moves from some ancestor to a node: two bits each, under a leading one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trail(pub u64);

impl Trail {
    pub const EMPTY: Self = Self(1);
    /// It takes no more moves than this.
    pub const MOST_MOVES: u32 = 31;

    #[inline(always)]
    pub fn then(self, step: Move) -> Self {
        std::hint::select_unpredictable(self.is_full(), self, Self(self.0 << 2 | step as u64))
    }

    #[inline(always)]
    pub fn is_full(self) -> bool {
        self.0 >> (2 * Self::MOST_MOVES) != 0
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
