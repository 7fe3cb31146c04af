//! HDU 3567, "Eight II".

use crate::judge::problem::{Cases, Layout, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["hdu3567"],
    about: "Eight II: the first shortest way from one board to another",
    puzzle: Puzzle::Pair,
    cases: Cases::Counted,
    symbols: Symbols::Characters { blank: b'X' },
    layout: Layout { between: "", ..Layout::rows_of(9) },
    reply: Reply::FirstShortest,
    unsolvable: None,
};
