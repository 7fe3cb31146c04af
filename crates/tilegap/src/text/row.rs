//! A row of cells, each of which knows where it was written.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::line::Line;
use super::token::comment_start;
use crate::{Error, Place};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// A tile or a card, as the puzzle's reader numbers them; 0 is a blank or a gap.
    Symbol(u32),
    /// Nothing between two delimiters: a blank, a gap or padding.
    Empty,
    /// Anything else.
    Word,
}

impl Value {
    pub(super) fn of(symbol: Option<u32>) -> Self {
        symbol.map_or(Self::Word, Self::Symbol)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub value: Value,
    line: u32,
    start: u32,
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    /// More than one only inside brackets.
    lines: SmallVec<Arc<Line>, 1>,
}

impl Row {
    /// The bytes `span` of `line`, as one word.
    pub(super) fn word(line: &Arc<Line>, span: Range<usize>) -> Self {
        let mut row = Self::default();
        row.push(line, span, Value::Word);
        row
    }

    pub(super) fn push(&mut self, line: &Arc<Line>, span: Range<usize>, value: Value) {
        if !self.lines.last().is_some_and(|last| Arc::ptr_eq(last, line)) {
            self.lines.push(Arc::clone(line));
            self.cells.reserve(16);
        }
        let line = self.lines.len() as u32 - 1;
        self.cells.push(Cell { value, line, start: span.start as u32, end: span.end as u32 });
    }

    pub fn text(&self, cell: &Cell) -> &str {
        &self.lines[cell.line as usize].text[cell.start as usize..cell.end as usize]
    }

    /// All of the row that its first line holds, as one cell.
    fn extent(&self) -> Cell {
        let nothing = Cell { value: Value::Empty, line: 0, start: 0, end: 0 };
        let first = self.cells.first().unwrap_or(&nothing);
        let last = self.cells.iter().rfind(|cell| cell.line == first.line).unwrap_or(first);
        Cell { end: last.end, ..*first }
    }

    /// The row as it was written.
    pub fn written(&self) -> &str {
        self.text(&self.extent())
    }

    /// Whether `cell` is a single letter that names a tile.
    pub fn is_letter(&self, cell: &Cell) -> bool {
        matches!(cell.value, Value::Symbol(10..)) && cell.end - cell.start == 1
    }

    /// The `#` after the row, if what it hides looks like more cells and not like a comment.
    pub fn hidden_by_hash(&self) -> Option<Cell> {
        let text = &self.lines.first()?.text;
        let start = comment_start(text);
        let rest = text[start..].strip_prefix('#')?;
        let (start, end) = (start as u32, start as u32 + 1);
        (!rest.contains(char::is_alphabetic)).then_some(Cell {
            value: Value::Word,
            line: 0,
            start,
            end,
        })
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.value != Value::Empty)
    }

    /// The tiles or cards, and 0 for each blank or gap that is written out.
    pub fn symbols(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().filter_map(|cell| match cell.value {
            Value::Symbol(symbol) => Some(symbol),
            _ => None,
        })
    }

    /// The one cell that is not empty, if there is just one.
    pub fn lone(&self) -> Option<Cell> {
        let mut filled = self.filled();
        filled.next().copied().filter(|_| filled.next().is_none())
    }

    /// The number that stands alone in this row, if one does.
    pub fn lone_number(&self) -> Option<u64> {
        self.text(&self.lone()?).parse().ok()
    }

    /// Makes each character of the lone ASCII `word` a cell.
    pub fn spell_out(&mut self, word: Cell, symbol: fn(&str) -> Option<u32>) {
        self.cells = (word.start..word.end)
            .map(|start| Cell { start, end: start + 1, ..word })
            .map(|cell| Cell { value: Value::of(symbol(self.text(&cell))), ..cell })
            .collect();
    }

    /// The row cut into rows of `width` cells.
    pub fn split(&self, width: usize) -> Vec<Self> {
        self.cells
            .chunks(width)
            .map(|cells| Self { cells: cells.to_vec(), lines: self.lines.clone() })
            .collect()
    }

    /// An error that marks `cell`.
    pub fn error_at(&self, cell: &Cell, message: impl Into<String>) -> Error {
        self.lines[cell.line as usize].error(cell.start as usize..cell.end as usize, message)
    }

