//! The work that a search has done.

use std::ops::AddAssign;

#[derive(Clone, Copy, Default)]
pub(crate) struct Nodes {
    pub generated: u64,
    /// Those whose successors were searched.
    pub expanded: u64,
}

impl AddAssign for Nodes {
    fn add_assign(&mut self, other: Self) {
        self.generated += other.generated;
        self.expanded += other.expanded;
    }
}
