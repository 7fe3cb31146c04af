//! A solution at once, and shorter ones while there is time.
//!
//! | module | job |
//! |---|---|
//! | `reduce`, `front`, `field` | a solution without search, from any position |
//! | `guide` | beam search on a small board, or a window of a large one |
//! | `stir`, `patch`, `eddies`, `sweep` | a large board: all tiles near home, then band by band |
//! | `pass` | those in turn, in a given time |
//! | `polish` | a solution made shorter stretch by stretch |
//! | `race` | passes and the exact search, closing in on each other |

mod coarse_pass;
mod construction;
mod eddies;
mod effort;
mod field;
mod front;
mod learned;
mod pass;
mod patch;
mod race;
mod shortcuts;
mod slide;
#[cfg(test)]
mod tests;
mod window_beam;

use tilegap_search::{Control, Stop};

pub(super) use self::race::Race;
use super::Move;
use super::puzzle::task::Task;

/// A solution to a solvable `task` of at least 2×2, in time that follows its length. Limits apply
/// only to one of millions of moves.
pub(super) fn first_solution(task: &Task, control: &Control) -> Result<Vec<Move>, Stop> {
    construction::check_length(task.manhattan().into(), control)?;
    construction::finish(field::Field::new(task), control)
}
