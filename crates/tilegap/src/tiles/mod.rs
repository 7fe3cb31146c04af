//! Sliding-tile puzzles of any size.

mod analysis;
mod answer;
mod bitset_bfs;
mod census;
mod check;
mod clock;
mod compare;
mod debug;
mod deserialize;
mod distance_table;
mod fsm_pruning;
mod generate;
mod heuristic;
mod options;
mod pdb;
mod plan;
mod puzzle;
mod solver;
mod suboptimal;
mod svg;
#[cfg(not(target_family = "wasm"))]
pub mod tables;
#[cfg(test)]
mod testing;
mod text;

pub use analysis::{Distance, Ending, Hint, MoveOption, Review};
pub use answer::{Answer, Solutions};
pub use census::{Census, census};
pub use check::*;
pub use compare::{Trial, Trials};
#[doc(hidden)]
pub use distance_table::{DistanceTable, TableEntry};
pub use generate::{DataSet, Generator, NoBoard, generate};
pub use options::Options;
pub use puzzle::*;
pub use solver::Solver;
pub use text::*;
/// For the judges' reader, which has vector code of its own.
#[doc(hidden)]
pub use tilegap_search::simd::Level as SimdLevel;
