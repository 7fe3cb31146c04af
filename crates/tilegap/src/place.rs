//! A place in the user's text, in a form that is safe to print.

use std::ops::Range;

/// The most characters of a field, and of the text on each side of it, that a place shows.
const SHOWN: usize = 36;

/// A place in the input text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: usize,
    /// The line around the place: short, and free of control characters.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub marked: Range<usize>,
}

impl Place {
    /// The bytes `span` of `text`, which is line number `line`.
    pub(crate) fn new(line: u64, text: &str, span: Range<usize>) -> Self {
        let before = &text[..span.start];
        let column = before.chars().count() + 1;
        let mut excerpt = match column.checked_sub(SHOWN + 1) {
            Some(hidden @ 1..) => {
                std::iter::once('…').chain(before.chars().skip(hidden).map(visible)).collect()
            }
            _ => Self::shown(before),
        };
        let start = excerpt.len();
        excerpt += &Self::shown(&text[span.clone()]);
        let marked = start..excerpt.len();
        excerpt += &Self::shown(&text[span.end..]);
        Self { line, column, excerpt, marked }
    }

    /// The start of `text` as a message may quote it: short, and free of control characters.
    #[doc(hidden)]
    pub fn shown(text: &str) -> String {
        let more = text.chars().nth(SHOWN).map(|_| '…');
        text.chars().take(SHOWN).map(visible).chain(more).collect()
    }
}

fn visible(letter: char) -> char {
    match letter {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}
