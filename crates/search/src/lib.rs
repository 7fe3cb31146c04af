//! State-space search for any puzzle whose moves each cost one.
//!
//! Write a state and its moves as a [`Puzzle`], add what else you know, and pick a search:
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
//! ```
//! use std::time::Duration;
//! use tilegap_search::{Control, Outcome, Puzzle, bfs};
//!
//! /// Measure four litres with jugs of three and five.
//! struct Jugs;
//!
//! impl Puzzle for Jugs {
//!     type State = (u8, u8);
//!     type Move = &'static str;
//!
//!     fn moves(&self, &(a, b): &(u8, u8), mut visit: impl FnMut(&'static str, (u8, u8))) {
//!         let (into_a, into_b) = (b.min(3 - a), a.min(5 - b));
//!         visit("fill a", (3, b));
//!         visit("fill b", (a, 5));
//!         visit("empty a", (0, b));
//!         visit("empty b", (a, 0));
//!         visit("a to b", (a - into_b, b + into_b));
//!         visit("b to a", (a + into_a, b - into_a));
//!     }
//!
//!     fn is_goal(&self, &(_, b): &(u8, u8)) -> bool {
//!         b == 4
//!     }
//! }
//!
//! let control = Control::new().with_time_limit(Duration::from_secs(10)).with_memory(1 << 30);
//! let found = bfs::search(&Jugs, &(0, 0), &control);
//! let moves = vec!["fill b", "b to a", "empty a", "b to a", "fill b", "b to a"];
//! assert_eq!(found.outcome, Outcome::Solved(moves));
//! ```
//!
//! For a search of your own, the parts are public too: the [`Store`] of states, ranks for each
//! [`permutation`], the [`ida::Tree`] behind IDA*, and [`Pages`], [`prefetch`] and [`simd`] for
//! large tables and hot loops.

pub mod astar;
pub mod beam;
pub mod bfs;
pub mod bidirectional;
mod control;
mod cores;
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
