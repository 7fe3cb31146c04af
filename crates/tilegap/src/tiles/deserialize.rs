//! Answers from serde, by way of the readers of boards and moves.

use serde::de::{Deserialize, Deserializer, Error};
use tilegap_search::Stop;

use super::answer::solves;
use super::{Answer, Board, Metric, Notation, Solutions};
use crate::Status;

#[derive(serde::Deserialize)]
struct WrittenAnswer {
    #[serde(deserialize_with = "rows")]
    board: Board,
    #[serde(deserialize_with = "rows")]
    goal: Board,
    metric: Metric,
    notation: Notation,
    status: Status,
    moves: Option<String>,
    lower_bound: Option<u32>,
    assumed_lower_bound: Option<u32>,
    #[serde(default, rename = "reason", deserialize_with = "crate::status::deserialize_stop")]
    stop: Option<Stop>,
    solutions: Option<Vec<String>>,
    #[serde(default)]
    more_solutions: bool,
    nodes: u64,
    seconds: f64,
}

/// In an answer, a board with no `/` is a single row, which the reader would take for a flat list.
fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
    let text = String::deserialize(deserializer)?;
    if text.contains('/') { text } else { text + "/" }.parse().map_err(D::Error::custom)
}

/// Takes what an answer serialises to, and replays its solutions. That has no `expanded`, which is 0.
impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = WrittenAnswer::deserialize(deserializer)?;
        let WrittenAnswer { board, goal, notation, more_solutions: more, .. } = written;
        let replay = |moves: String| {
            let steps = notation.read(&board, &moves).map_err(D::Error::custom)?;
            let is_solution = board.size() == goal.size() && solves(&board, &goal, &steps);
            is_solution
                .then_some(steps)
                .ok_or_else(|| D::Error::custom("the moves do not solve the board"))
        };
        let listed = written.solutions.map(|all| all.into_iter().map(replay).collect());
        Ok(Self {
            steps: written.moves.map(replay).transpose()?,
            solutions: listed.transpose()?.map(|found| Solutions { found, more }),
            board,
            goal,
            metric: written.metric,
            notation,
            status: written.status,
            lower_bound: written.lower_bound.unwrap_or(0),
            assumed_lower_bound: written.assumed_lower_bound,
            stop: written.stop,
            nodes: written.nodes,
            expanded: 0,
            seconds: written.seconds,
        })
    }
}
