//! Tells words from cells.

use std::ops::Range;
use std::sync::Arc;

use super::line::Line;
use super::row::{Row, Value};
use super::token::{Kind, Token, tokenize};

/// The name in front of some cells, as in `Goal: 1 2 3` or `3x2:1,2,3,4,0,5`.
pub(super) fn label(
    line: &Arc<Line>,
    end: usize,
    symbol: fn(&str) -> Option<u32>,
) -> Option<Range<usize>> {
    let text = &line.text[..end];
    let at = text.find([':', '=', '{', '/']).filter(|&at| b":=".contains(&text.as_bytes()[at]))?;
    // Among cells, `=` is a wall.
    let is_name = text.trim_start().starts_with(char::is_alphabetic)
        || (text[at..].starts_with(':') && !text[..at].contains('['));
    let mut tokens = Vec::new();
    tokenize(text, at + 1..end, &mut tokens);
    let has_cells = tokens.len() > 2
        || tokens.len() == 1 && (has_many_digits(&text[at..]) || tokens[0].kind == Kind::Open);
    let is_balanced =
        text[..at].matches(['(', '[']).count() == text[..at].matches([')', ']']).count();
    (is_name && is_balanced && has_cells && prose(line, &tokens, symbol).is_none())
        .then_some(0..at + 1)
}

/// The line's fields, if at least half are words. Beside numbers it takes a real word, so that
/// a row with a slip in it is not taken for a title.
pub(super) fn prose(
    line: &Arc<Line>,
    tokens: &[Token],
    symbol: fn(&str) -> Option<u32>,
) -> Option<Row> {
    let fields = || {
        tokens
            .iter()
            .filter(|token| token.kind == Kind::Field && !token.is_quoted_nothing(&line.text))
    };
    let text = |token: &Token| &line.text[token.span()];
    let is_number =
        |field: &str| field.contains(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok();
    let is_word = |field: &&str| symbol(field).is_none() && !is_number(field);
    let is_letter = |field: &&str| field.len() == 1 && symbol(field) > Some(9);
    // Most lines are settled by their first fields, and need no count.
    fields()
        .take(4)
        .map(text)
        .find(|field| is_word(field) || tokens.len() == 1 && is_letter(field))?;
    let words = || fields().map(text).filter(|field| is_word(field) || is_letter(field));
    let (word_count, field_count) = (words().count(), fields().count());
    let is_real = |word: &str| word.matches(char::is_alphabetic).map(str::len).sum::<usize>() >= 3;
    let count = |kinds: &[Kind]| tokens.iter().filter(|token| kinds.contains(&token.kind)).count();
    let is_rows = count(&[Kind::Slash]) + 1 == field_count
        && field_count > 1
        && fields().all(|token| token.span().len() == tokens[0].span().len());
    let is_data = is_rows || count(&[Kind::Open, Kind::Call]) > count(&[Kind::Close]);
    let is_setting = field_count == 3 && is_letter(&text(&tokens[0])) && text(&tokens[1]) == "=";
    let is_board_of_letters = field_count > 3
        && fields().map(text).filter(is_word).count() == 1
        && words().filter(is_letter).count() + 1 == field_count;
    if is_data
        || is_board_of_letters
        || (field_count == 1 && words().any(has_many_digits))
        || !(word_count == field_count
            || (2 * word_count >= field_count && (words().any(is_real) || is_setting)))
    {
        return None;
    }
    let mut row = Row::default();
    fields().for_each(|token| row.push(line, token.span(), Value::of(symbol(text(token)))));
    Some(row)
}

/// Whether `word` has so many different digits that it is a board with a slip, not a title or a count.
pub(crate) fn has_many_digits(word: &str) -> bool {
    ('0'..='9').filter(|&digit| word.contains(digit)).count() > 6
}
