//! Boards and goals from a stream, from a string, or from the fields of a record.

use std::io::Read;
use std::str::FromStr;

use super::group::Grouper;
use super::record::Stated;
use super::{Layout, Record, plain, symbols};
use crate::text::{Fields, Key, Skip};
use crate::tiles::{Board, Goal, Size};
use crate::{Error, Puzzles, Setting, Snippet};

/// The boards in `input`, in any of the usual forms, each with what the text states about it.
///
/// ```
/// use tilegap::tiles::{self, Goal, Layout};
///
/// let text = "[[4, 1, 2], [5, 0, 3]]\n{\"board\": \"1 0/2 3\", \"goal\": \"first\"}\n1 2/2 0\n";
/// let records: Vec<_> = tiles::read(text.as_bytes(), Layout::default()).collect();
/// assert_eq!(records[0].as_ref().unwrap().board.to_string(), "4 1 2/5 0 3");
/// assert_eq!(records[1].as_ref().unwrap().goal(), Some(&Goal::First));
/// assert_eq!(records[2].as_ref().unwrap_err().place().unwrap().line, 3);
/// ```
pub fn read<'a>(input: impl Read + Send + 'a, layout: Layout) -> Puzzles<'a, Record> {
    let skip =
        Skip { first_columns: layout.skip_columns, last_columns: layout.skip_last, records: false };
    Puzzles::new(input, Grouper::new(layout, records), skip)
}

/// The boards in a field of a record.
fn boards(text: &str, layout: Layout) -> Vec<Result<Record, Error>> {
    if let Some(board) = plain::board(text, layout.size, layout.goal.is_none()) {
        return vec![Ok(board.into())];
    }
    let skip = Skip { records: true, ..Skip::default() };
    let boards: Vec<_> =
        Puzzles::new(text.as_bytes(), Grouper::new(layout, records), skip).collect();
    if boards.is_empty() { vec![Err(Error::new("this field has no board"))] } else { boards }
}

fn parse<T: FromStr<Err = Error>>(field: Option<&Snippet>) -> Result<Option<T>, Error> {
    field.map(|field| field.read(|text| text.trim().parse())).transpose()
}

/// The size that a record states for its `puzzle`.
fn stated_size(fields: &Fields, puzzle: &str) -> Result<Option<Size>, Error> {
    let number = |key| fields.get(key)?.text().trim().parse::<usize>().ok();
    if let Some((width, height)) = number(Key::Width).zip(number(Key::Height)) {
        return Size::new(width, height).map(Some);
    }
    // Beside nine cells, a `size` of 8 or 9 is their number.
    let cells = || {
        puzzle
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|cell| !cell.is_empty())
            .count()
    };
    let counts_cells = number(Key::Size).is_some_and(|size| size > 3 && size.abs_diff(cells()) < 2);
    parse(fields.get(Key::Size).filter(|_| !counts_cells))
}

/// The boards of one record, each with its other fields.
fn records(fields: &Fields, given: &Layout) -> Vec<Result<Record, Error>> {
    let puzzle = fields.puzzle().expect("a record has a puzzle");
    let all = || {
        let size =
            if given.size.is_some() { given.size } else { stated_size(fields, puzzle.text())? };
        if size.is_none() && puzzle.text().trim().len() == 1 {
            return Err(puzzle.locate(Error::new("this is no board")));
        }
        let read_goal = |field: &Snippet, size| field.read(|text| Goal::parse(text, size));
        let goal = |size| match (fields.goal(), fields.end()) {
            _ if given.goal.is_some() => Ok(None),
            (Some(goal), _) => read_goal(goal, size).map(Some),
            (None, end) => Ok(end
                .and_then(|end| read_goal(end, size).ok())
                .filter(|goal| goal.size().is_none_or(|size| size.cells() > 1))),
        };
        let mut found = boards(puzzle.text(), Layout::of_size(size));
        if found[0].is_err() && given.size.is_none() {
            // A flat list takes its shape from the goal, and NumPy gives a grid's height first.
            let goal = given.goal.clone().or(goal(None).ok().flatten());
            let turned = size.and_then(|size| Size::new(size.height(), size.width()).ok());
            let again = boards(puzzle.text(), Layout { goal, ..Layout::of_size(turned) });
            found = if again[0].is_ok() { again } else { found };
        }
        let shape = found[0].as_ref().ok().map(|record| record.board.size());
        let stated = Stated {
            goal: goal(shape).or_else(|_| goal(None))?,
            metric: parse(fields.get(Key::Metric).filter(|_| given.metric.is_none()))?,
            solution: fields.solution(),
            notation: parse(fields.get(Key::Notation)).ok().flatten(),
            name: fields.name(),
        };
        let complete = |record: Result<Record, Error>| {
            let mut record = record.map_err(|error| puzzle.locate(error))?;
            if stated != Stated::default() {
                *record.state() = stated.clone();
            }
            Ok(record)
        };
        Ok(found.into_iter().map(complete).collect())
    };
    all().unwrap_or_else(|error| vec![Err(error)])
}

impl Record {
    /// The one board in `text`, with what the text states about it.
    pub fn parse(text: &str, layout: &Layout) -> Result<Self, Error> {
        let is_whole = layout.skip_columns == 0 && layout.skip_last == 0 && !layout.pairs;
        if let Some(board) = plain::board(text, layout.shape(), true).filter(|_| is_whole) {
            return Ok(board.into());
        }
        let several =
            |error: Error| error.or_read("if the second is the goal of the first", Setting::Pairs);
        read(text.as_bytes(), layout.clone()).only("board", several)
    }
}

impl Board {
    /// The one board in `text`. [`Record::parse`] also gives the goal that the text states.
    pub fn parse(text: &str, layout: Layout) -> Result<Self, Error> {
        Ok(Record::parse(text, &layout)?.board)
    }

    /// The board with `tiles` in reading order. As in text, the blank is 0 or else the highest
    /// number, and errors name the tile at fault.
    pub fn from_numbers(size: Size, tiles: &[i64]) -> Result<Self, Error> {
        if tiles.len() != size.cells() {
            let (cells, count) = (size.cells(), tiles.len());
            return Err(Error::new(format!("a {size} board has {cells} cells, not {count}")));
        }
        symbols::permutation(size, tiles.iter().copied())
            .map_err(|(_, message)| Error::new(message))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Layout::default())
    }
}

impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board, which needs `size` if it is flat and not square.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Self::named(text.trim()).map_or_else(
            || match Record::parse(text, &Layout::of_size(size)) {
                Ok(record) => Ok(record.goal().cloned().unwrap_or(Self::Board(record.board))),
                Err(_) if text.trim().chars().all(char::is_alphabetic) => {
                    Err(Error::new("the goal is last, first, snail or a board"))
                }
                Err(error) => Err(error.without_hint(&Setting::Pairs).within("the goal")),
            },
            Ok,
        )
    }
}