    /// An error that marks `cell` and says that it is not `what`.
    pub fn error_not(&self, cell: &Cell, what: &str) -> Error {
        self.error_at(cell, format!("`{}` is not {what}", Place::shown(self.text(cell))))
    }

    /// An error that marks the row, or as much of it as its first line holds.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(&self.extent(), message)
    }

    /// The characters of its line that each cell takes, if the row is one line parted by spaces.
    fn columns(&self) -> Option<Vec<Range<usize>>> {
        let [line] = &self.lines[..] else { return None };
        (!line.text.contains([',', ';', '[', '(', '{'])).then_some(())?;
        let (mut byte, mut column) = (0, 0);
        let mut reach = |to: u32| {
            column += line.text[byte..to as usize].chars().count();
            byte = to as usize;
            column
        };
        let cells = self.cells.iter();
        cells
            .map(|cell| (cell.value != Value::Empty).then(|| reach(cell.start)..reach(cell.end)))
            .collect()
    }
}

/// The rows with an empty cell wherever spaces stand in a column that other rows fill. `None` if
/// the cells do not line up, or if no such hole is spelled out: a row that merely ends early may
/// have lost any of its cells.
pub(crate) fn fill_holes(rows: &[Row]) -> Option<Vec<Row>> {
    let is_own_line = |two: &[Row]| !Arc::ptr_eq(&two[0].lines[0], &two[1].lines[0]);
    if !rows.iter().any(|row| row.lines[0].text.contains("  ")) || !rows.windows(2).all(is_own_line)
    {
        return None;
    }
    let spans: Vec<_> = rows.iter().map(Row::columns).collect::<Option<_>>()?;
    let mut columns = spans.concat();
    columns.sort_unstable_by_key(|span| span.start);
    columns.dedup_by(|next, column| {
        let overlaps = next.start < column.end;
        column.end = if overlaps { column.end.max(next.end) } else { column.end };
        overlaps
    });
    // Rows that are mostly holes are no puzzle, and could take quadratic memory.
    (columns.len() * rows.len() <= 2 * spans.iter().map(Vec::len).sum::<usize>()).then_some(())?;
    let mut has_hole = false;
    let mut filled = rows.to_vec();
    for (row, spans) in filled.iter_mut().zip(&spans) {
        let (length, hole) = (row.lines[0].text.chars().count(), row.extent());
        let mut cells = std::mem::take(&mut row.cells).into_iter().zip(spans).peekable();
        for column in &columns {
            let cell = cells.next_if(|(_, span)| column.contains(&span.start));
            has_hole |= cell.is_none() && length >= column.end;
            row.cells.push(cell.map_or(Cell { value: Value::Empty, ..hole }, |(cell, _)| cell));
        }
        cells.next().is_none().then_some(())?;
    }
    has_hole.then_some(filled)
}

/// Every cell with its row, in reading order.
pub(crate) fn cells(rows: &[Row]) -> impl Iterator<Item = (&Row, &Cell)> + Clone {
    rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell)))
}

/// Drops the empty columns that pad a spreadsheet's rows. If that would leave fewer than `width`
/// columns and only one side is padded, the missing ones stay: they are blanks or gaps.
pub(crate) fn trim_padding(rows: &mut [Row], width: usize) {
    let is_filled = |cell: &Cell| cell.value != Value::Empty;
    let mut start =
        rows.iter().filter_map(|row| row.cells.iter().position(is_filled)).min().unwrap_or(0);
    let mut end = rows
        .iter()
        .filter_map(|row| row.cells.iter().rposition(is_filled))
        .max()
        .map_or(0, |at| at + 1);
    let missing = width.saturating_sub(end - start);
    if start == 0 {
        end += missing;
    } else if rows.iter().all(|row| row.cells.len() <= end) {
        start = start.saturating_sub(missing);
    }
    for row in rows {
        row.cells.truncate(end);
        row.cells.drain(..start.min(row.cells.len()));
    }
}

/// The rows' common length, or an error at the first row that differs from most.
pub(crate) fn common_width(rows: &[Row], noun: &str) -> Result<usize, Error> {
    let mut widths: SmallVec<usize, 8> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.cells.len() != width)
    else {
        return Ok(width);
    };
    let (number, count) = (index + 1, row.cells.len());
    let fault = if count < width { "short" } else { "long" };
    Err(row.error(format!(
        "row {number} is too {fault}: it has {count} {noun}, and a row needs {width}"
    )))
}
