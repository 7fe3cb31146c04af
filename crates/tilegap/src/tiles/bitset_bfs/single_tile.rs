//! The search in single-tile moves, where each level is one pull.

use tilegap_search::{Control, Stop};

use super::pull::Graph;
use super::set::BitSet;

/// A breadth-first search of a graph that is bipartite by rows: every move joins an even row to an
/// odd one.
pub(crate) struct BitsetBfs {
    /// The states reached so far.
    pub seen: BitSet,
    /// For each row, a lower bound on its states' distances, with their parity.
    nearest: Vec<u8>,
    /// The rows that hold states at the greatest distance so far.
    frontier: Vec<bool>,
    depth: usize,
}

impl BitsetBfs {
    /// Starts from the states in `seen`. Rows are passed over until their `nearest` distance.
    pub fn new(seen: BitSet, nearest: Vec<u8>) -> Self {
        let frontier = seen.counts.iter().map(|&count| count > 0).collect();
        Self { seen, nearest, frontier, depth: 0 }
    }

    /// The distance of the states that the next level will add.
    pub fn next_depth(&self) -> usize {
        self.depth + 1
    }

    /// Adds the states one move further out, to `marks` as well, and tells whether there were any.
    ///
    /// Whole rows are pulled, not just their newest states. The older ones' neighbours are already
    /// seen, so the frontier needs only a flag for each row.
    pub fn add_level(
        &mut self,
        graph: &impl Graph,
        marks: Option<&mut BitSet>,
        control: &Control,
    ) -> Result<bool, Stop> {
        self.depth += 1;
        let (depth, nearest) = (self.depth, &self.nearest);
        let targets = self.seen.open_rows(0..nearest.len(), |row| {
            let nearest = usize::from(nearest[row]);
            (nearest <= depth) & (nearest % 2 == depth % 2)
        });
        let before = self.seen.counts.clone();
        self.seen.pull(graph, &self.frontier, &targets, marks, control)?;
        for ((grew, now), before) in self.frontier.iter_mut().zip(&self.seen.counts).zip(&before) {
            *grew = now != before;
        }
        Ok(self.seen.counts != before)
    }
}
