//! Boards and moves as text.

mod grid;
mod group;
mod notation;
mod plain;

use std::io::Read;
use std::str::FromStr;

pub use notation::Notation;

use super::{Board, Goal, Size};
use crate::{Error, Puzzles};

/// What settles text that could be read in more than one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Every board's size. Needed only for a flat list that is not a square.
    pub size: Option<Size>,
    /// The fields to ignore at the start of each line.
    pub skip_columns: usize,
}

/// The boards in `input`, in any of the usual forms.
///
/// ```
/// use tilegap::tiles::{self, Layout};
///
/// let text = "1 2 3/4 5 6/7 x 8\n[[4, 1, 2], [5, 0, 3]]\n1 2/2 0\n";
/// let boards: Vec<_> = tiles::read(text.as_bytes(), Layout::default()).collect();
/// assert_eq!(boards[1].as_ref().unwrap().to_string(), "4 1 2/5 0 3");
/// assert_eq!(boards[2].as_ref().unwrap_err().place().unwrap().line, 3);
/// ```
pub fn read<'a>(input: impl Read + Send + 'a, layout: Layout) -> Puzzles<'a, Board> {
    Puzzles::new(input, group::Grouper::new(layout.size), layout.skip_columns)
}

impl Board {
    /// The one board in `text`.
    pub fn parse(text: &str, layout: Layout) -> Result<Self, Error> {
        let plain = plain::board(text, layout.size, true).filter(|_| layout.skip_columns == 0);
        plain.map_or_else(|| read(text.as_bytes(), layout).only("board"), Ok)
    }

    /// The board with `tiles` in reading order. As in text, the blank is 0 or else the highest
    /// number, and errors name the tile at fault.
    pub fn from_numbers(size: Size, tiles: &[i64]) -> Result<Self, Error> {
        if tiles.len() != size.cells() {
            return Err(Error::new(format!(
                "a {size} board has {} cells, not {}",
                size.cells(),
                tiles.len()
            )));
        }
        grid::permutation(size, tiles.iter().copied()).map_err(|(_, message)| Error::new(message))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Layout::default())
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board, which needs `size` if it is flat and not square.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        match Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            Some((_, goal)) => Ok(goal),
            None => Board::parse(text, Layout { size, skip_columns: 0 }).map(Self::Board).map_err(
                |error| {
                    Error::new(format!(
                        "the goal is not last, first, snail or a board: {}",
                        error.message()
                    ))
                },
            ),
        }
    }
}
