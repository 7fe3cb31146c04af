//! Boards drawn uniformly from all that can reach the goal.

use crate::random::Random;
use crate::tiles::Board;
use crate::tiles::puzzle::board::Cells;
use crate::tiles::puzzle::task::Task;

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

pub(super) fn uniform(goal: &Board, random: &mut Random) -> Board {
    let size = goal.size();
    if size.is_line() {
        return line_with_blank_at(random.below(size.cells()), goal);
    }
    let mut tiles = Cells::from(goal.tiles());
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
pub(super) fn line_with_blank_at(cell: usize, goal: &Board) -> Board {
    let mut tiles = Cells::from(goal.tiles());
    tiles.remove(goal.blank());
    tiles.insert(cell, 0);
    Board::from_permutation(goal.size(), tiles)
}
