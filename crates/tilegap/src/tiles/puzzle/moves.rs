//! Moves, and the two ways to count them.

use std::str::FromStr;

use crate::Error;

/// One step of the blank. The order, alphabetical, decides which shortest solution comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Move {
    /// The blank goes down.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
    /// The blank goes up.
    Up,
}

impl Move {
    /// Every move, in order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The move that undoes this one, which is also the way that the tile goes.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// `d`, `l`, `r` or `u`.
    #[inline]
    pub const fn letter(self) -> char {
        b"dlru"[self as usize] as char
    }

    /// The steps that take `steps` back.
    pub(crate) fn undoing(steps: &[Self]) -> Vec<Self> {
        steps.iter().rev().map(|step| step.opposite()).collect()
    }
}

/// What counts as one move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// Single-tile moves: each step counts.
    #[default]
    Stm,
    /// Multi-tile moves: a slide of a whole line of tiles counts once.
    Mtm,
}

impl Metric {
    /// The number of moves that `steps` make.
    pub fn length(self, steps: &[Move]) -> u32 {
        match self {
            Self::Stm => steps.len() as u32,
            Self::Mtm => steps.chunk_by(|a, b| a == b).count() as u32,
        }
    }

    /// The steps of each of those moves.
    pub fn moves(self, steps: &[Move]) -> impl DoubleEndedIterator<Item = &[Move]> {
        steps.chunk_by(move |a, b| self == Self::Mtm && a == b)
    }

    /// `stm` or `mtm`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stm => "stm",
            Self::Mtm => "mtm",
        }
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = [Self::Stm, Self::Mtm]
            .into_iter()
            .find(|metric| metric.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| Error::new("the metric is stm or mtm"))
    }
}
