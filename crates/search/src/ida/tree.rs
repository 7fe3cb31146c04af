//! What the driver asks of a puzzle.

use std::ops::Range;

/// The move sequences from one start, pruned by a lower bound.
pub trait Tree: Sync {
    /// What a sequence leaves for its continuations, such as a state and its bound.
    type Node;
    /// A move, as it appears in a solution.
    type Move: Copy + Send;
    /// One thread's working memory for one iteration.
    type Scratch;

    /// The lengths of solutions differ by multiples of this: 2 where they all have one parity.
    const STRIDE: u32 = 1;

    /// A length that no solution beats, and that differs from theirs by a multiple of the stride.
    /// It is 0 only if the start is solved.
    fn lower_bound(&self) -> u32;

    /// Begins an iteration that seeks solutions of `length` moves.
    fn root(&self, length: u32) -> (Self::Node, Self::Scratch);

    /// Pushes the children of `batch` that may be solved in [`Batch::moves_left`] more moves, in
    /// the order of their parents and then of their moves. With no moves left, it must push only
    /// goals. Returns the number of children whose bound it evaluated.
    ///
    /// Threads that make the same calls from the root must get the same children.
    fn expand(
        &self,
        batch: Batch<'_, Self::Node, Self::Move>,
        scratch: &mut Self::Scratch,
        children: &mut Level<Self::Node, Self::Move>,
    ) -> u64;
}

/// The children of one batch.
#[derive(Debug)]
pub struct Level<N, M> {
    pub(super) nodes: Vec<N>,
    /// For each node, its parent's index in the batch and the move from there.
    pub(super) links: Vec<(u32, M)>,
    /// The nodes that were expanded last. Those after them wait.
    pub(super) batch: Range<usize>,
}

impl<N, M> Level<N, M> {
    pub(super) fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), links: Vec::with_capacity(nodes), batch: 0..0 }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.batch = 0..0;
    }

    /// Adds the `node` that `step` reaches from the batch's node number `parent`.
    #[inline(always)]
    pub fn push(&mut self, parent: usize, step: M, node: N) -> &mut N {
        self.links.push((parent as u32, step));
        self.nodes.push_mut(node)
    }
}

/// Nodes at one depth, to be expanded together.
#[derive(Debug)]
pub struct Batch<'a, N, M> {
    /// The nodes, in order.
    pub nodes: &'a [N],
    /// The moves that remain to each child.
    pub moves_left: u32,
    /// From the root's level to that of `nodes`.
    pub(super) levels: &'a [Level<N, M>],
}

impl<'a, N, M> Batch<'a, N, M> {
    /// The number of moves from the root to each node.
    #[inline]
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// Node number `index`, then its parent, and so on up to the root.
    #[inline]
    pub fn lineage(&self, mut index: usize) -> impl Iterator<Item = &'a N> + use<'a, N, M> {
        self.levels.iter().rev().map(move |level| {
            let place = level.batch.start + index;
            index = level.links.get(place).map_or(0, |&(parent, _)| parent as usize);
            &level.nodes[place]
        })
    }
}
