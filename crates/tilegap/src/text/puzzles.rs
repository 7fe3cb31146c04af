//! A stream of text as a stream of puzzles.

use std::fmt;
use std::io::Read;

use super::document::Document;
use super::event::Event;
use super::form::Form;
use super::line::{Line, Lines};
use super::scan::{Scanner, Skip};
use crate::{Error, ErrorKind};

/// The puzzles of a stream of UTF-8 text, in order. A bad puzzle is one `Err`, and costs no other.
///
/// Made by [`tiles::read`](crate::tiles::read) and [`gaps::read`](crate::gaps::read).
pub struct Puzzles<'a, T> {
    source: Box<dyn Source<T> + Send + 'a>,
    ready: std::vec::IntoIter<Result<T, Error>>,
}

impl<T> fmt::Debug for Puzzles<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").finish_non_exhaustive()
    }
}

impl<'a, T> Puzzles<'a, T> {
    pub(crate) fn new<F>(input: impl Read + Send + 'a, form: F, skip: Skip) -> Self
    where
        F: Form<Puzzle = T> + Send + 'a,
        T: Send + 'a,
    {
        let (scanner, document) = (Scanner::new(F::symbol, skip), Document::new(form));
        let source = Box::new(Pipeline { lines: Some(Lines::new(input)), scanner, document });
        Self { source, ready: Vec::new().into_iter() }
    }

    /// The next few puzzles, for a [`batch`](crate::batch). It waits for no input beyond what the
    /// first of them needs.
    #[doc(hidden)]
    pub fn next_chunk(&mut self) -> Option<Vec<Result<T, Error>>> {
        let ready: Vec<_> = std::mem::take(&mut self.ready).collect();
        Some(if ready.is_empty() { self.source.read() } else { ready })
            .filter(|chunk| !chunk.is_empty())
    }

    /// Once all puzzles are read: what was read in one way, but may have been meant in another.
    pub fn doubts(&self) -> &[Error] {
        self.source.doubts()
    }

    /// The one puzzle of the text, or else the error for `several`.
    pub(crate) fn only(
        mut self,
        noun: &str,
        several: impl FnOnce(Error) -> Error,
    ) -> Result<T, Error> {
        let first =
            self.next().ok_or_else(|| Error::new(format!("there is no {noun} in the text")))??;
        match self.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(several(Error::new(format!("the text has more than one {noun}")))),
        }
    }
}

impl<T> Iterator for Puzzles<'_, T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            self.ready = self.source.read().into_iter();
        }
        self.ready.next()
    }
}

trait Source<T> {
    /// Reads until a puzzle is ready or the input ends.
    fn read(&mut self) -> Vec<Result<T, Error>>;
    fn doubts(&self) -> &[Error];
}

struct Pipeline<R, F: Form> {
    /// `None` once the input has ended.
    lines: Option<Lines<R>>,
    scanner: Scanner,
    document: Document<F>,
}

impl<R: Read, F: Form> Source<F::Puzzle> for Pipeline<R, F> {
    fn read(&mut self) -> Vec<Result<F::Puzzle, Error>> {
        let Self { scanner, document, .. } = self;
        let (mut ready, mut is_first) = (Vec::new(), true);
        while let Some(lines) = self.lines.as_mut().filter(|_| ready.is_empty()) {
            let mut fatal = None;
            let more = lines.read(|line| match line {
                _ if fatal.is_some() => {}
                Ok((_, text)) if document.is_at_top() && is_binary(text) => {
                    fatal = Some(Error::new(NOT_TEXT))
                }
                Ok((_, text)) if scanner.is_plain() && document.take_plain(text) => {}
                Ok((number, text)) => {
                    scanner.line(Line::new(number, text), &mut |event| document.take(event))
                }
                Err(error) if document.is_at_top() => fatal = Some(error),
                Err(error) => document.take(Event::Fault(error)),
            });
            let unread = |error| Error::new(format!("cannot read: {error}")).of_kind(ErrorKind::Io);
            let more = fatal.map_or(more.map_err(unread), Err);
            let at_end = more != Ok(true);
            match more {
                Ok(true) => {}
                Ok(false) => {
                    scanner.finish(&mut |event| document.take(event));
                    document.finish();
                }
                Err(error) => document.take(Event::Fault(error)),
            }
            if at_end {
                self.lines = None;
            } else if std::mem::take(&mut is_first) && lines.is_within_line() {
                // A last line that has no line break may be the goal of the boards above it.
                continue;
            }
            ready = document.form.release(&mut document.found, at_end);
        }
        ready
    }

    fn doubts(&self) -> &[Error] {
        &self.document.found.doubts
    }
}

const NOT_TEXT: &str =
    "the input is not text: it should be UTF-8, or UTF-16 with a byte-order mark";

/// Text may hold a stray control character, but not a NUL, nor controls among bytes that are not UTF-8.
fn is_binary(line: &str) -> bool {
    let has_control = || line.chars().any(|letter| letter.is_control() && !letter.is_whitespace());
    line.contains('\0') || (line.contains(char::REPLACEMENT_CHARACTER) && has_control())
}
