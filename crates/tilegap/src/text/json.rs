//! Objects into records. A JSON parser would refuse Python's printed dicts, lose each field's
//! place, and hold a whole array of objects in memory.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::event::Event;
use super::line::{Line, MAX_LINE};
use super::nest::check_depth;
use super::record::{Fields, LATE_GOAL};
use super::snippet::Snippet;
use super::words::Key;
use crate::{Error, ErrorKind};

/// An open `{`, or an open list around objects.
struct Bracket {
    line: Arc<Line>,
    at: usize,
    is_object: bool,
    fields: Fields,
    /// Once an object within it has had a puzzle: whether its own goal came before that.
    records: Option<bool>,
}

#[derive(Default)]
pub(super) struct Objects {
    brackets: Vec<Bracket>,
    /// The field being read, and the number of brackets around it.
    value: Option<(Key, Snippet, usize)>,
    /// Whether the last line ended with a `[` or a `},`.
    expects_object: bool,
    /// The first keys seen, since one object after another has the same.
    keys: ArrayVec<(String, Option<Key>), 32>,
}

/// The text of the quote that opens `text`, as written.
fn quoted(text: &str) -> Option<&str> {
    let (mark, mut escaped) = (text.as_bytes()[0], false);
    let length = text.bytes().skip(1).position(|byte| {
        let is_end = byte == mark && !escaped;
        escaped = byte == b'\\' && !escaped;
        is_end
    })?;
    Some(&text[1..=length])
}

/// Where the value starts, if `text` starts with a quoted `name` and a colon.
fn after_key<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    Some(text[name.len() + 2..].trim_start().strip_prefix(':')?.trim_start())
}

/// Whether the first quote of `line` is the key of an object, which may be open already.
pub(super) fn has_key(line: &str, is_in_bracket: bool) -> bool {
    memchr::memchr2(b'"', b'\'', line.as_bytes()).is_some_and(|at| {
        let (before, text) = (line[..at].trim(), &line[at..]);
        (before.ends_with('{') && !before.contains('#') || is_in_bracket && before.is_empty())
            && quoted(text).is_some_and(|name| after_key(text, name).is_some())
    })
}

/// Adds the meaning of a JSON string to `text`.
fn unescape(mut string: &str, text: &mut String) {
    while let Some((plain, escape)) = string.split_once('\\') {
        let code = escape.strip_prefix('u').and_then(|code| code.get(..4));
        let code = code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
        let mut letters = escape.chars();
        let letter = match letters.next() {
            Some('n') => '\n',
            Some('r' | 't') => ' ',
            letter => code.or(letter).unwrap_or(' '),
        };
        text.push_str(plain);
        text.push(letter);
        string = &letters.as_str()[code.map_or(0, |_| 4)..];
    }
    text.push_str(string);
}

impl Objects {
    pub fn is_open(&self) -> bool {
        !self.brackets.is_empty()
    }

    /// Whether `line` goes on with what is open, so that a cut-off line costs only its own puzzle.
    pub fn continues(&self, line: &Line) -> bool {
        let in_object = self.brackets.iter().any(|bracket| bracket.is_object);
        let is_within = line.text.trim_start_matches(['"', '\'', '[', ']', '}', ',']).len()
            < line.text.len()
            || line
                .text
                .chars()
                .next()
                .is_none_or(|first| first.is_whitespace() || first.is_ascii_digit());
        is_within || (line.text.starts_with('{') && (self.expects_object || !in_object))
    }

    /// The error for a bracket that is open now, if no more comes.
    pub fn unclosed(&self) -> Option<Error> {
        let Bracket { line, at, .. } = self.brackets.last()?;
        Some(line.error(*at..at + 1, "this bracket is never closed"))
    }

    pub fn open(&mut self, line: &Arc<Line>, at: usize) -> Result<(), Error> {
        check_depth(self.brackets.len(), line, at..at + 1)?;
        let (line, is_object) = (Arc::clone(line), line.text.as_bytes()[at] == b'{');
        self.brackets.push(Bracket {
            line,
            at,
            is_object,
            fields: Fields::default(),
            records: None,
        });
        Ok(())
    }

