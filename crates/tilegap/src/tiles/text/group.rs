//! Decides which lines are the rows of one board, and which are boards by themselves.

use std::mem::take;

use super::goals::{self, Goals};
use super::heading::{Heading, Says};
use super::held::{Held, MIN_CLEAR_LIST, could_stand_alone, shared, width};
use super::preamble::{Preamble, is_terminator};
use super::symbols::{TILE, symbol};
use super::{Layout, Record, grid, plain};
use crate::text::{Fields, Form, Found, Item, Row, has_many_digits};
use crate::tiles::Size;
use crate::{Error, ErrorKind};

/// Makes the boards of a record.
type RecordReader = fn(&Fields, &Layout) -> Vec<Result<Record, Error>>;

pub(super) struct Grouper {
    layout: Layout,
    read_record: RecordReader,
    goals: Goals,
    /// The size of the board under way: the one given, or the goal's if the first row fits it.
    size: Option<Size>,
    preamble: Preamble,
    held: Held,
    paragraph: Paragraph,
    /// Each list gives the cell of each tile, and not the tile in each cell.
    lists_cells: bool,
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

impl Grouper {
    pub fn new(layout: Layout, read_record: RecordReader) -> Self {
        let (goals, preamble, held, paragraph) = Default::default();
        let size = layout.size;
        Self { layout, read_record, goals, size, preamble, held, paragraph, lists_cells: false }
    }

    /// Whether `row` cannot belong to the grid under way.
    fn starts_another(&mut self, row: &Row, found: &Found<Self>) -> bool {
        let (Self { held, preamble, paragraph, size, .. }, row_width) = (self, width(row));
        let Some(first_width) = held.rows.first().map(width) else { return false };
        let (count, side) = (held.rows.len(), held.usual_width());
        let height = preamble.heading.as_ref().map_or(side, |heading| heading.says.height(side));
        let is_heading = preamble.comes_again(row, held, found.had_heading);
        if is_heading && count >= height && found.had_heading {
            return true;
        }
        if held.above_empty_line == count {
            return first_width.abs_diff(row_width) > 1 || held.repeats(row) > 0;
        }
        if side < 2 || size.is_some() {
            return false;
        }
        if count > 1
            && held.is_whole()
            && ((is_heading && row_width != 2) || held.repeats(row) == row_width)
        {
            return true;
        }
        // Below a square, the next one repeats nearly every tile. A taller board repeats none, or
        // one by a slip.
        let first_row = preamble.doubtful().filter(|_| count + 1 == side && side < 5);
        if count != side && first_row.is_none() {
            return false;
        }
        let repeats = held.repeats(row);
        if repeats > 0
            && repeats + first_row.map_or(0, |first| shared(row, first)) >= (side - 1).min(2)
        {
            *paragraph = Paragraph::Squares;
        }
        *paragraph == Paragraph::Squares && (first_row.is_none() || repeats > 0)
    }

    /// Whether `row` is a board by itself, and with it any lines held so far.
    fn is_one_liner(&self, row: &Row) -> bool {
        let count = width(row);
        match self.size {
            _ if Says::of(row) == Some(Says::Columns) && row.symbols().all(|tile| tile > 0) => {
                false
            }
            Some(size) => {
                size.height() == 1 && count > 1 || 2 * count >= size.cells() + size.width()
            }
            None if self.paragraph == Paragraph::List => {
                count >= MIN_CLEAR_LIST || could_stand_alone(row) && count >= 4
            }
            None => self.held.longest_alone.is_some_and(|other| {
                let is_clear = count.max(other) >= MIN_CLEAR_LIST
                    || self.held.rows.len() > other && self.held.is_list();
                (is_clear && could_stand_alone(row))
                    || (other >= MIN_CLEAR_LIST && 2 * count < other)
            }),
        }
    }

    fn hold(&mut self, row: Row, found: &mut Found<Self>) {
        self.held.push(row);
        let rows = &self.held.rows;
        // A flat list may have one tile a line, unless that line spells a whole row.
        let height = |size: Size| {
            let is_tile = |row: &Row| {
                row.cells.len() == 1
                    && (row.written().len() < size.width().max(3) || size.cells() > 99)
            };
            if size.width() > 1 && rows.iter().take(2).all(is_tile) {
                size.cells()
            } else {
                size.height()
            }
        };
        if self.size.is_some_and(|size| rows.len() == height(size)) {
            self.close(found);
        } else if self.held.cell_count > 2 * Size::MAX_CELLS {
            let message =
                format!("this grid has more than the limit of {} cells (256x256)", Size::MAX_CELLS);
            found.push(Err(take(&mut self.held).rows[0]
                .error(message)
                .of_kind(ErrorKind::TooLarge)));
            self.paragraph = Paragraph::Refused;
        }
    }

