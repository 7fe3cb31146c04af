//! POJ 1077, "Eight": HDU 1043 with one board a file.

use super::hdu1043;
use crate::judge::problem::{Cases, Problem};

pub const PROBLEM: Problem = Problem {
    names: &["poj1077"],
    about: "Eight, one board a file: any solution",
    cases: Cases::One,
    ..hdu1043::PROBLEM
};
