//! The result for one board, which every front end reports.

use serde::ser::{Serialize, SerializeMap, Serializer};
use smallvec::SmallVec;
use tilegap_search::{Search, Stop};

use super::{Board, Goal, Metric, Move, Notation, Options};
use crate::status::internal_error;
use crate::{Comparison, Status};

/// What is known about a board after solving it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The board that was asked about.
    pub board: Board,
    /// The solved board.
    pub goal: Board,
    /// What counts as one move.
    pub metric: Metric,
    /// How moves are written.
    pub notation: Notation,
    /// The verdict.
    pub status: Status,
    /// The best solution found, as steps of the blank.
    pub steps: Option<Vec<Move>>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The caller's bound, which `lower_bound` and `status` rest on.
    pub assumed_lower_bound: Option<u32>,
    /// The limit that ended the search, if one did.
    pub stop: Option<Stop>,
    /// The shortest solutions, if all were asked for.
    pub solutions: Option<Solutions>,
    /// The nodes generated: positions whose heuristic was evaluated.
    pub nodes: u64,
    /// The nodes expanded: positions whose children were generated.
    pub expanded: u64,
    /// The time taken.
    pub seconds: f64,
}

/// Shortest solutions, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions {
    /// Each one's steps.
    pub found: Vec<Vec<Move>>,
    /// Whether there are more or, after a stop, may be.
    pub more: bool,
}

impl Answer {
    pub(super) fn new(board: &Board, goal: Board, options: &Options, search: Search<Move>) -> Self {
        let length = search.moves().map(|steps| options.metric.length(steps));
        let Search { lower_bound, nodes, expanded, .. } = search;
        let (status, steps, stop) = Status::settle(search, length);
        Self {
            board: board.clone(),
            goal,
            metric: options.metric,
            notation: options.notation,
            status,
            steps,
            lower_bound,
            assumed_lower_bound: options.lower_bound.filter(|_| status != Status::Unsolvable),
            stop,
            solutions: None,
            nodes,
            expanded,
            seconds: 0.0,
        }
    }

    pub(super) fn listed(&self) -> impl Iterator<Item = &[Move]> {
        self.solutions.iter().flat_map(|all| &all.found).map(Vec::as_slice)
    }

    /// Replays every solution, and panics unless each reaches the goal and the listed ones are shortest.
    pub(super) fn verify(&self) {
        let Self { board, goal, .. } = self;
        for steps in self.steps.as_deref().into_iter().chain(self.listed()) {
            if !solves(board, goal, steps) {
                internal_error(format_args!("the moves found do not solve {board}"));
            }
        }
        if self.listed().any(|steps| self.metric.length(steps) != self.lower_bound) {
            internal_error(format_args!("the shortest solutions of {board} differ in length"));
        }
    }

    /// The solution's length in the answer's metric.
    pub fn length(&self) -> Option<u32> {
        self.steps.as_deref().map(|steps| self.metric.length(steps))
    }

    /// How a solution of `length` moves compares with this answer.
    pub fn compare(&self, length: u32) -> Comparison {
        Comparison::new(length, self.status, self.length(), self.lower_bound)
    }

    /// The solution in the answer's notation.
    pub fn moves(&self) -> Option<String> {
        self.steps.as_deref().map(|steps| self.notation.write(&self.board, steps))
    }

    /// Why the board is unsolvable, or which limit ended the search.
    pub fn reason(&self) -> Option<String> {
        if self.status != Status::Unsolvable {
            return self.stop.map(|stop| stop.to_string());
        }
        let cause = match self.board.size().is_line() {
            true => {
                "the tiles are in another order than the goal's, and in a single line they cannot pass each other"
            }
            false => {
                "the board's parity differs from the goal's, as if two tiles were swapped, and no move changes that"
            }
        };
        let goals: Vec<_> = self.reachable_goals().map(|name| format!("`{name}`")).collect();
        Some(match goals.is_empty() {
            true => format!("{cause}; it reaches none of the usual goals"),
            false => format!("{cause}; it can reach the goal {}", goals.join(" or ")),
        })
    }

    /// The names of the usual goals that the board can reach.
    pub fn reachable_goals(&self) -> impl Iterator<Item = &'static str> {
        let reaches = |goal: &Goal| {
            goal.board(self.board.size()).is_ok_and(|goal| self.board.can_reach(&goal))
        };
        Goal::NAMED.into_iter().filter(move |(_, goal)| reaches(goal)).map(|(name, _)| name)
    }

    /// The verdict in a few words, such as "52 moves, proved shortest". If it rests on a bound that
    /// the caller gave, it says so.
    pub fn summary(&self) -> String {
        let summary = self.status.summary(self.length(), self.lower_bound);
        match self.assumed_lower_bound {
            Some(bound) => format!("{summary}, assuming the given lower bound of {bound}"),
            None => summary,
        }
    }
}

/// Whether `steps` lead from `board` to `goal`. Unlike [`Board::play`], it has no branch on a step's
/// direction, which would be mispredicted so often as to cost more than looking up a small board.
pub(super) fn solves(board: &Board, goal: &Board, steps: &[Move]) -> bool {
    let (width, mut tiles) = (board.size().width(), SmallVec::<u16, 16>::from(board.tiles()));
    let (tiles, mut blank) = (&mut tiles[..], board.blank());
    let mut column = blank % width;
    // What each move adds to the blank's column and cell, in the order of `Move`.
    let changes = [(0, width as isize), (-1, -1), (1, 1), (0, -(width as isize))];
    for &step in steps {
        let (across, along) = changes[step as usize];
        let next = blank.wrapping_add_signed(along);
        column = column.wrapping_add_signed(across);
        if column >= width || next >= tiles.len() {
            return false;
        }
        (tiles[blank], blank) = (tiles[next], next);
    }
    tiles[blank] = 0;
    tiles == goal.tiles()
}

/// The fields of the command line's JSON. Those that do not apply are null or, if rare, left out.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        self.board.serialize_with(&self.goal, self.metric, &mut fields)?;
        self.status.serialize_with(self.length(), self.lower_bound, &mut fields)?;
        if let Some(assumed) = self.assumed_lower_bound {
            fields.serialize_entry("assumed_lower_bound", &assumed)?;
        }
        fields.serialize_entry("notation", &self.notation)?;
        fields.serialize_entry("moves", &self.moves())?;
        if let Some(Solutions { found, more }) = &self.solutions {
            let written: Vec<_> =
                found.iter().map(|steps| self.notation.write(&self.board, steps)).collect();
            fields.serialize_entry("solutions", &written)?;
            fields.serialize_entry("more_solutions", more)?;
        }
        if let Some(reason) = self.reason() {
            fields.serialize_entry("reason", &reason)?;
        }
        fields.serialize_entry("nodes", &self.nodes)?;
        fields.serialize_entry("seconds", &self.seconds)?;
        fields.end()
    }
}
