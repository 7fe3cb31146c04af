//! HDU 1043, "Eight".

use crate::judge::problem::{Cases, Layout, Moves, Problem, Puzzle, Reply, Symbols};

pub const PROBLEM: Problem = Problem {
    names: &["hdu1043"],
    about: "Eight: any solution",
    puzzle: Puzzle::EIGHT,
    cases: Cases::UntilEnd,
    symbols: Symbols::Characters { blank: b'x' },
    layout: Layout::rows_of(9),
    reply: Reply::Moves(Moves::PLAIN),
    unsolvable: Some("unsolvable"),
};
