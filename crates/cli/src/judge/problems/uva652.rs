//! UVa 652, "Eight".

use super::hdu1043;
use crate::judge::problem::{Cases, Layout, Moves, Problem, Reply};

pub const PROBLEM: Problem = Problem {
    names: &["uva652"],
    about: "Eight: any solution, with an empty line between cases",
    cases: Cases::Counted,
    layout: Layout { before: "\n", ..Layout::rows_of(9) },
    reply: Reply::Moves(Moves { spaced: true, ..Moves::PLAIN }),
    ..hdu1043::PROBLEM
};
