//! Text that was cut from a larger input.

use super::line::Line;
use crate::{Error, Place};

/// A field of a record or a line of a file, which knows where it stood.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snippet {
    pub(super) text: String,
    /// The lines above it.
    pub(super) lines: u64,
    /// The characters before it on its first line.
    columns: usize,
}

impl From<String> for Snippet {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Snippet {
    /// An empty one that starts at byte `start` of `line`.
    pub(super) fn at(line: &Line, start: usize) -> Self {
        // Counting characters for each field of a long line would take quadratic time.
        let columns = if start < 4096 { line.text[..start].chars().count() } else { start };
        Self { text: String::new(), lines: line.number - 1, columns }
    }

    /// The text itself.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What `read` makes of the text. An error gets its place in the larger input.
    pub fn read<T>(&self, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
        read(&self.text).map_err(|error| self.locate(error))
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        let whole = || Place::new(1, &self.text, 0..self.text.len());
        let mut place = error.place().cloned().unwrap_or_else(whole);
        place.column += if place.line == 1 { self.columns } else { 0 };
        place.line += self.lines;
        error.at(place)
    }
}
