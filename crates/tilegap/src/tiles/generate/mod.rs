//! Random boards.

mod climb;
mod distance;
mod layer;
mod limits;
#[cfg(test)]
mod tests;
mod walk;

pub use distance::{Generator, NoBoard};

use super::puzzle::board::Cells;
use super::puzzle::task::Task;
use super::{Board, Metric, Move, Size};
use crate::random::Random;

/// Board number `index` of `seed`: uniform over the boards that can reach `goal`, and the same on
/// every machine.
///
/// ```
/// use tilegap::tiles::{self, Goal, Size};
///
/// let goal = Goal::Last.board(Size::new(4, 4)?)?;
/// assert_eq!(tiles::generate(&goal, 7, 0), tiles::generate(&goal, 7, 0));
/// assert_ne!(tiles::generate(&goal, 7, 0), tiles::generate(&goal, 7, 1));
/// # Ok::<(), tilegap::Error>(())
/// ```
pub fn generate(goal: &Board, seed: u64, index: u64) -> Board {
    uniform(goal, &mut Random::new(seed, index))
}

fn uniform(goal: &Board, random: &mut Random) -> Board {
    let size = goal.size();
    if size.is_line() {
        return line_with_blank_at(random.below(size.cells()), goal);
    }
    let mut tiles = Cells::from_slice(goal.tiles());
    random.shuffle(&mut tiles);
    let board = Board::from_permutation(size, tiles.clone());
    if Task::new(&board, goal).is_solvable() {
        return board;
    }
    // Swapping two tiles pairs each unsolvable board with one solvable board, so none is favoured.
    let first = if board.blank() < 2 { 2 } else { 0 };
    tiles.swap(first, first + 1);
    Board::from_permutation(size, tiles)
}

/// In a single row or column, the tiles keep their order.
fn line_with_blank_at(cell: usize, goal: &Board) -> Board {
    let mut tiles = Cells::from_slice(goal.tiles());
    tiles.remove(goal.blank());
    tiles.insert(cell, 0);
    Board::from_permutation(goal.size(), tiles)
}

/// The cells that one move of the blank from `blank` can end on, toward `step`, nearest first.
fn reach(size: Size, blank: usize, step: Move, metric: Metric) -> impl Iterator<Item = usize> {
    let next = move |&cell: &usize| size.neighbour(cell, step);
    let most = if metric == Metric::Stm { 1 } else { usize::MAX };
    std::iter::successors(next(&blank), next).take(most)
}
