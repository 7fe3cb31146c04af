//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use super::Move;
use crate::{Error, ErrorKind};

/// Width by height. Cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The most cells that a board may have: 256×256.
    pub const MAX_CELLS: usize = 1 << 16;

    /// A size of 1 to [`MAX_CELLS`](Self::MAX_CELLS) cells.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Ok(Self { width: width as u32, height: height as u32 }),
            _ => Err(Error::new(format!(
                "a {width}x{height} board is outside the limit of 1 to {} cells (256x256)",
                Self::MAX_CELLS
            ))
            .of_kind(if width.min(height) == 0 {
                ErrorKind::Invalid
            } else {
                ErrorKind::TooLarge
            })),
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The cell that the blank reaches from `cell` by `step`, unless that leaves the board.
    #[inline]
    pub fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let width = self.width();
        match step {
            Move::Down => Some(cell + width).filter(|&below| below < self.cells()),
            Move::Left => (!cell.is_multiple_of(width)).then(|| cell - 1),
            Move::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(width)),
            Move::Up => cell.checked_sub(width),
        }
    }

    /// The steps between two cells.
    #[inline]
    pub(crate) fn distance(self, a: usize, b: usize) -> u32 {
        let (a, b, width) = (a as u32, b as u32, self.width);
        (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)
    }

    /// Whether this is a single row or column, where tiles can never pass each other.
    pub(crate) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `4x3`, `[4, 3]`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_matches(['[', ']', '(', ')']);
        let (width, height) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::new("a size is a width and a height, as in 4x3")),
        }
    }
}
