//! Tells lines of cells from records, titles, frames and empty lines.

use std::mem::take;
use std::sync::Arc;

use super::csv::{Header, Heading};
use super::event::Event;
use super::json::{self, Objects};
use super::line::Line;
use super::nest::Nest;
use super::prose::{label, prose};
use super::row::{Row, Value};
use super::token::{Kind, Token, comment_start, inner_columns, tokenize};
use super::words::is_caption;
use crate::Error;

/// The most bytes in a CSV row that goes on over several lines.
const MAX_ROW: usize = 1 << 20;

/// What to ignore in the input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skip {
    pub first_columns: usize,
    pub last_columns: usize,
    /// Set within a field of a record, which holds no further records.
    pub records: bool,
}

pub(super) struct Scanner {
    symbol: fn(&str) -> Option<u32>,
    skip: Skip,
    tokens: Vec<Token>,
    nest: Nest,
    objects: Objects,
    header: Option<Header>,
    /// A CSV row whose quote is still open.
    open_row: Option<Line>,
    has_seen_cells: bool,
}

impl Scanner {
    pub fn new(symbol: fn(&str) -> Option<u32>, skip: Skip) -> Self {
        let (tokens, nest, objects) = Default::default();
        Self {
            symbol,
            skip,
            tokens,
            nest,
            objects,
            header: None,
            open_row: None,
            has_seen_cells: false,
        }
    }

    pub fn line(&mut self, line: Line, emit: &mut dyn FnMut(Event)) {
        let Some(line) = self.whole_row(line, emit).map(Arc::new) else { return };
        let mut tokens = take(&mut self.tokens);
        if let Err(error) = self.classify(&line, &mut tokens, emit) {
            (self.nest, self.objects) = Default::default();
            emit(Event::Fault(error));
        }
        self.tokens = tokens;
    }

    /// Whether the next line stands for itself, whole.
    pub fn is_plain(&self) -> bool {
        !(self.nest.is_open()
            || self.objects.is_open()
            || self.header.is_some()
            || self.skips_columns())
    }

    fn skips_columns(&self) -> bool {
        self.skip.first_columns > 0 || self.skip.last_columns > 0
    }

    /// Ends the text: a bracket or a quote that is still open is a fault.
    pub fn finish(&mut self, emit: &mut dyn FnMut(Event)) {
        let quote = self.open_row.take().map(|row| row.error(0..0, "a quote here is never closed"));
        if let Some(error) = quote.or(self.nest.unclosed()).or(self.objects.unclosed()) {
            (self.nest, self.objects) = Default::default();
            emit(Event::Fault(error));
        }
    }

    /// Joins the lines of a CSV row that has a line break in quotes.
    fn whole_row(&mut self, mut line: Line, emit: &mut dyn FnMut(Event)) -> Option<Line> {
        let Some(header) = &self.header else { return Some(line) };
        let mut is_open = line.text.matches('"').count() % 2 == 1;
        if self
            .open_row
            .as_ref()
            .is_some_and(|row| row.text.len() > MAX_ROW || (!is_open && header.fits(&line.text)))
        {
            self.finish(emit);
        } else if let Some(mut row) = self.open_row.take() {
            row.text.extend(["\n", &line.text]);
            (line, is_open) = (row, !is_open);
        }
        if is_open {
            self.open_row = Some(line);
            return None;
        }
        Some(line)
    }