    fn read(&mut self, rows: Vec<Row>, are_joined: bool) -> Result<Record, Error> {
        let mut record = self.preamble.record(rows, are_joined, |rows, size| {
            grid::board(rows, are_joined, self.size.or(size), self.layout.shape())
        })?;
        if self.lists_cells {
            record.board = grid::inverse(&record.board)?;
        }
        if self.layout.goal.is_some() && record.goal().is_some() {
            record.state().goal = None;
        }
        Ok(record)
    }

    fn push(&mut self, rows: Vec<Row>, are_joined: bool, found: &mut Found<Self>) {
        let may_end =
            found.total > 0 && !are_joined && self.size.is_none_or(|size| size.cells() > 1);
        match &rows[..] {
            [row] if may_end && is_terminator(row) => {}
            _ if are_joined || rows.len() == 1 => found.push_one_liner(self.read(rows, are_joined)),
            _ => found.push(self.read(rows, false)),
        }
    }
}

impl Form for Grouper {
    type Puzzle = Record;
    const NOUN: &str = "board";
    const CELL: &str = TILE;

    fn symbol(field: &str) -> Option<u32> {
        symbol(field)
    }

    fn has_size(Record { board, .. }: &Record, side: u64) -> bool {
        let size = board.size();
        size.width() == size.height()
            && [size.width(), size.cells() - 1].contains(&(side as usize))
            && side > 0
    }

    fn next_in_list(&self, line: &str) -> Option<Record> {
        let is_between =
            self.held.rows.is_empty() && self.preamble.heading.is_none() && !self.lists_cells;
        let board = plain::board(line, self.size, self.paragraph == Paragraph::List);
        board.filter(|_| is_between).map(Record::from)
    }

    fn row(&mut self, mut row: Row, found: &mut Found<Self>) {
        if self.paragraph == Paragraph::Refused {
            return;
        }
        if row.cells.len() == 2
            && row
                .cells
                .iter()
                .all(|cell| has_many_digits(row.text(cell)) && row.text(cell).len() == 9)
        {
            return row.split(1).into_iter().for_each(|board| self.row(board, found));
        }
        grid::spell_out_board(&mut row, self.layout.shape());
        self.preamble.settle(&mut self.held, Some(&row), found);
        if self.starts_another(&row, found) {
            self.close(found);
        }
        let is_first = self.held.rows.is_empty();
        if is_first {
            // A goal of another size must not cut up a grid, or take its rows for boards.
            let is_alike = |shape: &Size| {
                let has = |cells| (width(&row)..=row.cells.len()).contains(&cells);
                width(&row) == 1
                    || has(shape.width())
                    || (has(shape.cells()) && (shape.cells() > 4 || shape.is_line()))
            };
            self.size = self.layout.size.or(self.layout.shape().filter(is_alike));
        }
        let is_stray = is_first && self.paragraph == Paragraph::List && row.lone().is_some();
        if self.is_one_liner(&row)
            || (is_stray && !found.allows_heading() && Says::of(&row).is_none())
        {
            if self.size.is_some() {
                self.close(found);
            }
            for row in take(&mut self.held).rows.into_iter().chain([row]) {
                self.push(vec![row], false, found);
            }
            self.paragraph = Paragraph::List;
        } else {
            if self.paragraph == Paragraph::List {
                self.paragraph = Paragraph::Unknown;
            }
            self.hold(row, found);
        }
    }

    fn joined(&mut self, rows: Vec<Row>, found: &mut Found<Self>) {
        self.close(found);
        self.size = self.layout.size;
        // An array of flat boards, as NumPy prints a data set.
        let is_board = |row: &Row| match self.layout.shape() {
            Some(size) if !size.is_line() && width(&rows[0]) == size.cells() => {
                self.size.is_some() || could_stand_alone(row)
            }
            _ => {
                self.size.is_none()
                    && rows.len() > 1
                    && width(row) >= MIN_CLEAR_LIST
                    && could_stand_alone(row)
            }
        };
        if rows.iter().all(is_board) {
            rows.into_iter().for_each(|row| self.push(vec![row], false, found));
        } else {
            self.push(rows, true, found);
        }
    }

