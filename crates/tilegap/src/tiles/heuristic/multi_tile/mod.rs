//! Heuristics for multi-tile moves: the crossings bound, and the maximum of several PDBs.
//!
//! Two slides along one axis make one slide or none, so a shortest solution alternates between the
//! axes. A move is named by the cell where the blank lands. Horizontal slides come first, and then
//! the lower cell.
//!
//! The blank's *lane* is the row or column along which it slides next, and a solution's *ending* is
//! the axis of its last slide. A *view* is one PDB lookup, under one reflection of the board.

mod collection;
mod crossings;
mod designs;
#[cfg(test)]
mod tests;
mod tree;
mod turn;

pub use collection::MaxPdbs;
pub use crossings::CrossingsTree;
pub use designs::{Design, MOST_CELLS, designs};
pub use tree::{MaxPdbTree, NODE_SECONDS};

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
