//! Cells into rows, as brackets and row marks group them.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::event::Event;
use super::line::Line;
use super::row::{Cell, Row, Value};
use super::token::{Kind, Token};
use crate::{Error, ErrorKind, Setting};

const MAX_NESTING: usize = 16;
/// The most cells in one bracket, which may be a list of flat boards.
const MAX_BRACKETED_CELLS: usize = 1 << 22;

struct Bracket {
    line: Arc<Line>,
    opener: Token,
    holds_brackets: bool,
}

#[derive(Default)]
pub(super) struct Nest {
    row: Row,
    rows: Vec<Row>,
    brackets: Vec<Bracket>,
    bracketed_cells: usize,
    deepest: usize,
    /// The last line ended in a way that promises more of its bracket.
    promised_more: bool,
}

impl Nest {
    pub fn is_open(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// The brackets that are open, outermost first: each one's line and byte.
    pub fn openers(&self) -> impl Iterator<Item = (&Arc<Line>, usize)> {
        self.brackets.iter().map(|bracket| (&bracket.line, bracket.opener.span().end - 1))
    }

    /// The error for a bracket that is open now, if no more comes.
    pub fn unclosed(&self) -> Option<Error> {
        let Bracket { line, opener, .. } = self.brackets.last()?;
        Some(line.error(opener.span(), "this bracket is never closed"))
    }

    /// Whether this line goes on with an open bracket, so that a lost `]` costs only its own puzzle.
    pub fn continues_bracket(&self, line: &Line, tokens: &[Token]) -> bool {
        let openers = tokens.iter().take_while(|token| token.kind == Kind::Open).count();
        self.promised_more
            || line.text.starts_with([' ', '\t'])
            || tokens.first().is_none_or(|token| token.kind == Kind::Close)
            || (openers > 0 && self.brackets.len() + openers <= self.deepest)
    }

    /// Adds a line's cells, and passes on the rows that it completes.
    pub fn cells(
        &mut self,
        line: &Arc<Line>,
        tokens: &[Token],
        symbol: fn(&str) -> Option<u32>,
        emit: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let (row_mark, puzzle_mark) = (row_mark(tokens), puzzle_mark(tokens));
        let mut after_delimiter = self.brackets.is_empty();
        for &token in tokens {
            let text = &line.text[token.span()];
            match token.kind {
                Kind::Open | Kind::Call => self.open(line, token, emit)?,
                Kind::Close => self.close(line, token, emit)?,
                kind if Some(kind) == puzzle_mark => self.flush(emit),
                kind if kind == row_mark => self.end_row(),
                // Names and settings around an array, as in `dtype=int8`.
                Kind::Field if text.contains('=') && !self.brackets.is_empty() => {}
                Kind::Field if token.is_quoted_nothing(&line.text) && self.brackets.is_empty() => {
                    self.row.push(line, token.span(), Value::Empty);
                }
                Kind::Field => self.row.push(line, token.span(), Value::of(symbol(text))),
                Kind::Delimiter(_) if after_delimiter => {
                    self.row.push(line, token.span(), Value::Empty)
                }
                Kind::Delimiter(_) | Kind::Slash => {}
            }
            after_delimiter = matches!(token.kind, Kind::Delimiter(_))
                && token.kind != row_mark
                && puzzle_mark.is_none();
        }
        let Some(last) = tokens.last() else { return Ok(()) };
        self.promised_more = matches!(last.kind, Kind::Delimiter(_) | Kind::Open | Kind::Call);
        if self.brackets.is_empty() {
            if after_delimiter {
                self.row.push(line, last.span(), Value::Empty);
            }
            self.flush(emit);
        } else if self.bracketed_cells + self.row.cells.len() > MAX_BRACKETED_CELLS {
            let message = format!("a bracket may hold at most {MAX_BRACKETED_CELLS} cells");
            return Err(line.error(last.span(), message).of_kind(ErrorKind::TooLarge));
        }
        Ok(())
    }

    fn open(
        &mut self,
        line: &Arc<Line>,
        opener: Token,
        emit: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        check_depth(self.brackets.len(), line, opener.span())?;
        // A name, as in `board = [`.
        let names = |cell: &Cell| cell.value == Value::Word || self.row.is_letter(cell);
        if self.brackets.is_empty() && self.row.filled().next().is_some_and(names) {
            emit(Event::Label(take(&mut self.row)));
        }
        if opener.kind == Kind::Open {
            if let count @ 1.. = self.row.filled().count() {
                let error = self.row.error("this stands outside the brackets that follow it");
                return Err(match self.brackets.is_empty() {
                    true => error.or_read("to ignore it", Setting::SkipColumns(count)),
                    false => error,
                });
            }
            self.brackets.iter_mut().for_each(|outer| outer.holds_brackets = true);
        }
        self.brackets.push(Bracket { line: Arc::clone(line), opener, holds_brackets: false });
        self.deepest = self.deepest.max(self.brackets.len());
        Ok(())
    }

    fn close(
        &mut self,
        line: &Line,
        closer: Token,
        emit: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let bracket = self
            .brackets
            .pop()
            .ok_or_else(|| line.error(closer.span(), "this bracket was never opened"))?;
        let is_inner = self.brackets.iter().any(|outer| outer.opener.kind == Kind::Open);
        if bracket.opener.kind == Kind::Open {
            if bracket.holds_brackets && self.row.filled().next().is_some() {
                return Err(self.row.error("this stands outside the rows' brackets"));
            } else if bracket.holds_brackets || !is_inner {
                self.flush(emit);
            } else {
                self.end_row();
            }
        }
        if self.brackets.is_empty() {
            self.deepest = 0;
        }
        Ok(())
    }

    fn end_row(&mut self) {
        let row = take(&mut self.row);
        if row.filled().next().is_some() {
            self.bracketed_cells += row.cells.len();
            self.rows.push(row);
        }
    }

    fn flush(&mut self, emit: &mut dyn FnMut(Event)) {
        if !self.rows.is_empty() {
            self.end_row();
            emit(Event::Joined(take(&mut self.rows)));
        } else if self.row.filled().next().is_some() {
            emit(Event::Row(take(&mut self.row)));
        }
        self.row.cells.clear();
        self.bracketed_cells = 0;
    }
}

/// Refuses the bracket at `span` if `depth` others, which are around it, are the limit.
pub(super) fn check_depth(depth: usize, line: &Line, span: Range<usize>) -> Result<(), Error> {
    if depth < MAX_NESTING {
        return Ok(());
    }
    let message = format!("brackets may nest at most {MAX_NESTING} deep");
    Err(line.error(span, message).of_kind(ErrorKind::TooLarge))
}

/// The delimiter that parts whole puzzles in this line: each group beside it has rows of one width.
fn puzzle_mark(tokens: &[Token]) -> Option<Kind> {
    let mark = tokens.iter().find(|token| matches!(token.kind, Kind::Delimiter(_)))?.kind;
    let fields = |tokens: &[Token]| tokens.iter().filter(|token| token.kind == Kind::Field).count();
    let is_whole = |group: &[Token]| {
        let mut widths = group.split(|token| token.kind == Kind::Slash).map(fields);
        let first = widths.next();
        widths.clone().count() > 0 && widths.all(|width| width == 0 || Some(width) == first)
    };
    let mut groups = tokens.split(|token| token.kind == mark).filter(|group| fields(group) > 0);
    groups.all(is_whole).then_some(mark).filter(|_| fields(tokens) > 0)
}

/// What ends a row in this line: `/`, or else a `;` or `|` that parts groups of several fields.
fn row_mark(tokens: &[Token]) -> Kind {
    let parts_groups = |mark: &Kind| {
        let fields =
            |group: &[Token]| group.iter().filter(|token| token.kind == Kind::Field).count();
        tokens.split(|token| token.kind == *mark).filter(|group| fields(group) > 1).count() > 1
    };
    let present = |mark: &Kind| tokens.iter().any(|token| token.kind == *mark);
    let marks = [Kind::Slash, Kind::Delimiter(b';'), Kind::Delimiter(b'|')];
    marks
        .into_iter()
        .filter(present)
        .find(|mark| *mark == Kind::Slash || parts_groups(mark))
        .unwrap_or(Kind::Slash)
}
