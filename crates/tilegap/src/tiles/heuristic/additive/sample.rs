//! Positions drawn evenly from a search tree.

use tilegap_search::ida::Space;
use tilegap_search::{Control, Stop};

use super::expand::BATCH;
use super::nodes::{EDGE, Field, NOWHERE, Node};
use super::tree::AdditiveTree;
use super::walker::VectorWalker;
use crate::tiles::fsm_pruning::Edge;
use crate::tiles::puzzle::task::Task;

impl AdditiveTree {
    /// Up to `most` of the positions that the search for solutions of `length` moves expands.
    pub fn sample(&self, length: u32, most: usize, control: &Control) -> Result<Vec<Task>, Stop> {
        let mut walker = VectorWalker::new(self, length.max(self.least_length()), BATCH);
        let (mut drawn, mut spacing, mut next_row) = (Vec::new(), 1, 0);
        walker.stack.retain(0, |root| !self.is_goal(root));
        while walker.stack.len > 0 {
            let first = walker.stack.len.saturating_sub(BATCH);
            if walker.expand(first).met_goal {
                break;
            }
            let stack = &walker.stack;
            next_row += first;
            while next_row < stack.len {
                drawn.push(stack.row(next_row));
                next_row += spacing;
            }
            next_row -= stack.len;
            // The size of the tree is not known beforehand, so the sample is thinned as it fills.
            while drawn.len() > most {
                drawn = drawn.into_iter().step_by(2).collect();
                spacing *= 2;
            }
            control.check()?;
        }
        Ok(drawn.iter().map(|node| self.position(node)).collect())
    }

    fn position(&self, node: &Node) -> Task {
        let (size, blank_home) = (self.collection.size, self.collection.blank_home);
        let mut task = Task {
            size,
            homes: vec![blank_home as u16; size.cells()].into(),
            blank: (node[EDGE] & Edge::BLANK) as usize,
        };
        for home in (0..size.cells()).filter(|&home| home != blank_home) {
            let Field { word, shift } = Field::new(home, blank_home);
            task.homes[(node[word] >> shift & NOWHERE) as usize] = home as u16;
        }
        task
    }
}
