//! The result for one deal, which every front end reports.

use serde::ser::{Serialize, SerializeMap, Serializer};
use tilegap_search::{Search, Stop};

use super::card::Name;
use super::{Deal, Move};
use crate::{Comparison, Status};

/// What is known about a deal after solving it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The deal that was asked about.
    pub deal: Deal,
    /// The verdict.
    pub status: Status,
    /// The shortest win found.
    pub moves: Option<Vec<Move>>,
    /// No win is shorter than this.
    pub lower_bound: u32,
    /// The limit that ended the search, if one did.
    pub stop: Option<Stop>,
    /// The best line of a deal that was not won, if it was asked for.
    pub best: Option<BestLine>,
    /// The positions generated.
    pub nodes: u64,
    /// The positions whose successors were searched.
    pub expanded: u64,
    /// The time taken.
    pub seconds: f64,
}

/// The line of play that puts the most cards in their final runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestLine {
    /// The moves.
    pub moves: Vec<Move>,
    /// The cards, aces aside, that then lie in a run from the start of a row.
    pub placed: u32,
    /// Whether it is proved that no line places more.
    pub proved: bool,
}

impl Answer {
    pub(super) fn new(deal: &Deal, search: Search<Move>) -> Self {
        let Search { lower_bound, nodes, expanded, .. } = search;
        let length = search.moves().map(|moves| moves.len() as u32);
        let (status, moves, stop) = Status::settle(search, length);
        Self {
            deal: deal.clone(),
            status,
            moves,
            lower_bound,
            stop,
            best: None,
            nodes,
            expanded,
            seconds: 0.0,
        }
    }

    /// The number of moves in the win.
    pub fn length(&self) -> Option<u32> {
        self.moves.as_ref().map(|moves| moves.len() as u32)
    }

    /// The win, or else the best line, or else no moves.
    pub fn line(&self) -> &[Move] {
        let best = self.best.as_ref().map(|best| &best.moves[..]);
        self.moves.as_deref().or(best).unwrap_or_default()
    }

    /// How a solution of `length` moves compares with this answer.
    pub fn compare(&self, length: u32) -> Comparison {
        Comparison::new(length, self.status, self.length(), self.lower_bound)
    }

    /// The win as [`check`](super::check()) reads it: `27 35 12`.
    pub fn solution(&self) -> Option<String> {
        self.moves.as_deref().map(|moves| self.deal.write_moves(moves))
    }

    /// The verdict in a few words, such as "33 moves, proved shortest".
    pub fn summary(&self) -> String {
        self.status.summary(self.length(), self.lower_bound)
    }

    fn written(&self, moves: &[Move]) -> Vec<WrittenMove> {
        let from_one = |(row, column): (u8, u8)| [row + 1, column + 1];
        let name = |card| self.deal.spelling().name(card);
        moves
            .iter()
            .map(|step| WrittenMove {
                card: name(step.card),
                from: from_one(step.from),
                to: from_one(step.to),
            })
            .collect()
    }
}

#[derive(serde::Serialize)]
struct WrittenMove {
    card: Name,
    from: [u8; 2],
    to: [u8; 2],
}

#[derive(serde::Serialize)]
struct WrittenLine {
    placed: u32,
    proved: bool,
    moves: Vec<WrittenMove>,
    solution: String,
}

/// The fields of a JSON answer. Those that do not apply are null or, if rare, left out.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("deal", &self.deal)?;
        fields.serialize_entry("rules", &self.deal.rules())?;
        self.status.serialize_with(self.length(), self.lower_bound, &mut fields)?;
        fields.serialize_entry("moves", &self.moves.as_deref().map(|moves| self.written(moves)))?;
        fields.serialize_entry("solution", &self.solution())?;
        if let Some(&BestLine { ref moves, placed, proved }) = self.best.as_ref() {
            let line = WrittenLine {
                placed,
                proved,
                moves: self.written(moves),
                solution: self.deal.write_moves(moves),
            };
            fields.serialize_entry("best", &line)?;
        }
        if let Some(stop) = self.stop {
            fields.serialize_entry("reason", &stop.to_string())?;
        }
        fields.serialize_entry("nodes", &self.nodes)?;
        fields.serialize_entry("seconds", &self.seconds)?;
        fields.end()
    }
}
