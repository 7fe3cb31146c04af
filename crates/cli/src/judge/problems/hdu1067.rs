//! HDU 1067 and POJ 2046, "Gap".

use crate::judge::problem::{Cases, Layout, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["hdu1067", "poj2046"],
    about: "Gap: the fewest moves (also poj2046)",
    puzzle: Puzzle::Gap,
    cases: Cases::Counted,
    symbols: Symbols::Numbers,
    layout: Layout { before: "\n", ..Layout::rows_of(7) },
    reply: Reply::Length,
    unsolvable: Some("-1"),
};