    fn classify(
        &mut self,
        line: &Arc<Line>,
        tokens: &mut Vec<Token>,
        emit: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        if self.objects.is_open() && !self.objects.continues(line) {
            self.finish(emit);
        }
        let is_object = !self.skip.records
            && !self.nest.is_open()
            && line.text.starts_with("{\"")
            && json::has_key(&line.text, false);
        if self.objects.is_open() || is_object {
            return self.objects.line(line, emit);
        }
        let end = comment_start(&line.text);
        tokenize(&line.text, 0..end, tokens);
        let is_key = line.text.starts_with(['"', '\'']) && json::has_key(&line.text, true);
        if self.nest.is_open() && !is_key && !self.nest.continues_bracket(line, tokens) {
            self.finish(emit);
        }
        if !self.skip.records && json::has_key(&line.text, self.nest.is_open()) {
            take(&mut self.nest)
                .openers()
                .try_for_each(|(line, at)| self.objects.open(line, at))?;
            return self.objects.line(line, emit);
        }
        if !self.nest.is_open() {
            if let Some(event) = self.without_cells(line, end, tokens) {
                emit(event);
                return Ok(());
            }
            if self.skips_columns() {
                let Skip { first_columns, last_columns, .. } = self.skip;
                let span = inner_columns(&line.text[..end], first_columns, last_columns);
                let nothing = || line.error(0..end, "skipping columns leaves nothing of this line");
                tokenize(&line.text, span.ok_or_else(nothing)?, tokens);
            } else if let Some(label) = label(line, end, self.symbol) {
                tokenize(&line.text, label.end..end, tokens);
                emit(Event::Label(Row::word(line, label)));
            }
            if !self.has_seen_cells && matches!(self.heading(line), Some(Heading::Numbers)) {
                let doubt = "this is read as a board; if it is a header, remove it";
                emit(Event::Doubt(line.error(0..end, doubt)));
            }
            self.has_seen_cells = true;
        }
        self.nest.cells(line, strip_frame(tokens), self.symbol, emit)
    }

    fn heading(&self, line: &Line) -> Option<Heading> {
        Header::of(&line.text, self.skip.first_columns).filter(|_| !self.skip.records)
    }

    /// What `line` is, unless it is cells. Its comment starts at `end`.
    fn without_cells(
        &mut self,
        line: &Arc<Line>,
        end: usize,
        tokens: &mut Vec<Token>,
    ) -> Option<Event> {
        let text = &line.text;
        if text.trim_start().starts_with("```") {
            return Some(Event::EmptyLine);
        }
        let is_rule = || text.contains("-|") && text.bytes().all(|byte| b"-|: ".contains(&byte));
        if is_border(text) || (self.header.is_some() && is_rule()) {
            return Some(Event::Border);
        }
        let prose = prose(line, tokens, self.symbol);
        let is_empty = tokens
            .iter()
            .all(|token| matches!(token.kind, Kind::Delimiter(_)) || token.is_quoted_nothing(text));
        if (prose.is_some() || !self.has_seen_cells)
            && (!is_empty
                || ["#,", "#;", "#\t"].iter().any(|first| text.trim_start().starts_with(first)))
            && let Some(Heading::Header(header)) = self.heading(line)
        {
            self.header = Some(header);
            return Some(Event::EmptyLine);
        }
        // Under a header, `#1` may be a name.
        if let Some(header) = self.header.as_mut().filter(|header| !is_empty || header.fits(text))
            && let Some(fields) = header.record(line)
        {
            self.has_seen_cells = true;
            return Some(Event::Record(fields));
        }
        if is_empty {
            // A comment is not even an empty line: it may stand inside a grid.
            return Some(if end == text.len() {
                Event::EmptyLine
            } else {
                self.comment(line, end, tokens)
            });
        }
        match text[..end].split_once(':') {
            Some((label, _)) if is_caption(label) => Some(Event::Prose(Row::word(line, 0..end))),
            _ => prose
                .filter(|_| self.skips_columns() || label(line, end, self.symbol).is_none())
                .map(Event::Prose),
        }
    }

    fn comment(&self, line: &Arc<Line>, mark: usize, tokens: &mut Vec<Token>) -> Event {
        let (mut row, end) = (Row::word(line, mark..mark + 1), line.text.trim_end().len());
        tokenize(&line.text, mark + 1..end, tokens);
        for token in tokens.iter().filter(|token| token.kind == Kind::Field) {
            match (self.symbol)(&line.text[token.span()]) {
                Some(symbol) => row.push(line, token.span(), Value::Symbol(symbol)),
                None => return Event::Label(Row::word(line, mark..end)),
            }
        }
        if line.text[mark..].starts_with('#') { Event::Comment(row) } else { Event::Label(row) }
    }
}

fn is_border(text: &str) -> bool {
    text.bytes().all(|byte| b"+-=|: \t".contains(&byte))
        && ["+", "---", "==="].iter().any(|mark| text.contains(mark))
}

/// Drops the bars on the two sides of a drawn row.
fn strip_frame(tokens: &[Token]) -> &[Token] {
    match tokens {
        [first, inside @ .., last]
            if first.kind == Kind::Delimiter(b'|') && last.kind == first.kind =>
        {
            inside
        }
        _ => tokens,
    }
}
