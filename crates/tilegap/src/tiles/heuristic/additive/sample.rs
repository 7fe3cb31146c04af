//! Positions drawn evenly from a search tree.

use tilegap_search::ida::Space;
use tilegap_search::{Control, Stop};

use super::stack::{BATCH, Stack};
use super::tree::AdditiveTree;
use crate::tiles::puzzle::task::Task;

impl AdditiveTree {
    /// Up to `most` of the positions that the search for solutions of `length` moves expands.
    pub fn sample(&self, length: u32, most: usize, control: &Control) -> Result<Vec<Task>, Stop> {
        let mut stack = self.stack(length.max(self.least_length()));
        let (mut drawn, mut spacing, mut next) = (Vec::new(), 1, 0);
        stack.retain(0, &|root| !root.is_goal());
        while stack.len() > 0 {
            let first = stack.len().saturating_sub(BATCH);
            if stack.expand(first).met_goal {
                break;
            }
            next += first;
            while next < stack.len() {
                drawn.push(self.position(&*stack, next));
                next += spacing;
            }
            next -= stack.len();
            // The size of the tree is not known beforehand, so the sample is thinned as it fills.
            while drawn.len() > most {
                drawn = drawn.into_iter().step_by(2).collect();
                spacing *= 2;
            }
            control.check()?;
        }
        Ok(drawn)
    }

    fn position(&self, stack: &dyn Stack, node: usize) -> Task {
        let (size, blank) = (self.collection.size, stack.head(node).edge.blank());
        let mut homes = stack.homes(node).map(u16::from);
        homes[blank] = self.collection.blank_home as u16;
        Task { size, homes: homes[..size.cells()].into(), blank }
    }
}
