//! Solutions without proof: one at once, and shorter ones while there is time.
//!
//! | module | job |
//! |---|---|
//! | `construction`, `front`, `field` | a solution without search, from any position |
//! | `learned` | beam search under a learned heuristic |
//! | `pass` | chooses among the next three, in the time that an `effort` is given |
//! | `one_beam` | solves a small board |
//! | `in_bands`: `coarse`, `window_beam`, `halves` | solves a large scrambled board, on two cores |
//! | `insertion`, `conjugate`, `lns` | solves a large board that is near its goal |
//! | `shortcuts` | shortens a solution stretch by stretch |

mod coarse;
mod conjugate;
mod construction;
mod effort;
mod field;
mod front;
mod halves;
mod in_bands;
mod insertion;
mod learned;
mod lns;
mod one_beam;
mod pass;
mod shortcuts;
mod slide;
#[cfg(test)]
mod tests;
mod window_beam;

use tilegap_search::{Control, Stop};

pub(super) use self::effort::{Effort, Tally};
pub(super) use self::learned::fits as fits_one_beam;
pub(super) use self::shortcuts::shortcut;
use super::puzzle::task::Task;
use super::{Metric, Move};

/// A solution to a solvable `task` of at least 2×2, in time that follows its length. Limits apply
/// only to one of millions of moves.
pub(super) fn construct(task: &Task, control: &Control) -> Result<Vec<Move>, Stop> {
    construction::check_length(task.manhattan().into(), control)?;
    construction::finish(field::Field::new(task), control)
}

/// A solution by one pass of beam search, unless that made no move. If the `effort` ends early,
/// construction does the rest, within the limits of `control`.
pub(super) fn beam(
    task: &Task,
    metric: Metric,
    effort: &mut Effort<'_>,
    control: &Control,
) -> Result<Option<Vec<Move>>, Stop> {
    pass::pass(task, metric, effort, control)
}
