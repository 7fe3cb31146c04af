//! Luogu P1379, the eight puzzle with the blank in the middle.

use crate::judge::problem::{Cases, Layout, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["luogu1379"],
    about: "Eight: the fewest moves to 123804765",
    puzzle: Puzzle::Board { goal: &[1, 2, 3, 8, 0, 4, 7, 6, 5], hardest: 30 },
    cases: Cases::One,
    symbols: Symbols::Characters { blank: b'0' },
    layout: Layout { between: "", ..Layout::rows_of(9) },
    reply: Reply::Length,
    unsolvable: None,
};
