//! Bytes into numbered lines, and places within them.

use std::io::{self, Read};
use std::ops::Range;

use crate::{Error, ErrorKind, Place};

/// The longest line, in bytes. A 256×256 board takes under 1 MiB.
pub(super) const MAX_LINE: usize = 16 << 20;
const CHUNK: usize = 32 << 10;

/// One line of input, with look-alike characters folded to ASCII one for one.
#[derive(Debug)]
pub(crate) struct Line {
    pub number: u64,
    pub text: String,
}

impl Line {
    pub fn new(number: u64, text: &str) -> Self {
        let text = if text.is_ascii() { text.to_owned() } else { text.chars().map(fold).collect() };
        Self { number, text }
    }

    /// An error that marks the bytes `span`.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::new(message).at(Place::new(self.number, &self.text, span))
    }
}

/// The ASCII character that a page, an editor or a drawing program means by `letter`.
fn fold(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '–' | '—' | '−' => '-',
        '·' | '。' => '.',
        '×' => 'x',
        '│' | '┃' | '║' => '|',
        '─'..='╿' => '+',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if !letter.is_ascii() && letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// Splits UTF-8 input at LF, CRLF or CR, without ever waiting for more than has been written.
pub(super) struct Lines<R> {
    input: R,
    partial: Vec<u8>,
    finished: u64,
    after_cr: bool,
    /// The current line was refused, and the rest of it is being dropped.
    too_long: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, partial: Vec::new(), finished: 0, after_cr: false, too_long: false }
    }

    /// Whether the input so far ends within a line.
    pub fn is_within_line(&self) -> bool {
        !self.partial.is_empty()
    }

    /// Reads once and passes on the lines that this completes, with their numbers. Returns whether
    /// input remains.
    pub fn read(&mut self, mut each: impl FnMut(Result<(u64, &str), Error>)) -> io::Result<bool> {
        let mut buffer = [0; CHUNK];
        let mut rest = match self.input.read(&mut buffer) {
            Ok(0) => {
                if !self.partial.is_empty() {
                    self.end_line(&mut each);
                }
                return Ok(false);
            }
            Ok(count) => &buffer[..count],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(error),
        };
        while let Some(end) = memchr::memchr2(b'\n', b'\r', rest) {
            if !(self.after_cr && end == 0 && rest[end] == b'\n') {
                self.extend(&rest[..end], &mut each);
                self.end_line(&mut each);
            }
            self.after_cr = rest[end] == b'\r';
            rest = &rest[end + 1..];
        }
        self.after_cr &= rest.is_empty();
        self.extend(rest, &mut each);
        Ok(true)
    }

    fn extend(&mut self, bytes: &[u8], each: &mut impl FnMut(Result<(u64, &str), Error>)) {
        if self.too_long {
            return;
        }
        self.partial.extend_from_slice(bytes);
        if self.partial.len() > MAX_LINE {
            let start =
                Line::new(self.finished + 1, &String::from_utf8_lossy(&self.partial[..256]));
            let message = format!("this line is longer than the limit of {} MiB", MAX_LINE >> 20);
            each(Err(start.error(0..0, message).of_kind(ErrorKind::TooLarge)));
            self.partial = Vec::new();
            self.too_long = true;
        }
    }

    fn end_line(&mut self, each: &mut impl FnMut(Result<(u64, &str), Error>)) {
        self.finished += 1;
        if !std::mem::take(&mut self.too_long) {
            // The strict check is much the quicker.
            let lossy = |_| String::from_utf8_lossy(&self.partial);
            let text = str::from_utf8(&self.partial).map_or_else(lossy, Into::into);
            each(Ok((self.finished, &text)));
        }
        self.partial.clear();
    }
}
