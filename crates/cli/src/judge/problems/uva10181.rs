//! UVa 10181, "15-Puzzle Problem".

use crate::judge::problem::{Cases, Layout, Moves, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["uva10181"],
    about: "15-Puzzle Problem: any solution of up to 50 moves",
    puzzle: Puzzle::FIFTEEN,
    cases: Cases::Counted,
    symbols: Symbols::Numbers,
    layout: Layout::rows_of(4),
    reply: Reply::Moves(Moves { capitals: true, most: Some(50), ..Moves::PLAIN }),
    unsolvable: Some("This puzzle is not solvable."),
};
