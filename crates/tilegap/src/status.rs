//! The verdict on one puzzle.

use std::fmt;

use serde::de::{Deserialize, Deserializer};
use serde::ser::SerializeMap;
use tilegap_search::{Outcome, Search, Stop};

/// What is known about a puzzle after solving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a solution, proved shortest.
    Optimal,
    /// There is a solution, not proved shortest.
    Solved,
    /// It is proved that there is no solution.
    Unsolvable,
    /// A limit ended the search first.
    Unknown,
}

impl Status {
    /// The verdict of a search whose best solution, if any, costs `length`; then that solution, and
    /// the limit that left the verdict short of a proof.
    ///
    /// # Panics
    ///
    /// If the solution refutes the search's bound: some pruning rule is then unsound.
    pub(crate) fn settle<M>(
        search: Search<M>,
        length: Option<u32>,
    ) -> (Self, Option<Vec<M>>, Option<Stop>) {
        let (moves, stop) = match search.outcome {
            Outcome::Unsolvable => return (Self::Unsolvable, None, None),
            Outcome::Solved(moves) => (Some(moves), None),
            Outcome::Stopped { reason, best } => (best, Some(reason)),
        };
        match length {
            Some(length) if length < search.lower_bound => internal_error(format_args!(
                "a solution of {length} moves refutes the proved bound of {}",
                search.lower_bound
            )),
            Some(length) if length == search.lower_bound => (Self::Optimal, moves, None),
            Some(_) => (Self::Solved, moves, stop),
            None => (Self::Unknown, None, stop),
        }
    }

    /// The name that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }

    pub(crate) fn summary(self, length: Option<u32>, lower_bound: u32) -> String {
        let moves = counted_moves(length.unwrap_or(0));
        match self {
            Self::Optimal => moves + ", proved shortest",
            Self::Solved => format!("{moves}; no solution has fewer than {lower_bound}"),
            Self::Unsolvable => "unsolvable".to_owned(),
            Self::Unknown => {
                format!("unknown; no solution has fewer than {}", counted_moves(lower_bound))
            }
        }
    }

    /// Adds the JSON fields that every answer has.
    pub(crate) fn serialize_with<M: SerializeMap>(
        self,
        length: Option<u32>,
        lower_bound: u32,
        fields: &mut M,
    ) -> Result<(), M::Error> {
        fields.serialize_entry("status", &self)?;
        fields.serialize_entry("length", &length)?;
        fields.serialize_entry("lower_bound", &(self != Self::Unsolvable).then_some(lower_bound))
    }
}

/// The limit that a JSON `reason` names. An unsolvable board's reason names none.
pub(crate) fn deserialize_stop<'de, D: Deserializer<'de>>(
    reason: D,
) -> Result<Option<Stop>, D::Error> {
    let reason = String::deserialize(reason)?;
    Ok([Stop::Time, Stop::Memory, Stop::Cancelled]
        .into_iter()
        .find(|stop| stop.to_string() == reason))
}

/// Ends the work, because the solver has contradicted itself and its answer cannot be trusted.
#[cold]
pub(crate) fn internal_error(fault: fmt::Arguments<'_>) -> ! {
    panic!("internal error: {fault}; please report this, with the puzzle and the options")
}

/// "1 move" or "2 moves".
pub(crate) fn counted_moves(count: u32) -> String {
    let mut text = String::with_capacity(32);
    text.extend([itoa::Buffer::new().format(count), if count == 1 { " move" } else { " moves" }]);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settle(length: u32, lower_bound: u32) -> Status {
        let outcome =
            Outcome::Stopped { reason: Stop::Time, best: Some(vec![(); length as usize]) };
        Status::settle(Search::new(outcome, lower_bound, Default::default()), Some(length)).0
    }

    #[test]
    fn only_a_length_that_equals_the_bound_is_optimal() {
        assert_eq!([settle(5, 5), settle(6, 5)], [Status::Optimal, Status::Solved]);
    }

    #[test]
    #[should_panic(
        expected = "internal error: a solution of 4 moves refutes the proved bound of 5"
    )]
    fn a_bound_above_a_solution_is_an_internal_error() {
        settle(4, 5);
    }
}
