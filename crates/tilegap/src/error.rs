//! Why input was refused.

use std::fmt;

use crate::Place;

/// Input that cannot be used: what is wrong and, for text, where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    hints: Vec<Hint>,
}

/// What sort of fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// It is no puzzle, move or setting.
    Invalid,
    /// It can be read in more than one way.
    Ambiguous,
    /// It is past a limit of size or memory.
    TooLarge,
    /// It could not be read or written.
    Io,
}

/// A setting that may put things right. Each front end has its own name for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// When or why it helps, such as "for a 3x2 board".
    pub purpose: String,
    /// What to set.
    pub setting: Setting,
}

/// A setting and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The boards' size, such as `3x2`.
    Size(String),
    /// The goal, by name.
    Goal(&'static str),
    /// The number of fields to ignore at the start of each line.
    SkipColumns(usize),
    /// The number of fields to ignore at the end of each line.
    SkipLast(usize),
    /// The boards come in twos: a start, then its goal.
    Pairs,
    /// The notation of moves, by name.
    Moves(&'static str),
    /// The rules of Gaps, by name.
    Rules(&'static str),
}

impl Error {
    /// An [`ErrorKind::Invalid`] that belongs to no place.
    pub fn new(message: impl Into<String>) -> Self {
        let (kind, message) = (ErrorKind::Invalid, message.into());
        Self(Box::new(Details { kind, message, place: None, hints: Vec::new() }))
    }

    /// The same error, of another `kind`.
    #[must_use]
    #[doc(hidden)]
    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// The same error at `place`.
    #[must_use]
    #[doc(hidden)]
    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// The same error, saying which `part` of the input it is in, such as "the goal".
    #[must_use]
    #[doc(hidden)]
    pub fn within(mut self, part: &str) -> Self {
        self.0.message.insert_str(0, &format!("in {part}, "));
        self
    }

    /// The same error, with one more hint.
    pub(crate) fn hint(mut self, purpose: impl Into<String>, setting: Setting) -> Self {
        self.0.hints.push(Hint { purpose: purpose.into(), setting });
        self
    }

    /// The same error, which `setting` settles by choosing one reading.
    pub(crate) fn or_read(self, purpose: impl Into<String>, setting: Setting) -> Self {
        self.of_kind(ErrorKind::Ambiguous).hint(purpose, setting)
    }

    /// The same error, without the hint to make `setting`.
    pub(crate) fn without_hint(mut self, setting: &Setting) -> Self {
        self.0.hints.retain(|hint| hint.setting != *setting);
        self
    }

    /// The same error with no place, for text that the user never saw.
    #[must_use]
    #[doc(hidden)]
    pub fn without_place(mut self) -> Self {
        self.0.place = None;
        self
    }

    /// The cause with its place and its hints, in which `how` tells the user to make a setting.
    pub fn explain(&self, how: impl Fn(&Setting) -> String) -> String {
        let hints = self.hints().iter();
        hints.fold(self.to_string(), |text, hint| {
            format!("{text}; {}, {}", hint.purpose, how(&hint.setting))
        })
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is, if the input was text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The settings that may put it right.
    pub fn hints(&self) -> &[Hint] {
        &self.0.hints
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
