//! Bounds and trees for multi-tile moves.
//!
//! Two slides along one axis make one slide or none, so a shortest solution alternates between the
//! axes. A move is named by the cell where the blank lands. Horizontal slides come first, and then
//! the lower cell.

mod collection;
mod crossings;
mod designs;
#[cfg(test)]
mod tests;
mod tree;
mod turn;

pub use collection::MaxPdbs;
pub use crossings::CrossingsTree;
pub use designs::{Design, designs};
pub use tree::MaxPdbTree;

use crate::tiles::Move;
use crate::tiles::puzzle::task::Task;

/// The single steps that take the blank to each of `landings` in turn.
pub fn steps(task: &Task, landings: &[u16]) -> Vec<Move> {
    let (width, mut blank, mut steps) = (task.size.width(), task.blank, Vec::new());
    for end in landings.iter().map(|&cell| usize::from(cell)) {
        let step = match (end / width == blank / width, end < blank) {
            (true, true) => Move::Left,
            (true, false) => Move::Right,
            (false, true) => Move::Up,
            (false, false) => Move::Down,
        };
        steps.extend(std::iter::repeat_n(step, task.size.distance(blank, end) as usize));
        blank = end;
    }
    steps
}