    pub fn line(&mut self, line: &Arc<Line>, emit: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let mut rest = &line.text[..];
        while let Some(next) = rest.chars().next() {
            let at = line.text.len() - rest.len();
            let mut piece = &rest[..next.len_utf8()];
            match next {
                '"' | '\'' => {
                    let unclosed = || line.error(at..at + 1, "this quote is never closed");
                    let string = quoted(rest).ok_or_else(unclosed)?;
                    piece = &rest[..string.len() + 2];
                    if let Some(value) = after_key(rest, string) {
                        self.end_value();
                        let start = line.text.len() - value.len()
                            + usize::from(value.starts_with(['"', '\'']));
                        self.value = self
                            .key(string)
                            .map(|key| (key, Snippet::at(line, start), self.brackets.len()));
                        rest = value;
                        continue;
                    }
                }
                '{' => {
                    self.value = None;
                    self.open(line, at)?;
                }
                '[' | '(' => self.open(line, at)?,
                '}' | ']' | ')' => self.close(line, at, emit)?,
                ',' if self.value.as_ref().is_some_and(|value| value.2 == self.brackets.len()) => {
                    self.end_value()
                }
                _ => {
                    piece = &rest[..rest
                        .bytes()
                        .position(|byte| b"\"'{[()]},".contains(&byte))
                        .unwrap_or(rest.len())
                        .max(piece.len())]
                }
            }
            if let Some((_, value, depth)) = &mut self.value {
                let is_whole = *depth == self.brackets.len() && matches!(next, '"' | '\'');
                unescape(
                    if is_whole { &piece[1..piece.len() - 1] } else { piece },
                    &mut value.text,
                );
            }
            rest = &rest[piece.len()..];
        }
        let end = line.text.trim_end();
        self.expects_object = end.ends_with(['[', ':']) || end.ends_with("},");
        if let Some((_, value, _)) = &mut self.value {
            value.text.push('\n');
            if value.text.len() > MAX_LINE {
                let message = format!("a field may take at most {} MiB", MAX_LINE >> 20);
                return Err(line.error(0..0, message).of_kind(ErrorKind::TooLarge));
            }
        }
        Ok(())
    }

    fn key(&mut self, name: &str) -> Option<Key> {
        if let Some((_, key)) = self.keys.iter().find(|(known, _)| known == name) {
            return *key;
        }
        let key = Key::of(name);
        let _ = self.keys.try_push((name.to_owned(), key));
        key
    }

    fn end_value(&mut self) {
        if let Some((key, value, depth)) = self.value.take()
            && let Some(object) = self.brackets[..depth].last_mut()
        {
            // A key that comes again and again must not take more and more memory.
            if object.fields.0.iter().filter(|(other, _)| *other == key).count() < 2 {
                object.fields.0.push((key, value));
            }
        }
    }

    fn close(&mut self, line: &Line, at: usize, emit: &mut dyn FnMut(Event)) -> Result<(), Error> {
        if self.value.as_ref().is_some_and(|value| value.2 == self.brackets.len()) {
            self.end_value();
        }
        let unopened = || line.error(at..at + 1, "this bracket was never opened");
        let Bracket { line, at, is_object, mut fields, records } =
            self.brackets.pop().ok_or_else(unopened)?;
        let outer = || self.brackets.iter().rev().filter(|outer| outer.is_object);
        // Within another object, a field such as `start` may be about something else.
        let is_item =
            outer().next().is_none() || self.brackets.last().is_some_and(|list| !list.is_object);
        let is_clear = is_item || fields.get(Key::Board).or(fields.goal()).is_some();
        let is_record = fields.puzzle().is_some() && is_clear;
        if is_record
            && records.is_none()
            && outer().all(|outer| outer.fields.get(Key::Board).is_none())
        {
            // A goal above a list of records is the goal of each.
            let is_shared = |(key, _): &&(Key, _)| (Key::Goal..=Key::Rules).contains(key);
            fields.0.extend(outer().flat_map(|outer| &outer.fields.0).filter(is_shared).cloned());
            emit(Event::Record(fields));
            for outer in &mut self.brackets {
                outer.records = outer.records.or(Some(outer.fields.goal().is_some()));
            }
        } else if let Some(goal) = fields.goal().filter(|_| records == Some(false)) {
            emit(Event::Fault(goal.locate(Error::new(LATE_GOAL))));
        } else if let Some((goal, outer)) = fields.goal().zip(self.brackets.last_mut()) {
            // As in `"config": {"goal": "first"}`.
            outer.fields.0.retain(|(key, _)| *key != Key::End);
            outer.fields.0.push((Key::End, goal.clone()));
        } else if is_object
            && records.is_none()
            && !self.brackets.iter().any(|outer| outer.is_object)
        {
            let message = "this object has no `board`, `deal` or `sequences`";
            emit(Event::Fault(line.error(at..at + 1, message)));
        }
        Ok(())
    }
}
