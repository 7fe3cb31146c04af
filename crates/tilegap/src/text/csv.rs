//! Rows below a header into records.

use std::ops::Range;

use super::line::Line;
use super::record::Fields;
use super::snippet::Snippet;
use super::words::Key;

/// Fewer numbered columns than a 3×3 board has are the header of a grid.
const MIN_TILE_COLUMNS: usize = 9;
/// The characters of the shortest board that is not one word: `1 2/3 0`.
const MIN_PUZZLE: usize = 7;

pub(super) struct Header {
    delimiter: char,
    columns: usize,
    /// The columns of each field, with the puzzle's first.
    fields: Vec<(Key, Range<usize>)>,
    /// Until a row confirms it, "Puzzle, hard" may be a mere title.
    is_certain: bool,
}

/// The spans of the columns of `text`. A delimiter in quotes or brackets ends none.
pub(super) fn split(text: &str, delimiter: char) -> Vec<Range<usize>> {
    let (mut columns, mut start, mut is_quoted, mut depth) = (Vec::new(), 0, false, 0u32);
    for (at, letter) in text.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            // Only at a column's start, so that a name such as `Ann (2b` swallows nothing.
            '[' | '(' | '{'
                if depth > 0
                    || text[start..at].bytes().rev().all(|byte| byte.is_ascii_whitespace()) =>
            {
                depth += 1
            }
            ']' | ')' | '}' => depth = depth.saturating_sub(1),
            _ if letter == delimiter && depth == 0 => {
                columns.push(std::mem::replace(&mut start, at + 1)..at)
            }
            _ => {}
        }
    }
    columns.push(start..text.len());
    columns
}

fn bare(column: &str) -> &str {
    column.trim_matches([' ', '"'])
}

/// The runs of columns that count up under one name, such as `t1,t2,…` or `0,1,…`.
fn numbered_runs(names: &[&str]) -> Vec<Range<usize>> {
    fn parts(name: &str) -> Option<(&str, u32)> {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Some((stem, name[stem.len()..].parse().ok()?))
    }
    let counts_up = |a: &&str, b: &&str| {
        parts(a).zip(parts(b)).is_some_and(|(a, b)| a.0 == b.0 && b.1.checked_sub(a.1) == Some(1))
    };
    let mut start = 0;
    let runs = names.chunk_by(counts_up).map(|run| {
        start += run.len();
        start - run.len()..start
    });
    runs.filter(|run| run.len() >= MIN_TILE_COLUMNS && run.len().isqrt().pow(2) == run.len())
        .collect()
}

/// What a line says about the rows below it.
pub(super) enum Heading {
    Header(Header),
    /// `0,1,…,8`: pandas' names for the columns, or else a board.
    Numbers,
}

impl Header {
    /// Reads a header that names a column of puzzles, among those that are not skipped.
    pub fn of(text: &str, skip_columns: usize) -> Option<Heading> {
        let delimiter = ['\t', ';', '|', ','].into_iter().find(|&mark| text.contains(mark))?;
        let names: Vec<_> =
            split(text, delimiter).into_iter().map(|span| bare(&text[span])).collect();
        let is_named = |name: &&str| !name.is_empty();
        let named = names.iter().position(is_named)?..names.iter().rposition(is_named)? + 1;
        if named.len() < 2 || !names[named.clone()].iter().all(is_named) {
            return None;
        }
        let runs = numbered_runs(&names);
        let is_number = |column: usize| names[column].parse::<u32>().is_ok();
        if let [run] = &runs[..] {
            // pandas leaves the name of its index empty.
            if *run == named && !(names[named.start] == "0" && named.start == 1) {
                return is_number(run.start).then_some(Heading::Numbers);
            }
            // Beside a number, the run is a board with its label.
            if named.clone().any(|column| is_number(column) && !run.contains(&column))
                || names[run.start] == "1"
            {
                return None;
            }
        }
        let singles = named.filter(|column| !runs.iter().any(|run| run.contains(column)));
        let single = |column: usize| {
            // `goal1` and `goal (0 is blank)` are names, but `size 3` and `board=[1` are not.
            let name = names[column].split('(').next().unwrap_or_default();
            let stem = name.strip_suffix(|letter: char| letter.is_ascii_digit());
            let stem = stem.filter(|stem| stem.ends_with(char::is_alphabetic)).unwrap_or(name);
            let is_title =
                stem.contains(|letter: char| letter.is_ascii_digit() || "=[".contains(letter));
            Some((Key::of(names[column]).filter(|_| !is_title)?, column..column + 1))
        };
        let run = |run: &Range<usize>| {
            let key = Key::of(names[run.start]).filter(|key| !key.is_puzzle());
            (key.map_or(Key::Board, |key| key.min(Key::Goal)), run.clone())
        };
        let mut fields: Vec<_> = runs.iter().map(run).chain(singles.filter_map(single)).collect();
        fields.retain(|(_, columns)| columns.start >= skip_columns);
        fields.sort_by_key(|(key, _)| *key);
        let has_one_puzzle = fields.first()?.0.is_puzzle()
            && fields.iter().filter(|(key, run)| key.is_puzzle() && run.len() > 1).count() < 2;
        let is_certain = !runs.is_empty() || fields.iter().any(|(key, _)| !key.is_puzzle());
        has_one_puzzle.then_some(Heading::Header(Self {
            delimiter,
            columns: names.len(),
            fields,
            is_certain,
        }))
    }

    /// Whether `text` has every column, and a puzzle in the right one.
    pub fn fits(&self, text: &str) -> bool {
        let (columns, puzzle) = (split(text, self.delimiter), &self.fields[0].1);
        columns.len() == self.columns
            && bare(&text[columns[puzzle.start].start..columns[puzzle.end - 1].end]).len()
                >= MIN_PUZZLE
    }

    /// The record in `line`, unless that is no row of this table.
    pub fn record(&mut self, line: &Line) -> Option<Fields> {
        let text = &line.text;
        self.is_certain = self.is_certain || self.fits(text);
        let mut columns = split(text, self.delimiter);
        if !self.is_certain
            || columns.len() < 2
            || columns.iter().all(|span| bare(&text[span.clone()]).is_empty())
        {
            return None;
        }
        // A list without quotes spills over: the puzzle's if that looks cut short, or else the moves'.
        if let surplus @ 1.. = columns.len().saturating_sub(self.columns) {
            let is_cut = |(key, at): &&(Key, Range<usize>)| match key {
                Key::Solution | Key::Moves => true,
                _ => {
                    key.is_puzzle()
                        && at.len() == 1
                        && bare(&text[columns[at.start].clone()]).len() < 4
                }
            };
            if let Some(at) = self.fields.iter().find(is_cut).map(|(_, at)| at.start) {
                columns[at].end = columns[at + surplus].end;
                columns.drain(at + 1..=at + surplus);
            }
        }
        columns.resize(self.columns, text.len()..text.len());
        let field = |(key, at): &(Key, Range<usize>)| {
            let whole = columns[at.start].start..columns[at.end - 1].end;
            let column = text[whole.clone()].trim_start_matches(' ');
            let inner = column
                .trim_end_matches(' ')
                .strip_prefix('"')
                .and_then(|inner| inner.strip_suffix('"'));
            let inner = inner.filter(|_| at.len() == 1);
            let mut field =
                Snippet::at(line, whole.end - column.len() + usize::from(inner.is_some()));
            field.text =
                inner.map_or_else(|| column.to_owned(), |inner| inner.replace("\"\"", "\""));
            (*key, field)
        };
        Some(Fields(self.fields.iter().map(field).collect()))
    }
}
