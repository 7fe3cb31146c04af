//! One thread's depth-first walk over batches.

use std::ops::{ControlFlow, Range};

use super::{Batch, Event, Level, Space, Tree, Walker};
use crate::Nodes;

impl<T: Tree> Space for T {
    type Step = T::Move;

    fn stride(&self) -> u32 {
        T::STRIDE
    }

    fn least_length(&self) -> u32 {
        self.lower_bound()
    }

    fn walker(&self, length: u32, lanes: usize) -> impl Walker<T::Move> {
        let (root, scratch) = self.root(length);
        let levels = vec![Level { nodes: vec![root], links: Vec::new(), batch: 0..0 }];
        TreeWalker { tree: self, scratch, levels, length: length as usize, top: 0, lanes }
    }
}

/// A stack of levels, in which each holds the children of the current batch of the one before.
struct TreeWalker<'a, T: Tree> {
    tree: &'a T,
    scratch: T::Scratch,
    levels: Vec<Level<T::Node, T::Move>>,
    length: usize,
    /// The depth of the subtrees' roots.
    top: usize,
    /// The least number of nodes in a batch, where a level has that many.
    lanes: usize,
}

impl<T: Tree> Walker<T::Move> for TreeWalker<'_, T> {
    fn fan_out(&mut self, wanted: usize) -> (usize, Nodes) {
        let mut cost = Nodes::default();
        loop {
            let nodes = self.levels[self.top].nodes.len();
            if nodes >= wanted || nodes == 0 || self.top == self.length {
                return (nodes, cost);
            }
            cost += self.expand(self.top, 0..nodes);
            self.top += 1;
        }
    }

    fn descend(
        &mut self,
        subtree: usize,
        mut tell: impl FnMut(Event<T::Move>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut depth, mut batch) = (self.top, subtree..subtree + 1);
        loop {
            if depth == self.length {
                self.levels[depth].batch = batch.clone();
                batch.try_for_each(|goal| tell(Event::Solution(self.path_to(goal))))?;
            } else {
                tell(Event::Expanded(self.expand(depth, batch)))?;
                depth += 1;
            }
            batch = loop {
                if depth == self.top {
                    return ControlFlow::Continue(());
                }
                match self.next_batch(depth) {
                    Some(batch) => break batch,
                    None => depth -= 1,
                }
            };
        }
    }
}

impl<T: Tree> TreeWalker<'_, T> {
    /// Takes all that waits, if a full batch would leave a short one.
    fn next_batch(&self, depth: usize) -> Option<Range<usize>> {
        let level = &self.levels[depth];
        let (start, end) = (level.batch.end, level.nodes.len());
        let end = if end - start < 2 * self.lanes { end } else { start + self.lanes };
        (start < end).then_some(start..end)
    }

    fn expand(&mut self, depth: usize, nodes: Range<usize>) -> Nodes {
        if self.levels.len() == depth + 1 {
            self.levels.push(Level::with_capacity(2 * self.lanes));
        }
        self.levels[depth].batch = nodes.clone();
        let (levels, below) = self.levels.split_at_mut(depth + 1);
        let moves_left = (self.length - depth - 1) as u32;
        let batch = Batch { nodes: &levels[depth].nodes[nodes], moves_left, levels };
        below[0].clear();
        let expanded = batch.nodes.len() as u64;
        Nodes { generated: self.tree.expand(batch, &mut self.scratch, &mut below[0]), expanded }
    }

    /// The moves to node number `goal` of the deepest level.
    fn path_to(&self, goal: usize) -> Vec<T::Move> {
        let mut path = Vec::with_capacity(self.length);
        let mut place = goal;
        for depth in (1..=self.length).rev() {
            let (parent, step) = self.levels[depth].links[place];
            path.push(step);
            place = self.levels[depth - 1].batch.start + parent as usize;
        }
        path.reverse();
        path
    }
}
