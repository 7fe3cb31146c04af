//! How a search ends.

use std::fmt;
use std::ops::{Add, AddAssign};

/// The limit that ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// Going on would need more memory than is allowed.
    Memory,
    /// The caller cancelled it.
    Cancelled,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit",
            Self::Memory => "memory limit",
            Self::Cancelled => "interrupted",
        })
    }
}

impl std::error::Error for Stop {}

/// The three ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// These moves reach a goal. They are proved shortest when they cost [`Search::lower_bound`].
    Solved(Vec<M>),
    /// It is proved that no moves reach a goal.
    Unsolvable,
    /// A limit came first.
    Stopped {
        /// Which limit.
        reason: Stop,
        /// The shortest solution found before it.
        best: Option<Vec<M>>,
    },
}

/// What some searching cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nodes {
    /// The nodes generated.
    pub generated: u64,
    /// The nodes whose children were generated.
    pub expanded: u64,
}

impl AddAssign for Nodes {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.generated += other.generated;
        self.expanded += other.expanded;
    }
}

impl Add for Nodes {
    type Output = Self;

    #[inline]
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

/// A finished search: its outcome, what it proved and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search<M> {
    /// How it ended.
    pub outcome: Outcome<M>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The nodes generated. A state that is reached again counts again.
    pub nodes: u64,
    /// The nodes whose children were generated.
    pub expanded: u64,
    /// The memory of the states that [`bfs`](crate::bfs), [`bidirectional`](crate::bidirectional),
    /// [`astar`](crate::astar) or [`ida::search`](crate::ida::search) kept. Other searches say 0.
    pub bytes: u64,
}

impl<M> Search<M> {
    /// A search that ended in this way, at the cost of so many `nodes`.
    pub fn new(outcome: Outcome<M>, lower_bound: u32, nodes: Nodes) -> Self {
        Self { outcome, lower_bound, nodes: nodes.generated, expanded: nodes.expanded, bytes: 0 }
    }

    /// The end of a search that finds only shortest solutions, and had proved `lower_bound`.
    pub(crate) fn shortest(
        end: Result<Option<Vec<M>>, Stop>,
        lower_bound: u32,
        nodes: Nodes,
        bytes: u64,
    ) -> Self {
        let (lower_bound, outcome) = match end {
            Ok(Some(moves)) => (moves.len() as u32, Outcome::Solved(moves)),
            Ok(None) => (0, Outcome::Unsolvable),
            Err(reason) => (lower_bound, Outcome::Stopped { reason, best: None }),
        };
        Self { bytes, ..Self::new(outcome, lower_bound, nodes) }
    }

    /// The best solution found, if any.
    pub fn moves(&self) -> Option<&[M]> {
        match &self.outcome {
            Outcome::Solved(moves) => Some(moves),
            Outcome::Stopped { best, .. } => best.as_deref(),
            Outcome::Unsolvable => None,
        }
    }
}
