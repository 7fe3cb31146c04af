//! Decides which lines are the rows of one board, and which are boards by themselves.

use std::mem::take;

use arrayvec::ArrayVec;
use hashbrown::HashSet;

use super::grid::{self, TILE};
use crate::Error;
use crate::text::{Form, Found, Row, Value, has_many_digits};
use crate::tiles::{Board, Size};

#[derive(Default)]
pub(super) struct Grouper {
    size: Option<Size>,
    rows: Vec<Row>,
    cell_count: usize,
    /// The length of a row in `rows` that could be a board by itself.
    could_stand_alone: Option<usize>,
    /// The first of `rows` was a word such as `1230`, which could also be a count.
    starts_with_short_word: bool,
    /// The number of `rows` above the last empty line.
    above_empty_line: usize,
    /// The tiles of the first so many `rows`, gathered only when asked for.
    seen: (HashSet<u32, foldhash::fast::RandomState>, usize),
    paragraph: Paragraph,
}

/// What the lines since the last empty one have turned out to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Paragraph {
    #[default]
    Unknown,
    /// One board a line.
    List,
    /// Square grids with no line between them.
    Squares,
    /// A grid that was refused for its size.
    Refused,
}

fn width(row: &Row) -> usize {
    row.filled().count()
}

fn count_above(row: &Row, most: usize) -> usize {
    row.symbols().filter(|&tile| tile as usize > most).count()
}

/// Whether a row's numbers are nearly all within its own length. Two rows of one grid never both
/// are: of their 2w different tiles, at least w − 1 are above w.
fn could_stand_alone(row: &Row) -> bool {
    4 * count_above(row, width(row)) < width(row)
}

impl Grouper {
    pub fn new(size: Option<Size>) -> Self {
        Self { size, ..Self::default() }
    }

    fn take_rows(&mut self) -> Vec<Row> {
        let fresh = Self { size: self.size, paragraph: self.paragraph, ..Self::default() };
        std::mem::replace(self, fresh).rows
    }

    /// Settles a number that stood alone above a puzzle whose first row has `next_width` cells.
    fn settle_heading(&mut self, next_width: usize, found: &mut Found<Self>) {
        let [first] = &self.rows[..] else { return };
        if self.starts_with_short_word && next_width != 4 && found.allows_heading() {
            let error = first.error(
                "this could be a count or a 2x2 board; pass --size to say which boards to expect",
            );
            self.take_rows();
            found.push(Err(error));
        } else if let Some(number) = first.lone_number() {
            // Beside an empty cell it is a row of a grid that is two wide.
            let is_row = first.cells.len() > 1 && next_width == 2;
            if next_width > 1
                && !is_row
                && !has_many_digits(&number.to_string())
                && found.allows_heading()
            {
                found.heading(self.take_rows().remove(0), number);
            }
        }
    }

    /// The middle width of the first three rows, which one slip does not change.
    fn usual_width(&self) -> usize {
        let mut widths: ArrayVec<_, 3> = self.rows.iter().take(3).map(width).collect();
        widths.sort_unstable();
        widths[widths.len() / 2]
    }

    /// How many of `row`'s tiles the grid under way already has.
    fn repeats(&mut self, row: &Row) -> usize {
        let (seen, gathered) = &mut self.seen;
        seen.extend(self.rows[*gathered..].iter().flat_map(Row::symbols));
        *gathered = self.rows.len();
        row.symbols().filter(|tile| seen.contains(tile)).count()
    }

    /// Whether `row` cannot belong to the grid under way.
    fn starts_another(&mut self, row: &Row, found: &Found<Self>) -> bool {
        let Some(first) = self.rows.first() else { return false };
        let side = self.usual_width();
        let is_heading = row.lone_number().is_some()
            && (side > 2 || (side == 2 && row.cells.len() == 1 && found.had_heading));
        if is_heading && self.rows.len() >= side {
            return true;
        }
        if self.above_empty_line == self.rows.len() {
            return width(first).abs_diff(width(row)) > 1 || self.repeats(row) > 0;
        }
        if self.rows.len() != side || side < 2 || self.size.is_some() {
            return false;
        }
        // Below a square, the next one repeats nearly every tile. A taller board repeats none, or one by a slip.
        if self.paragraph != Paragraph::Squares && self.repeats(row) >= (side - 1).min(2) {
            self.paragraph = Paragraph::Squares;
        }
        self.paragraph == Paragraph::Squares
    }

    /// Whether `row` is a board by itself, and with it any lines held so far.
    fn is_one_liner(&self, row: &Row) -> bool {
        let count = width(row);
        match self.size {
            Some(size) => {
                size.height() == 1 && count > 1 || 2 * count >= size.cells() + size.width()
            }
            None if self.paragraph == Paragraph::List => {
                count >= 9 || could_stand_alone(row) && count >= 4
            }
            None => self.could_stand_alone.is_some_and(|other| {
                let longer = count.max(other);
                (longer >= 4 && could_stand_alone(row)) || (other >= 9 && 2 * count < other)
            }),
        }
    }

    fn hold(&mut self, row: Row, found: &mut Found<Self>) {
        if could_stand_alone(&row) {
            self.could_stand_alone = self.could_stand_alone.max(Some(width(&row)));
        }
        self.cell_count += width(&row);
        self.rows.push(row);
        let is_column =
            || self.rows.iter().take(2).all(|row| width(row) == 1) && self.rows[0].cells.len() == 1;
        let height =
            |size: Size| if size.width() > 1 && is_column() { size.cells() } else { size.height() };
        if self.size.is_some_and(|size| self.rows.len() == height(size)) {
            self.close(found);
        } else if self.cell_count > 2 * Size::MAX_CELLS {
            let message =
                format!("this grid has more than the limit of {} cells (256x256)", Size::MAX_CELLS);
            found.push(Err(self.take_rows()[0].error(message)));
            self.paragraph = Paragraph::Refused;
        }
    }

