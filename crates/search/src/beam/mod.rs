//! Beam search: breadth-first search that keeps only the most promising states of each layer.
//!
//! It finds short solutions far beyond the reach of exact methods, and a wider beam finds shorter
//! ones. [`search`] makes one pass, [`widening`] makes ever wider ones, and [`Beam`] lets the
//! caller steer layer by layer. [`InPlaceBeam`] is for states that are too large to copy.
//!
//! ```
//! use tilegap_search::beam::{self, Scored};
//! use tilegap_search::{Control, Puzzle};
//!
//! /// Sort a stack by flipping its top.
//! struct Pancakes;
//!
//! impl Puzzle for Pancakes {
//!     type State = [u8; 20];
//!     type Move = usize;
//!
//!     fn moves(&self, stack: &[u8; 20], mut visit: impl FnMut(usize, [u8; 20])) {
//!         for count in 2..=20 {
//!             let mut next = *stack;
//!             next[..count].reverse();
//!             visit(count, next);
//!         }
//!     }
//!
//!     fn is_goal(&self, stack: &[u8; 20]) -> bool {
//!         stack.is_sorted()
//!     }
//! }
//!
//! impl Scored for Pancakes {
//!     /// The neighbours that do not belong together.
//!     fn score(&self, stack: &[u8; 20]) -> i32 {
//!         stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as i32
//!     }
//! }
//!
//! let mut stack = std::array::from_fn(|place| (place * 7 % 20) as u8);
//! let found = beam::search(&Pancakes, &stack, 1000, &Control::new());
//! for &count in found.moves().expect("a solution") {
//!     stack[..count].reverse();
//! }
//! assert!(stack.is_sorted());
//! ```

mod history;
mod in_place;
mod layers;
mod shard;
#[cfg(test)]
mod tests;

pub use in_place::{InPlaceBeam, Reversible};
pub use layers::{Beam, Layer};

use crate::{Control, Nodes, Outcome, Progress, Puzzle, Search, Stop};

/// A puzzle that can guess which states are nearer a goal.
///
/// Only [`score`](Self::score) is needed. Most states are scored and then dropped, so a puzzle
/// that can score a move without making it gains by writing the other two methods as well.
pub trait Scored: Puzzle<State: Send + Sync, Move: PartialEq + Send + Sync> + Sync {
    /// Whether to keep every state that was in the beam, so that none enters it twice and every
    /// search ends. Without that, duplicates are found within a layer only, which is faster and
    /// takes far less memory; if moves can go in circles, the caller must then limit the depth.
    const REMEMBER: bool = true;

    /// Lower is more promising. Equal states must have equal scores. Threads share out a layer by
    /// score, so a score with many values uses them best.
    fn score(&self, state: &Self::State) -> i32;

    /// Calls `visit` with each move from `state`, whose score is given, and the score after it.
    #[inline(always)]
    fn score_moves(
        &self,
        state: &Self::State,
        _score: i32,
        mut visit: impl FnMut(Self::Move, i32),
    ) {
        self.moves(state, |step, next| {
            visit(step, if self.is_goal(&next) { i32::MIN } else { self.score(&next) });
        });
    }

    /// The state that `step`, a legal move, leads to.
    #[inline(always)]
    fn play(&self, state: &Self::State, step: Self::Move) -> Self::State {
        let mut result = None;
        self.moves(state, |other, next| {
            if other == step {
                result = Some(next);
            }
        });
        result.expect("a state's moves are the same each time")
    }
}

/// One pass that keeps about `width` states of each layer.
///
/// A beam that never dropped a state proves its solution shortest, or that there is none. One
/// that dropped some and then dies out ends with [`Stop::Memory`].
pub fn search<P: Scored>(
    puzzle: &P,
    start: &P::State,
    width: usize,
    control: &Control,
) -> Search<P::Move> {
    let mut beam = Beam::new(puzzle, start.clone());
    let outcome = match beam.run(width, u32::MAX, control) {
        Ok(Layer::Goal) => Outcome::Solved(beam.path()),
        Ok(_) if beam.is_complete() => Outcome::Unsolvable,
        Ok(_) => Outcome::Stopped { reason: Stop::Memory, best: None },
        Err(reason) => Outcome::Stopped { reason, best: None },
    };
    Search::new(outcome, beam.lower_bound(), beam.cost())
}

/// Ever wider passes, each for a shorter solution than the last, until one proves the answer or
/// `control` ends the search. Give it a time limit.
pub fn widening<P: Scored>(puzzle: &P, start: &P::State, control: &Control) -> Search<P::Move> {
    let mut best: Option<Vec<P::Move>> = None;
    let (mut width, mut lower_bound, mut cost) = (16_usize, 0, Nodes::default());
    let outcome = loop {
        let deepest = best.as_ref().map_or(u32::MAX, |moves| moves.len() as u32 - 1);
        let mut beam = Beam::new(puzzle, start.clone());
        let end = beam.run(width, deepest, control);
        cost += beam.cost();
        lower_bound = beam.lower_bound().max(lower_bound);
        if end == Ok(Layer::Goal) {
            best = Some(beam.path());
        }
        let (length, nodes) = (best.as_ref().map(|moves| moves.len() as u32), cost.generated);
        control.report(Progress::Search { lower_bound, best: length, nodes, iteration_done: None });
        match end {
            Err(reason) => break Outcome::Stopped { reason, best },
            Ok(_) if beam.is_complete() || length == Some(lower_bound) => {
                break best.map_or(Outcome::Unsolvable, Outcome::Solved);
            }
            Ok(_) => width = width.saturating_mul(4),
        }
    };
    Search::new(outcome, lower_bound, cost)
}
