//! Aizu Online Judge ALDS1_13_B, "8 Puzzle".

use crate::judge::problem::{Cases, Layout, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["aoj13b"],
    about: "8 Puzzle: the fewest moves",
    puzzle: Puzzle::EIGHT,
    cases: Cases::One,
    symbols: Symbols::Characters { blank: b'0' },
    layout: Layout::rows_of(3),
    reply: Reply::Length,
    unsolvable: None,
};
