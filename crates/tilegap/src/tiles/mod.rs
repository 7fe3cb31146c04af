//! Sliding-tile puzzles of any size.

mod answer;
mod anytime;
mod atlas;
mod census;
mod check;
mod exact;
mod generate;
mod options;
mod pattern;
mod puzzle;
mod solver;
mod sweep;
#[cfg(not(target_family = "wasm"))]
pub mod tables;
mod text;

pub use answer::{Answer, Solutions};
pub use atlas::{Atlas, Route};
pub use census::{Census, census};
pub use check::*;
pub use generate::{Generator, NoBoard, generate};
pub use options::Options;
pub use puzzle::*;
pub use solver::Solver;
pub use text::*;
