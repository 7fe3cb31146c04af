//! Aizu Online Judge ALDS1_13_C, "15 Puzzle".

use crate::judge::problem::{Cases, Layout, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["aoj13c"],
    about: "15 Puzzle: the fewest moves",
    puzzle: Puzzle::FIFTEEN,
    cases: Cases::One,
    symbols: Symbols::Numbers,
    layout: Layout::rows_of(4),
    reply: Reply::Length,
    unsolvable: None,
};
