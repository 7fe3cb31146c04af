//! Positions drawn evenly from a search tree.

use tilegap_search::ida::Space;
use tilegap_search::{Control, Stop};

use super::columns::Columns;
use super::expand::Expand;
use super::nodes::{EDGE, Field, NOWHERE, Node};
use super::{AdditiveTree, BATCH};
use crate::tiles::fsm_pruning::Edge;
use crate::tiles::puzzle::task::Task;

impl AdditiveTree<'_> {
    /// Up to `most` of the positions that the search for solutions of `length` moves expands.
    pub fn sample(&self, length: u32, most: usize, control: &Control) -> Result<Vec<Task>, Stop> {
        let (mut stack, mut queries) = (Columns::new(), Columns::new());
        if !self.is_goal(&self.root) {
            stack.push(self.root(length.max(self.least_length())));
        }
        let (mut drawn, mut spacing, mut next_row) = (Vec::new(), 1, 0);
        while stack.len > 0 {
            let first = stack.len.saturating_sub(BATCH);
            let expand = Expand { tree: self, stack: &mut stack, queries: &mut queries, first };
            if self.level.run(expand).met_goal {
                break;
            }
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
