//! The lines of the board under way, and what their numbers say about where it ends.

use arrayvec::ArrayVec;
use hashbrown::HashSet;

use crate::text::{Row, Value};

/// A line of fewer cells could as well be a row, whatever its numbers.
pub(super) const MIN_CLEAR_LIST: usize = 9;

pub(super) fn width(row: &Row) -> usize {
    row.filled().count()
}

/// Whether a row's numbers are nearly all within its own length. Two rows of one grid never both
/// are: of their 2w different tiles, at least w − 1 are above w.
pub(super) fn could_stand_alone(row: &Row) -> bool {
    let width = width(row);
    let letters = || row.cells.iter().filter(|cell| row.is_letter(cell)).count();
    4 * row.symbols().filter(|&tile| tile as usize > width).count() < width
        || (width >= MIN_CLEAR_LIST && letters() > 4)
}

/// The row's symbols, with `b` told from 11: it may be the blank.
fn pieces(row: &Row) -> impl Iterator<Item = (u32, bool)> {
    row.cells.iter().filter_map(|cell| match cell.value {
        Value::Symbol(symbol) => Some((symbol, row.is_letter(cell))),
        _ => None,
    })
}

/// How many of `row`'s tiles `other` has too.
pub(super) fn shared(row: &Row, other: &Row) -> usize {
    pieces(row).filter(|&piece| pieces(other).any(|other| other == piece)).count()
}

#[derive(Default)]
pub(super) struct Held {
    pub rows: Vec<Row>,
    pub cell_count: usize,
    /// The number of rows above the last empty line.
    pub above_empty_line: usize,
    /// The longest row that could be a board by itself, and the number of such rows.
    pub longest_alone: Option<usize>,
    count_alone: usize,
    has_blank: bool,
    highest: u32,
    /// The tiles of the first so many rows, gathered only when asked for.
    seen: (HashSet<(u32, bool), foldhash::fast::RandomState>, usize),
}

impl Held {
    pub fn push(&mut self, row: Row) {
        // `0 1 2` is a header, but `1,,2,3` has an empty cell for its blank.
        if could_stand_alone(&row) && (width(&row) > 3 || row.symbols().all(|tile| tile > 0)) {
            self.longest_alone = self.longest_alone.max(Some(width(&row)));
            self.count_alone += 1;
        }
        for tile in row.symbols() {
            (self.has_blank, self.highest) = (self.has_blank || tile == 0, self.highest.max(tile));
        }
        self.cell_count += width(&row);
        self.rows.push(row);
    }

    pub fn remove_first(&mut self) -> Row {
        let mut rows = std::mem::take(self).rows.into_iter();
        let first = rows.next().expect("a row is held");
        rows.for_each(|row| self.push(row));
        first
    }

    /// The middle width of the last three rows, which one slip does not change.
    pub fn usual_width(&self) -> usize {
        let mut widths: ArrayVec<_, 3> = self.rows.iter().rev().take(3).map(width).collect();
        widths.sort_unstable();
        widths[widths.len() / 2]
    }

    /// How many of `row`'s tiles the rows already have.
    pub fn repeats(&mut self, row: &Row) -> usize {
        let (seen, gathered) = &mut self.seen;
        seen.extend(self.rows[*gathered..].iter().flat_map(pieces));
        *gathered = self.rows.len();
        pieces(row).filter(|piece| seen.contains(piece)).count()
    }

    /// Whether there are rows enough for a grid, with a blank and no tile too high for them.
    pub fn is_whole(&self) -> bool {
        let is_grid = self.rows.len() > 1 || self.cell_count >= MIN_CLEAR_LIST;
        is_grid && self.has_blank && (self.highest as usize) < self.cell_count
    }

    /// As [`Self::is_whole`], whatever stands for the blank.
    pub fn may_be_whole(&self) -> bool {
        self.rows.len() > 1 && self.highest as usize <= self.cell_count
    }

    /// Whether the rows are small boards. Two that look so may be rows of a grid with a slip.
    pub fn is_list(&self) -> bool {
        let (alone, rows) = (self.count_alone, self.rows.len());
        let is_most = alone == rows || (2 * alone > rows && Some(rows) != self.longest_alone);
        rows > 1 && self.longest_alone >= Some(4) && is_most
    }
}
