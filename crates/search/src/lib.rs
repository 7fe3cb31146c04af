#![doc = include_str!("../README.md")]
//!
//! ## The searches
//!
//! | search | needs | gives | memory |
//! |---|---|---|---|
//! | [`bfs::search`] | [`Puzzle`] | a shortest solution | every state seen |
//! | [`bidirectional::search`] | [`Reversible`], one goal | a shortest solution | about the square root of that |
//! | [`astar::search`] | [`Bounded`] | a shortest solution | the states that the bound lets in |
//! | [`ida::search`] | [`Bounded`] | a shortest solution, on all cores | little |
//! | [`beam::search`], [`beam::widening`] | [`beam::Scored`] | a short solution, on all cores | width × depth |
//! | [`ranked::DistanceTable`] | [`ranked::Ranked`], [`Reversible`] | every state's distance | two bytes a state |
//!
//! Each takes a [`Control`] for its limits, cancellation and progress, and ends in a [`Search`]:
//! solved, proved unsolvable, or stopped. States are always compared whole, never by hash alone.
//!
//! For a search of your own, the parts are public too: the [`Store`] of states, ranks for each
//! [`permutation`], the [`ida::Tree`] behind IDA*, and [`Pages`], [`prefetch`] and [`simd`] for
//! large tables and hot loops.
#![warn(missing_debug_implementations)]

pub mod astar;
pub mod beam;
pub mod bfs;
pub mod bidirectional;
mod control;
mod cores;
mod debug;
pub mod ida;
mod index;
mod labels;
mod layers;
mod machine;
mod open;
mod outcome;
mod pages;
pub mod permutation;
mod puzzle;
pub mod ranked;
pub mod simd;
mod store;
#[cfg(test)]
mod testing;

pub use control::{Cancel, Control, Progress};
pub use cores::Crew;
pub use outcome::{Nodes, Outcome, Search, Stop};
pub use pages::{Pages, prefetch};
pub use puzzle::{Bounded, DEAD_END, Puzzle, Reversible};
pub use store::Store;
