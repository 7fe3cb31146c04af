//! Where a pattern's tiles lie.

use crate::bits::{ordinal, reorder};

/// The cells that a pattern's tiles fill, and the order in which they fill them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    /// A bit for each filled cell.
    pub cells: u64,
    /// Three bits for each tile, in reading order from the lowest: its ordinal in the goal.
    pub order: u32,
}

impl Placement {
    /// The placement after the tile in `from` goes to the free cell `to`.
    #[inline(always)]
    pub fn moved(self, from: usize, to: usize) -> Self {
        let others = self.cells ^ 1 << from;
        let order = reorder::<3>(self.order, ordinal(others, from), ordinal(others, to));
        Self { cells: others | 1 << to, order }
    }
}