    fn board(&self, rows: &mut [Row]) -> Result<Board, Error> {
        let count = rows.len();
        match rows {
            [row] => grid::from_list(row, self.size),
            _ => grid::from_rows(rows, self.size).and_then(|board| {
                // One number a line could also be a flat square, or a count above a single blank.
                let is_ambiguous =
                    count.isqrt().pow(2) == count || rows[0].lone_number() == Some(1) && count == 2;
                if self.size.is_none() && board.size().width() == 1 && is_ambiguous {
                    let other = format!("--size {0}x{0}", count.isqrt());
                    return Err(rows[0].error(format!(
                        "one number a line could be --size 1x{count} or {other}; pass one"
                    )));
                }
                Ok(board)
            }),
        }
    }

    /// Whether the rows so far are a square board with its own blank, so that an empty line ends it.
    fn is_whole_square(&self) -> bool {
        let is_blank = |row: &Row| row.cells.iter().any(|cell| cell.value == Value::Symbol(0));
        let is_square = self.rows.len().pow(2) == self.cell_count
            || (self.rows.len() == 1 && self.cell_count >= 9);
        is_square
            && self.cell_count > 1
            && self.rows.iter().any(is_blank)
            && self.rows.iter().all(|row| count_above(row, self.cell_count - 1) == 0)
    }
}

impl Form for Grouper {
    type Puzzle = Board;
    const NOUN: &str = "board";
    const CELL: &str = TILE;

    fn symbol(field: &str) -> Option<u32> {
        grid::symbol(field)
    }

    fn has_size(board: &Board, side: u64) -> bool {
        [board.size().width(), board.size().height()].map(|length| length as u64) == [side; 2]
    }

    fn next_in_list(&self, line: &str) -> Option<Board> {
        let may_be_flat = self.paragraph == Paragraph::List;
        super::plain::board(line, self.size, may_be_flat).filter(|_| self.rows.is_empty())
    }

    fn row(&mut self, mut row: Row, found: &mut Found<Self>) {
        if self.paragraph == Paragraph::Refused {
            return;
        }
        let is_short_word = grid::spell_out_board(&mut row, self.size) && row.cells.len() == 4;
        self.settle_heading(width(&row), found);
        if self.starts_another(&row, found) {
            self.close(found);
        }
        let is_stray_number =
            self.rows.is_empty() && self.paragraph == Paragraph::List && row.lone().is_some();
        if self.is_one_liner(&row) || (is_stray_number && !found.allows_heading()) {
            if self.size.is_some() {
                self.close(found);
            }
            for mut row in self.take_rows().into_iter().chain([row]) {
                found.push_one_liner(grid::from_list(&mut row, self.size));
            }
            self.paragraph = Paragraph::List;
        } else {
            if self.paragraph == Paragraph::List {
                self.paragraph = Paragraph::Unknown;
            }
            self.starts_with_short_word |= is_short_word && self.rows.is_empty();
            self.hold(row, found);
        }
    }

    fn joined(&mut self, mut rows: Vec<Row>, found: &mut Found<Self>) {
        self.settle_heading(rows.iter().map(width).sum::<usize>().max(3), found);
        self.close(found);
        // An array of flat boards, as NumPy prints a data set.
        let is_list = match self.size {
            Some(size) => size.height() > 1 && size.width() > 1 && width(&rows[0]) == size.cells(),
            None => {
                rows.len() > 1 && rows.iter().all(|row| width(row) >= 9 && could_stand_alone(row))
            }
        };
        if is_list {
            rows.iter_mut().for_each(|row| found.push_one_liner(grid::from_list(row, self.size)));
        } else {
            found.push_one_liner(grid::from_rows(&mut rows, self.size));
        }
    }

    /// An empty line ends a grid only if the next row cannot go on with it: files get double-spaced.
    fn empty_line(&mut self, found: &mut Found<Self>) {
        let is_double_spaced = self.above_empty_line > 0;
        if !is_double_spaced
            && (self.paragraph == Paragraph::Squares
                || (self.size.is_none() && self.is_whole_square()))
        {
            self.close(found);
        }
        self.above_empty_line = self.rows.len();
        self.paragraph = Paragraph::Unknown;
    }

    fn close(&mut self, found: &mut Found<Self>) {
        if self.rows.is_empty() {
            return;
        }
        let above = take(&mut self.above_empty_line);
        let mut rows = self.take_rows();
        let apart = (1..rows.len()).contains(&above).then(|| rows.clone());
        match (self.board(&mut rows), apart) {
            // The empty line did part two boards after all.
            (Err(_), Some(mut rows)) if let Ok(lower) = self.board(&mut rows[above..].to_vec()) => {
                found.push(self.board(&mut rows[..above]));
                found.push(Ok(lower));
            }
            (board, _) if rows.len() == 1 => found.push_one_liner(board),
            (board, _) => found.push(board),
        }
    }

    fn awaits_row(&self, cells: usize) -> bool {
        let is_open = self.above_empty_line < self.rows.len() && self.rows.len() < cells;
        is_open && cells < 9 && width(&self.rows[0]) == cells
    }
}
