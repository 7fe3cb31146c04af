//! What stands around moves, in a solution or in a file of them.

use std::ops::Range;

use super::csv::split;
use super::line::Line;
use super::snippet::Snippet;
use super::token::comment_start;
use super::words::{is_closing, words};
use crate::{Error, ErrorKind};

/// The lines of `text`, at LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Whether `letter` only parts moves, as in `["up", "left"]`.
pub(crate) fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;|[](){}\"'`->\x1a".contains(letter)
}

/// The bytes of `line` between its label or list number and its comment.
fn moves_in(line: &Line) -> Range<usize> {
    let end = comment_start(&line.text);
    let text = line.text[..end].trim_end().trim_end_matches('.');
    let after_number =
        text.trim_start_matches(|letter: char| letter == ' ' || letter.is_ascii_digit());
    let item = after_number.strip_prefix(". ").or(after_number.strip_prefix(") "));
    text.rfind(':').map_or(item.map_or(0, |item| text.len() - item.len()), |colon| colon + 1)
        ..text.len()
}

/// Whether `line` has a word that is no run of moves with a slip in it.
fn is_title(line: &str) -> bool {
    words(line).any(|word| {
        let ways = ["right", "left", "down", "up"];
        let word = ways.iter().fold(word.to_ascii_lowercase(), |word, way| word.replace(way, "u"));
        word.len() > 3 && 2 * word.matches(['u', 'd', 'l', 'r']).count() <= word.len()
    })
}

/// Each line of one solution, with the bytes that hold its moves. A title is left out.
pub(crate) fn move_lines(text: &str) -> impl Iterator<Item = (Line, Range<usize>)> {
    let all = (1..).zip(lines(text)).map(|(number, text)| Line::new(number, text));
    let mut all = all
        .map(|line| (moves_in(&line), line))
        .filter(|(span, line)| !line.text[span.clone()].chars().all(is_separator))
        .peekable();
    let mut is_at_top = true;
    std::iter::from_fn(move || {
        loop {
            let (span, line) = all.next()?;
            let moves = &line.text[span.clone()];
            let is_around = if all.peek().is_some() {
                is_at_top && is_title(moves)
            } else {
                !is_at_top && is_closing(moves)
            };
            if !is_around {
                is_at_top = false;
                return Some((line, span));
            }
        }
    })
}

/// Whether `next` goes on where `line` ends, as "moves 21-25:" does after "moves 1-20:".
fn is_continued(line: &str, next: &str) -> bool {
    let numbers = |line: &str| {
        let (_, numbers) = line.split_once(':')?.0.rsplit_once("moves")?;
        let mut numbers = numbers.trim().split('-').map(|number| number.parse::<u64>().ok());
        Some((numbers.next()??, numbers.next().flatten()))
    };
    let Some((_, Some(last))) = numbers(line) else { return false };
    numbers(next).is_some_and(|(first, _)| first.checked_sub(1) == Some(last))
}

impl Snippet {
    /// Whether this file could hold several solutions.
    pub fn has_several(&self) -> bool {
        lines(&self.text).nth(1).is_some() || self.text.trim_start().starts_with('[')
    }

    /// This file as the solutions of `count` puzzles, one a line or in a JSON list; or as one solution for all, if
    /// there is one puzzle or one line. An empty line is a solution of no moves, and words at the
    /// top are a solution too, only where the count needs them. Lines of numbered moves that go on
    /// from each other count as one.
    pub fn solutions(&self, count: usize) -> Result<Vec<Self>, Error> {
        if count < 2 {
            return Ok(vec![self.clone()]);
        }
        let list = self.text.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let items =
            list.map(|list| (list, split(list, ','))).filter(|(_, items)| items.len() == count);
        // Lists on lines of their own, `[…]` above `[…]`, are not one list.
        if let Some((list, items)) =
            items.filter(|_| !lines(&self.text).skip(1).any(|line| line.starts_with('[')))
        {
            return Ok(items.into_iter().map(|item| Self::from(list[item].to_owned())).collect());
        }
        let is_comment =
            |text: &str| text.trim_start().starts_with(['#', '/']) || text.starts_with("```");
        let all = (0..).zip(lines(&self.text)).filter(|(_, text)| !is_comment(text));
        let join = |run: &[(u64, &str)]| {
            let [first, last] = [run[0], run[run.len() - 1]]
                .map(|(_, line)| self.text.substr_range(line).expect("a line is part of the text"));
            (run[0].0, &self.text[first.start..last.end])
        };
        let all: Vec<_> = all.collect();
        let all: Vec<_> = all.chunk_by(|a, b| is_continued(a.1, b.1)).map(join).collect();
        // `[]` is a solution, but a spreadsheet's empty row is not.
        let is_empty = |text: &str| {
            text.chars().all(|letter| is_separator(letter) && letter != '[' || letter == '\u{feff}')
        };
        let is_around = |(_, text): &&(u64, &str)| {
            is_empty(text) || is_title(text) && !text.contains(':') || text.ends_with(':')
        };
        let top = all.iter().take_while(is_around).count();
        let bottom =
            all.iter().rev().take_while(|(_, text)| is_empty(text) || is_closing(text)).count();
        let filled: Vec<_> = all.iter().copied().filter(|(_, text)| !is_empty(text)).collect();
        let body = all.get(top..all.len() - bottom).unwrap_or_default();
        let filled_body: Vec<_> =
            body.iter().copied().filter(|(_, text)| !is_empty(text)).collect();
        let titled =
            all[..top].iter().rposition(|(_, text)| !is_empty(text)).map_or(0, |at| at + 1);
        let end = (all.len() - bottom).max(titled);
        // Empty lines at the end are the last thing to be taken for solutions.
        let readings =
            [&filled_body[..], body, &all[titled..end], &filled, &all[..end], &all, &all[titled..]];
        let chosen = readings.into_iter().find(|lines| lines.len() == count);
        let chosen = chosen
            .or(Some(&filled_body[..]).filter(|lines| lines.len() == 1))
            .ok_or_else(|| {
                let message = format!(
                    "there are {} solutions for {count} puzzles; each puzzle needs one line",
                    filled_body.len()
                );
                Error::new(message).of_kind(ErrorKind::Ambiguous)
            })?;
        let snippet = |&(above, text): &(u64, &str)| {
            let mut snippet = Self::from(text.to_owned());
            snippet.lines = above;
            snippet
        };
        Ok(chosen.iter().map(snippet).collect())
    }
}