    fn record(&mut self, fields: &Fields, found: &mut Found<Self>) {
        for record in (self.read_record)(fields, &self.layout) {
            found.push_one_liner(record);
        }
    }

    fn title(&mut self, title: &Row, found: &mut Found<Self>) -> bool {
        let (text, size) = (title.written(), Says::size(title.written()));
        if size.is_none() && !goals::is_role(text) {
            return false;
        }
        self.close(found);
        if text.to_ascii_lowercase().contains("positions for each tile") {
            self.lists_cells = true;
            if let Some(Heading { says: Says::Numbers(a, Some(b)), .. }) = self.preamble.heading
                && a == b
            {
                (self.preamble.heading, self.layout.size) =
                    (None, self.layout.size.or(Size::new(a, a).ok()));
            }
        }
        match size {
            Some(says) => self.preamble.heading = Some(Heading { row: title.clone(), says }),
            None => found.items.push(Item::Title(title.clone())),
        }
        found.has_goals |= size.is_none();
        true
    }

    /// An empty line ends a grid only if the next row cannot go on with it: files get double-spaced.
    fn empty_line(&mut self, found: &mut Found<Self>) {
        let Held { ref rows, cell_count, above_empty_line, .. } = self.held;
        let is_square =
            (rows.len().pow(2) == cell_count || rows.len() == 1) && self.held.is_whole();
        let is_done =
            self.size.is_none() && (is_square || self.preamble.heading.is_some() && rows.len() > 1);
        if above_empty_line == 0 && (self.paragraph == Paragraph::Squares || is_done) {
            self.close(found);
        }
        self.held.above_empty_line = self.held.rows.len();
        self.paragraph = Paragraph::Unknown;
    }

    fn close(&mut self, found: &mut Found<Self>) {
        found.has_goals |= self.layout.pairs;
        // A count or a size may stand above a title.
        self.preamble.settle(&mut self.held, None, found);
        let is_list = self.size.is_none() && self.held.is_list();
        let Held { mut rows, above_empty_line: above, .. } = take(&mut self.held);
        let is_board = |rows: &[Row]| {
            grid::board(&mut rows.to_vec(), false, self.size, self.layout.shape()).is_ok()
        };
        let may_part =
            (1..rows.len()).contains(&above) && (above > 1 || Says::of(&rows[0]).is_none());
        if is_list {
            rows.into_iter().for_each(|row| self.push(vec![row], false, found));
        } else if may_part && !is_board(&rows) && is_board(&rows[above..]) {
            // The empty line did part two boards after all.
            let lower = rows.split_off(above);
            self.push(rows, false, found);
            self.push(lower, false, found);
        } else if !rows.is_empty() {
            self.push(rows, false, found);
        }
    }

    fn cut_off(&mut self, found: &mut Found<Self>) {
        let Held { rows, above_empty_line, .. } = &self.held;
        let is_partial =
            rows.len() > 1 && rows.len() < width(&rows[0]) && *above_empty_line < rows.len();
        if is_partial && !self.held.is_whole() && !self.held.is_list() {
            self.held = Held::default();
        }
        self.close(found);
    }

    fn finish(&mut self, found: &mut Found<Self>) {
        // A last line heads nothing, and only by itself is a lone blank a board.
        if let [row] = &self.held.rows[..] {
            let is_one_cell = row.written().len() == 1
                && row.lone_number() < Some(2)
                && found.total == 0
                && !found.had_heading;
            let rows = take(&mut self.held).rows;
            self.push(rows, is_one_cell, found);
        }
        self.close(found);
        if let Some(Heading { row, .. }) = self.preamble.heading.take() {
            found.push(Err(row.error("no board follows this line")));
        }
    }

    fn awaits_row(&self, cells: usize) -> bool {
        let Held { rows, above_empty_line, .. } = &self.held;
        let is_open = *above_empty_line < rows.len() && rows.len() < cells && !self.held.is_whole();
        is_open && cells < MIN_CLEAR_LIST && width(&rows[0]) == cells
    }

    fn release(&mut self, found: &mut Found<Self>, at_end: bool) -> Vec<Result<Record, Error>> {
        self.goals.release(found, &self.layout, at_end)
    }
}
