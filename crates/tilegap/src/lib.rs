//! Shortest solutions, with proof, to sliding-tile puzzles and the patience games Gap and Gaps.

pub mod batch;
mod bits;
pub mod cache;
mod error;
pub mod gaps;
mod parallel;
mod place;
mod random;
mod status;
mod text;
pub mod tiles;
mod verdict;

pub use error::{Error, ErrorKind, Hint, Setting};
pub use place::Place;
pub use random::Random;
pub use status::Status;
#[doc(hidden)]
pub use text::STEPS_CAPTION;
pub use text::{Puzzles, Snippet};
pub use tilegap_search::{Cancel, Control, Progress, Stop};
pub use verdict::{Comparison, Verdict};

/// Runs the guide's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Guide;
