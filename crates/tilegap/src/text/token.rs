//! The tokenizer: one line into fields and punctuation.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A run of anything that is not space or punctuation, or `""`.
    Field,
    /// `,`, `;`, `|` or a tab. Two in a row enclose an empty cell.
    Delimiter(u8),
    /// `/`, which ends a row.
    Slash,
    Open,
    /// A `(` straight after a name, as in `array(`: it groups nothing.
    Call,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_quoted_nothing(self, line: &str) -> bool {
        matches!(&line[self.span()], "\"\"" | "''")
    }
}

const ENDS_FIELD: [bool; 256] = {
    let (mut table, mut rest) = ([false; 256], b" \t\x0b\x0c\x1a,;|/[](){}\"'#".as_slice());
    while let [byte, others @ ..] = rest {
        table[*byte as usize] = true;
        rest = others;
    }
    table
};

/// What follows the `#` in a spreadsheet's failed cell, which is no comment.
const SHEET_ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// Where the comment of `text` starts, or else its end. A `//` between rows starts none.
pub(super) fn comment_start(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut has_tried_slashes = false;
    let starts_comment = |&at: &usize| match bytes[at..] {
        [b'#', ..] => sheet_error(&text[at + 1..]).is_none(),
        [b'/', b'/', ..] if !std::mem::replace(&mut has_tried_slashes, true) => {
            text[..at].trim().is_empty()
                || bytes[at..].windows(2).any(|two| two.iter().all(|&byte| is_wordy(byte)))
        }
        _ => false,
    };
    memchr::memchr2_iter(b'#', b'/', bytes).find(starts_comment).unwrap_or(text.len())
}

fn is_wordy(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

fn sheet_error(text: &str) -> Option<&'static str> {
    SHEET_ERRORS.into_iter().find(|error| text.starts_with(error))
}

/// Replaces `tokens` with those of `text[span]`. Quotes only wrap what they hold.
pub(super) fn tokenize(text: &str, span: Range<usize>, tokens: &mut Vec<Token>) {
    let bytes = &text.as_bytes()[..span.end];
    let mut next = span.start;
    tokens.clear();
    while let Some(&byte) = bytes.get(next) {
        let mut span = next..next + 1;
        next += 1;
        let kind = match byte {
            _ if !ENDS_FIELD[usize::from(byte)] => {
                next += bytes[next..]
                    .iter()
                    .take_while(|&&byte| !ENDS_FIELD[usize::from(byte)])
                    .count();
                span.end = next;
                if bytes.get(next) == Some(&b'(') && byte.is_ascii_alphabetic() {
                    next += 1;
                    Kind::Call
                } else {
                    Kind::Field
                }
            }
            b',' | b';' | b'|' | b'\t' => Kind::Delimiter(byte),
            b'/' => Kind::Slash,
            b'[' | b'(' | b'{' => Kind::Open,
            b']' | b')' | b'}' => Kind::Close,
            b'#' => {
                next += sheet_error(&text[next..bytes.len()]).map_or(0, str::len);
                span.end = next;
                Kind::Field
            }
            b'"' | b'\'' if bytes.get(next) == Some(&byte) && opens_quote(bytes, span.start) => {
                next += 1;
                span.end = next;
                Kind::Field
            }
            _ => continue,
        };
        tokens.push(Token { kind, start: span.start as u32, end: span.end as u32 });
    }
    // Beside other delimiters a tab only aligns.
    if tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Delimiter(b',' | b';' | b'|') | Kind::Open))
    {
        tokens.retain(|token| token.kind != Kind::Delimiter(b'\t'));
    }
}

fn opens_quote(bytes: &[u8], at: usize) -> bool {
    at == 0 || ENDS_FIELD[usize::from(bytes[at - 1])]
}

/// What is left of `text` without its `first` and `last` columns, each of which may be quoted.
pub(super) fn inner_columns(text: &str, first: usize, last: usize) -> Option<Range<usize>> {
    let is_delimiter = |letter| matches!(letter, ',' | ';' | '|' | '\t');
    let ends_column = |letter| letter == ' ' || is_delimiter(letter);
    let mut rest = text.trim_start_matches([' ', '|']);
    for _ in 0..first {
        rest = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?.1,
            None => &rest[rest.find(ends_column)?..],
        };
        rest = rest.trim_start_matches(' ');
        rest = rest.strip_prefix(is_delimiter).unwrap_or(rest).trim_start_matches(' ');
    }
    let start = text.len() - rest.len();
    for _ in 0..last {
        rest = rest.trim_end_matches(ends_column);
        rest = match rest.strip_suffix('"') {
            Some(quoted) => quoted.rsplit_once('"')?.0,
            None => &rest[..=rest.rfind(ends_column)?],
        };
        rest = rest.trim_end_matches(' ');
        rest = rest.strip_suffix(is_delimiter).unwrap_or(rest);
    }
    (!rest.is_empty()).then_some(start..start + rest.len())
}
