//! What an iteration asks of a puzzle, in its most general form.

use std::ops::ControlFlow;

use crate::Nodes;

/// The move sequences from one start, with a way to walk them depth first.
///
/// Every [`Tree`](super::Tree) is one. Implement it directly only to lay out the nodes yourself,
/// say in vector lanes.
pub trait Space: Sync {
    /// A move, as it appears in a solution.
    type Step: Copy + Send;

    /// The lengths of solutions differ by multiples of this.
    fn stride(&self) -> u32;

    /// The length that deepening starts from. See [`Tree::lower_bound`](super::Tree::lower_bound).
    fn least_length(&self) -> u32;

    /// One thread's search for solutions of `length` moves, about `lanes` nodes at a time.
    fn walker(&self, length: u32, lanes: usize) -> impl Walker<Self::Step>;
}

/// One thread's part in an iteration.
pub trait Walker<M> {
    /// Splits the tree into about `wanted` subtrees, numbered in the order of their moves, and in
    /// the same way on every thread. Returns their number, and what that cost.
    fn fan_out(&mut self, wanted: usize) -> (usize, Nodes);

    /// Searches one `subtree` until `tell` breaks, and tells its solutions in order.
    fn descend(
        &mut self,
        subtree: usize,
        tell: impl FnMut(Event<M>) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
}

/// What a [`Walker`] tells its owner.
#[derive(Debug)]
pub enum Event<M> {
    /// These moves solve the puzzle.
    Solution(Vec<M>),
    /// One more batch was expanded.
    Expanded(Nodes),
}
