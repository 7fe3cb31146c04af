//! Tells the headings above a board from its first rows, as the lines come in.

use super::heading::{Heading, Says};
use super::held::{Held, shared, width};
use super::{Record, grid};
use crate::text::{Form, Found, Row, has_many_digits};
use crate::tiles::{Board, Size};
use crate::{Error, Setting};

/// Whether `row` is what contest input ends with.
pub(super) fn is_terminator(row: &Row) -> bool {
    width(row) < 3 && row.filled().all(|cell| matches!(row.text(cell), "0" | "-1"))
}

#[derive(Default)]
pub(super) struct Preamble {
    /// The heading of the board under way.
    pub heading: Option<Heading>,
    /// An earlier board had two numbers above it, so the next is likely to.
    has_sizes: bool,
}

impl Preamble {
    /// Takes the headings out of `held`, now that the row `next` or else a whole puzzle follows.
    pub fn settle<F: Form>(&mut self, held: &mut Held, next: Option<&Row>, found: &mut Found<F>) {
        if let ([first, second], Some(next)) = (&held.rows[..], next)
            && found.allows_heading()
            && let Some(says) = Says::on_two_lines(first, second, next)
        {
            let row = held.remove_first();
            // A count above a side leaves the side to be settled below.
            if let Some(says) = says {
                (self.heading, *held) = (Some(Heading { row, says }), Held::default());
            }
        }
        let next_width = next.map_or(usize::MAX, width);
        let is_unlike = |next: &Row| next_width != 4 && next.written().len() != 4;
        match &held.rows[..] {
            [word]
                if grid::is_short_word(word)
                    && next.is_some_and(is_unlike)
                    && found.allows_heading() =>
            {
                let error = held.remove_first().error("this could be a count or a 2x2 board");
                let size = Setting::Size("WxH".to_owned());
                found.push(Err(error.or_read("to say which boards to expect", size)));
            }
            [first] if let Some(number) = first.lone_number() => {
                // Beside an empty cell it is a row of a grid that is two wide.
                let is_row = next_width == 1 || (first.cells.len() > 1 && next_width == 2);
                if !is_row && !has_many_digits(&number.to_string()) && found.allows_heading() {
                    found.heading(held.remove_first(), number);
                }
            }
            [first, ..]
                if self.heading.is_none()
                    && let Some(says) = Says::of(first)
                    && self.is_heading(says, held, next, found.allows_heading()) =>
            {
                found.had_heading |= says != Says::Columns;
                let row = held.remove_first();
                // Letters may yet prove to be a row, but only of a large grid as wide as they are.
                let is_kept =
                    says != Says::Columns || (next_width == width(&row) && next_width > 3);
                self.heading = is_kept.then_some(Heading { row, says });
            }
            _ => {}
        }
    }

    /// Whether the first row held, which `says` something, is better taken for a heading.
    fn is_heading(&self, says: Says, held: &Held, next: Option<&Row>, is_expected: bool) -> bool {
        let (first, is_alone) = (&held.rows[0], held.rows.len() == 1);
        let Some(next) = next else { return is_alone && !is_terminator(first) };
        if is_alone && ((self.has_sizes && width(next) > 1) || says.suits(first, next)) {
            return true;
        }
        // Above a grid that is two wide, it looks like a row until a tile comes twice.
        let Says::Numbers(a, Some(b)) = says else { return false };
        let is_narrow = is_expected && a.min(b) == 2 && width(next) == 2;
        is_narrow && !held.may_be_whole() && (a == b || shared(next, first) > 0)
    }

    /// Whether `row`, below the grid in `held`, looks like the next board's heading or the end.
    pub fn comes_again(&self, row: &Row, held: &Held, had_heading: bool) -> bool {
        let side = held.usual_width();
        match Says::of(row) {
            Some(Says::Numbers(..)) => {
                let is_among_rows = width(&held.rows[0]) == 2 && held.rows.len() > side;
                side > 2 && (self.heading.is_some() || is_among_rows || is_terminator(row))
            }
            Some(Says::Columns) => self.heading.as_ref().is_some_and(|it| it.says == Says::Columns),
            Some(Says::Size(_)) => side > 1,
            None => {
                let stands_out = side > 2 || (side == 2 && row.cells.len() == 1 && had_heading);
                stands_out && (row.lone_number().is_some() || is_terminator(row))
            }
        }
    }

    /// The heading, if it could also be a first row that has lost a tile.
    pub fn doubtful(&self) -> Option<&Row> {
        let is_certain = |says| matches!(says, Says::Numbers(a, b) if b.is_none_or(|b| a == b));
        self.heading
            .as_ref()
            .filter(|heading| !is_certain(heading.says))
            .map(|heading| &heading.row)
    }

    /// The board that `read` makes of `rows` and their heading. Whatever reads as a row is a row.
    pub fn record(
        &mut self,
        mut rows: Vec<Row>,
        are_joined: bool,
        read: impl Fn(&mut [Row], Option<Size>) -> Result<Board, Error>,
    ) -> Result<Record, Error> {
        let says = Says::of(&rows[0]).filter(|_| rows.len() > 1 && !are_joined);
        let (heading, is_likely) = match (self.heading.take(), says) {
            (Some(heading), _) => (heading, rows.len() + 1 != width(&rows[0])),
            (None, Some(says)) => (Heading { row: rows.remove(0), says }, false),
            (None, None) => return read(&mut rows, None).map(Record::from),
        };
        let mut all = [std::slice::from_ref(&heading.row), &rows].concat();
        read(&mut all, None).map(Record::from).or_else(|as_row| {
            let listed = match &rows[..] {
                [row] if !are_joined => Some(width(row)),
                _ => rows.iter().all(|row| row.cells.len() == 1).then_some(rows.len()),
            };
            let record = heading.record(listed, |size| read(&mut rows.clone(), size));
            self.has_sizes |= record.is_ok() && matches!(heading.says, Says::Numbers(..));
            record.map_err(|error| if is_likely { error } else { as_row })
        })
    }
}
