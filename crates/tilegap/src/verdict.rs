//! The verdict on a solution that someone brings.

use serde::ser::SerializeMap;

use crate::Status;

/// Whether some moves solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// They are legal, and end at the goal.
    Valid,
    /// One of them breaks the rules.
    Illegal,
    /// They are legal, and end elsewhere.
    Unfinished,
}

impl Verdict {
    pub(crate) fn of(all_legal: bool, at_goal: bool) -> Self {
        match (all_legal, at_goal) {
            (false, _) => Self::Illegal,
            (true, true) => Self::Valid,
            (true, false) => Self::Unfinished,
        }
    }

    /// Adds the JSON fields that every check has.
    pub(crate) fn serialize_with<M: SerializeMap>(
        self,
        length: u32,
        illegal_move: Option<usize>,
        message: &str,
        fields: &mut M,
    ) -> Result<(), M::Error> {
        fields.serialize_entry("valid", &(self == Self::Valid))?;
        fields.serialize_entry("verdict", &self)?;
        fields.serialize_entry("length", &length)?;
        fields.serialize_entry("illegal_move", &illegal_move)?;
        fields.serialize_entry("message", message)
    }
}

/// How a valid solution compares with the solver's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Comparison {
    /// Whether it is a shortest one; `None` if a limit left that open.
    pub shortest: Option<bool>,
    /// The fewest moves, if they are proved.
    pub optimum: Option<u32>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
}

impl Comparison {
    /// Compares a solution of `given` moves with an answer whose best has `found` moves.
    pub(crate) fn new(given: u32, status: Status, found: Option<u32>, lower_bound: u32) -> Self {
        assert!(
            given >= lower_bound,
            "internal error: a valid solution is shorter than the proved bound; please report this"
        );
        let is_beaten = found.is_some_and(|found| found < given);
        let shortest = if is_beaten { Some(false) } else { (given == lower_bound).then_some(true) };
        Self { shortest, optimum: found.filter(|_| status == Status::Optimal), lower_bound }
    }

    /// The comparison as a sentence.
    pub fn summary(&self) -> String {
        let bound = self.lower_bound;
        match (self.shortest, self.optimum) {
            (Some(true), _) => "it is a shortest solution".to_owned(),
            (Some(false), Some(optimum)) => format!("it is not shortest: the optimum is {optimum}"),
            (Some(false), None) => format!("it is not shortest: the optimum is at least {bound}"),
            (None, _) => format!("a limit came before the proof: the optimum is at least {bound}"),
        }
    }
}
