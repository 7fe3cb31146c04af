//! Shortest solutions, with proof, to sliding-tile puzzles and the patience games Gap and Gaps.

pub mod batch;
mod bits;
pub mod cache;
mod error;
pub mod gaps;
mod parallel;
mod random;
mod status;
mod text;
pub mod tiles;
mod verdict;

pub use error::{Error, ErrorKind, Hint, Place, Setting};
pub use random::Random;
pub use status::Status;
pub use text::Puzzles;
pub use tilegap_search::{Cancel, Control, Progress, Stop};
pub use verdict::{Comparison, Verdict};

/// Runs the guide's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Guide;
