//! The arrangement to reach.

use super::board::{Board, Cells};
use super::task::Task;
use super::{Move, Size};
use crate::Error;

/// The arrangement that counts as solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// 1, 2, 3 … and the blank last.
    #[default]
    Last,
    /// The blank first, then 1, 2, 3 …
    First,
    /// 1, 2, 3 … in a clockwise spiral, with the blank at its end.
    Snail,
    /// This very board.
    Board(Board),
}

impl Goal {
    /// The usual goals, by name.
    pub const NAMED: [(&str, Self); 3] =
        [("last", Self::Last), ("first", Self::First), ("snail", Self::Snail)];

    /// The usual goal of this name, in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMED
            .into_iter()
            .find(|(usual, _)| usual.eq_ignore_ascii_case(name))
            .map(|(_, goal)| goal)
    }

    /// Its size, if it is a board. The boards to solve then have that size too.
    pub fn size(&self) -> Option<Size> {
        if let Self::Board(board) = self { Some(board.size()) } else { None }
    }

    /// The solved board of `size`. Fails if the goal is a board of another size.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let tiles = match self {
            Self::Last => {
                let mut tiles: Cells = std::iter::repeat_n(0, size.cells()).collect();
                (1..size.cells())
                    .zip(tiles.iter_mut())
                    .for_each(|(tile, cell)| *cell = tile as u16);
                tiles
            }
            Self::First => (0..size.cells()).map(|tile| tile as u16).collect(),
            Self::Snail => snail(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => {
                return Err(Error::new(format!(
                    "the goal is {}, but the board is {size}",
                    board.size()
                )));
            }
        };
        Ok(Board::from_permutation(size, tiles))
    }
}

impl Board {
    /// Whether some moves lead from this board to `goal`.
    pub fn can_reach(&self, goal: &Self) -> bool {
        self.size() == goal.size() && Task::new(self, goal).is_solvable()
    }
}

fn snail(size: Size) -> Cells {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles: Cells = std::iter::repeat_n(0, size.cells()).collect();
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..size.cells() {
        tiles[cell] = tile as u16;
        cell = loop {
            match size.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}
