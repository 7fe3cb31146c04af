#![doc = include_str!("../README.md")]
//!
//! ## Where to look
//!
//! | to | boards | deals |
//! |---|---|---|
//! | solve | [`tiles::Solver`] | [`gaps::Solver`] |
//! | replay a solution | [`tiles::check()`] | [`gaps::check()`] |
//! | weigh each move | [`tiles::Solver::hint`], [`tiles::Solver::review`] | |
//! | read many from text | [`tiles::read()`] | [`gaps::read()`] |
//! | make random ones | [`tiles::generate()`], [`tiles::Generator`], [`tiles::DataSet`] | [`gaps::Dealer`] |
//! | draw a solution | [`tiles::Answer::svg`] | [`gaps::Answer::svg`] |
//! | count | [`tiles::census()`] | [`gaps::Dealer::odds`] |
//!
//! A [`Control`] gives a search its limits, cancellation and progress. A [`cache::Cache`] says
//! where tables are kept between runs.
#![warn(missing_debug_implementations)]

#[doc(hidden)]
pub mod batch;
mod bits;
pub mod cache;
mod error;
pub mod gaps;
mod parallel;
mod place;
mod random;
mod status;
mod svg;
mod text;
pub mod tiles;
mod verdict;

pub use error::{Error, ErrorKind, Hint, Setting};
pub use place::Place;
#[doc(hidden)]
pub use random::Random;
pub use status::Status;
#[doc(hidden)]
pub use text::STEPS_CAPTION;
pub use text::{Puzzles, Snippet};
pub use tilegap_search::{Cancel, Control, Progress, Stop};
pub use verdict::{Comparison, Verdict};
