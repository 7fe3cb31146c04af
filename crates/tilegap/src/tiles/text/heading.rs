//! A line above a grid that gives its size or names its columns.

use super::Record;
use super::held::width;
use crate::text::{Cell, Row, Value};
use crate::tiles::{Board, Goal, Size};
use crate::{Error, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Says {
    /// `3x2`: the width first.
    Size(Size),
    /// `2 3`: the two sides in either order, or else the size and the blank's cell in the goal,
    /// which is `None` for `-1`, the last.
    Numbers(usize, Option<usize>),
    /// `A,B,C`
    Columns,
}

impl Says {
    /// What `row` says if it is a heading. Whether it is one depends on the rows below.
    pub fn of(row: &Row) -> Option<Self> {
        let is_letter = |cell: &Cell| {
            row.is_letter(cell)
                || (cell.value == Value::Symbol(0) && row.text(cell).eq_ignore_ascii_case("x"))
        };
        if row.filled().nth(1).is_some() && row.filled().all(is_letter) {
            return Some(Self::Columns);
        }
        let mut cells = row.filled();
        let (first, second) = (cells.next()?, cells.next());
        cells.next().is_none().then_some(())?;
        let number = |text: &str| text.parse::<u16>().ok().map(usize::from);
        match (row.text(first), second.map(|cell| row.text(cell))) {
            (word, None) => Self::size(word),
            (first, Some("-1")) => Some(Self::Numbers(number(first)?, None)),
            (first, Some(second)) => Some(Self::Numbers(number(first)?, Some(number(second)?))),
        }
    }

    /// What two lone numbers above the row `next` say: `Some(None)` if they are a count and a side.
    pub fn on_two_lines(first: &Row, second: &Row, next: &Row) -> Option<Option<Self>> {
        let (a, side) = (usize::try_from(first.lone_number()?).ok()?, width(next));
        let b = second.lone_number().and_then(|b| usize::try_from(b).ok());
        let is_heading = side > 2
            && first.cells.len() == 1
            && a < Size::MAX_CELLS
            && b < Some(Size::MAX_CELLS)
            && (b.is_some() || second.written() == "-1");
        match b == Some(side) {
            // The first could be the number of tiles, and the second the blank's cell.
            true => (is_heading && a + 1 != side * side).then_some(None),
            false => is_heading.then_some(Some(Self::Numbers(a, b))),
        }
    }

    /// Reads `3x2`, alone or as in `3x2:` and `Size: 3x2`.
    pub fn size(text: &str) -> Option<Self> {
        let text = match text.split_once(':') {
            Some((label, size)) if label.trim().eq_ignore_ascii_case("size") => size,
            _ => text.trim_end_matches(':'),
        };
        text.parse().ok().filter(|_| text.contains(['x', 'X'])).map(Self::Size)
    }

    /// Whether `row`, which says this, is more likely a heading of `next` than a row like it.
    pub fn suits(self, row: &Row, next: &Row) -> bool {
        match self {
            Self::Size(_) => width(next) > 1,
            // With an empty cell for the blank, it is as wide as the row below.
            Self::Numbers(a, b) if row.cells.len() == next.cells.len() && b != Some(a) => false,
            Self::Numbers(a, b) => {
                let b = b.unwrap_or(a);
                // The blank may be an empty cell.
                let fits = |cells| {
                    cells == width(next)
                        || (cells == width(next) + 1
                            && (cells > 3
                                || self == Self::Numbers(3, Some(3))
                                || cells == next.cells.len()))
                };
                [a, b, (a + 1).isqrt(), a + 1, a * a, a * b]
                    .into_iter()
                    .any(|cells| cells > 2 && fits(cells))
            }
            // A board with digits and letters seldom starts with letters in order.
            Self::Columns => {
                let is_number =
                    |cell| !next.is_letter(cell) && matches!(cell.value, Value::Symbol(1..));
                let is_in_order = row.symbols().zip(10..).all(|(letter, wanted)| letter == wanted);
                let has_letter = next.cells.iter().any(|cell| next.is_letter(cell));
                ((!has_letter && width(next) != width(row)) || next.cells.iter().any(is_number))
                    && (width(row) < 4 || is_in_order)
            }
        }
    }

    /// The rows of a grid below it that is `width` wide.
    pub fn height(self, width: usize) -> usize {
        match self {
            Self::Size(size) => size.cells() / width,
            Self::Numbers(a, Some(b)) if a == width || b == width => a * b / width,
            _ => width,
        }
    }
}

pub(super) struct Heading {
    pub row: Row,
    pub says: Says,
}

impl Heading {
    /// The board below this heading. `read` makes it, of a size if it is a list of `listed` cells.
    pub fn record(
        &self,
        listed: Option<usize>,
        read: impl Fn(Option<Size>) -> Result<Board, Error>,
    ) -> Result<Record, Error> {
        let (board, sides) = match self.says {
            Says::Columns => return read(None).map(Record::from),
            Says::Size(size) => (read(listed.map(|_| size))?, [size.width(), size.height()]),
            Says::Numbers(a, b) => {
                let sides = [a, b.unwrap_or(0)];
                let size = Size::new(a, sides[1]).ok().filter(|size| Some(size.cells()) == listed);
                let board = match size {
                    Some(size) if a != sides[1] => read(None).map_err(|_| self.either_order(size)),
                    _ => read(size),
                };
                (board?, sides)
            }
        };
        let (size, mut record) = (board.size(), Record::from(board));
        let (width, height, cells) = (size.width(), size.height(), size.cells());
        match self.says {
            _ if [[width, height], [height, width]].contains(&sides) => {}
            Says::Numbers(side, blank)
                if width == height
                    && [width, cells - 1, cells].contains(&side)
                    && blank < Some(cells) =>
            {
                let mut tiles: Vec<_> = (1..cells).map(|tile| tile as u16).collect();
                tiles.insert(blank.unwrap_or(cells - 1), 0);
                record.state().goal = Some(Goal::Board(Board::new(size, &tiles)?));
            }
            _ => {
                return Err(self
                    .row
                    .error(format!("this is not the size of the board below, {size}")));
            }
        }
        Ok(record)
    }

    fn either_order(&self, size: Size) -> Error {
        let turned = format!("{}x{}", size.height(), size.width());
        let error = self.row.error("this could give the rows first, or the columns first");
        error
            .or_read("for the rows", Setting::Size(turned))
            .or_read("for the columns", Setting::Size(size.to_string()))
    }
}
