//! The pruning rules of the depth-first search, which tests can switch off one by one.
//!
//! Symmetry reduction needs no switch: a search is given either the plain game or the reduced one.

/// A pruning rule. Its argument is beside the code that uses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    /// A step is not searched while it sleeps.
    SleepSets,
    /// A step that is a persistent set by itself is the only one searched.
    PersistentStep,
    /// The relaxed game bans sleeping steps, and must wake them all.
    SleeperBan,
    /// A misplaced card that can never move is a dead end.
    StuckCard,
    /// So are unmovable cards of one suit in two rows, or of two suits in one.
    SuitClash,
    /// A position that cannot place more cards than the best line is dropped.
    PlacedBound,
    /// So is one whose admissible heuristic rules out a shorter win.
    LowerBound,
    /// A position is searched once. Without this, only those that may lie on a cycle are stored.
    Transpositions,
    /// A reduced position is skipped if it was searched with more freedom for its twos.
    Dominance,
}

/// The rules in use. Outside tests that is all of them, so the checks compile to nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Pruning {
    #[cfg(test)]
    pub off: u16,
}

impl Pruning {
    #[cfg(not(test))]
    #[inline(always)]
    pub fn uses(self, _: Rule) -> bool {
        true
    }

    #[cfg(test)]
    pub fn uses(self, rule: Rule) -> bool {
        self.off >> rule as u16 & 1 == 0
    }
}
