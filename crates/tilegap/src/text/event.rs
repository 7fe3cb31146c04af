//! What a line of text turns out to be.

use super::record::Fields;
use super::row::Row;
use crate::Error;

pub(super) enum Event {
    /// A line, or a flat bracket: one row of a puzzle, or perhaps all of it.
    Row(Row),
    /// Rows that `/` or an outer bracket hold together.
    Joined(Vec<Row>),
    /// A JSON object, or a row below a CSV header.
    Record(Fields),
    /// A line that is mostly words.
    Prose(Row),
    /// Words that may stand inside a grid: a comment, or a name in front of cells.
    Label(Row),
    /// A comment of nothing but cells. Its `#` may have been meant for a cell too.
    Comment(Row),
    /// A line of a drawn frame.
    Border,
    EmptyLine,
    /// Something that is read, but perhaps not as it was meant.
    Doubt(Error),
    Fault(Error),
}
