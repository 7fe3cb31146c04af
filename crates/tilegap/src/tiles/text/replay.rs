//! Plays written moves on a board. It shares nothing with the searches.

use std::ops::Range;

use super::notation::{Notation, direction};
use crate::text::{Line, is_separator, move_lines};
use crate::tiles::{Board, Metric, Move};
use crate::{Error, ErrorKind, Place, Setting};

/// The most steps in a solution that is read: many times what a 256×256 board needs.
const MAX_STEPS: usize = 1 << 28;

/// One move as it is written.
#[derive(Clone, Copy)]
enum Written {
    /// So many steps of the blank.
    Steps(Move, usize),
    /// A tile, and perhaps where it goes.
    Tile(usize, Option<Move>),
    /// The tile in a row and column, from 1, and where it goes.
    Cell(usize, usize, Move),
}

/// The number that starts `text`, and what follows it.
fn number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

/// The move that starts `text`, and what follows it.
fn written(text: &str, notation: Notation) -> Option<(Written, &str)> {
    let way = |text| direction(text).map(|(way, length)| (way, &text[length..]));
    let Some((first, rest)) = number(text) else {
        let (way, rest): (_, &str) =
            way(text).filter(|_| !matches!(notation, Notation::Number | Notation::Cell))?;
        let (count, rest) = number(rest).unwrap_or((1, rest));
        let step = if notation.follows_blank() { way } else { way.opposite() };
        return Some((Written::Steps(step, count), rest));
    };
    if notation == Notation::Cell {
        let (column, rest) = number(rest.strip_prefix(',')?)?;
        return way(rest).map(|(way, rest)| (Written::Cell(first, column, way), rest));
    }
    Some(match way(rest.trim_start_matches(' ')) {
        Some((way, rest)) => (Written::Tile(first, Some(way)), rest),
        None => (Written::Tile(first, None), rest),
    })
}

/// The first move that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Illegal {
    pub place: Place,
    pub why: String,
}

/// A board after some moves.
pub(crate) struct Replay {
    pub end: Board,
    /// The steps up to the first illegal one.
    pub steps: Vec<Move>,
    pub illegal: Option<Illegal>,
    /// The notation that they were read in.
    pub notation: Notation,
    blank: usize,
}

impl Replay {
    /// Plays `text` on `board`. Numbers are read as tiles or cells whatever the `notation`, which
    /// says whose the bare directions are.
    pub fn new(
        board: &Board,
        text: &str,
        notation: Notation,
        metric: Metric,
    ) -> Result<Self, Error> {
        let notation = match notation {
            Notation::Number | Notation::Cell => Some(Notation::of(text)?)
                .filter(|&found| found != Notation::Number)
                .unwrap_or(notation),
            _ => notation,
        };
        let mut replay = Self {
            end: board.clone(),
            steps: Vec::new(),
            illegal: None,
            notation,
            blank: board.blank(),
        };
        // Between words, an arrow only shows their order.
        let has_words = text.contains('→') && Notation::of(text) == Ok(Notation::Words);
        let is_separator = |letter| is_separator(letter) || (has_words && letter == '→');
        for (line, span) in move_lines(text) {
            let mut rest = line.text[span.clone()].trim_start_matches(is_separator);
            while !rest.is_empty() {
                let start = span.end - rest.len();
                let (step, after) = written(rest, notation)
                    .ok_or_else(|| no_move(&line, start..span.end, notation))?;
                let token = start..span.end - after.len();
                if matches!(step, Written::Steps(_, count) if !(1..=MAX_STEPS - replay.steps.len()).contains(&count))
                {
                    let message = format!(
                        "a count is at least 1, and a solution has at most {MAX_STEPS} steps"
                    );
                    return Err(line.error(token, message).of_kind(ErrorKind::TooLarge));
                }
                if replay.illegal.is_none()
                    && let Err(why) = replay.play(step, metric)
                {
                    replay.illegal =
                        Some(Illegal { place: Place::new(line.number, &line.text, token), why });
                }
                rest = after.trim_start_matches(is_separator);
            }
        }
        Ok(replay)
    }

    fn play(&mut self, written: Written, metric: Metric) -> Result<(), String> {
        let (size, tiles) = (self.end.size(), self.end.tiles());
        // In multi-tile moves, a tile in line with the blank pushes those between them.
        let reach = if metric == Metric::Mtm { usize::MAX } else { 1 };
        let find = |is_wanted: &dyn Fn(usize) -> bool, way: Option<Move>| {
            let mut steps =
                Move::ALL.into_iter().filter(|step| way.is_none_or(|way| way == step.opposite()));
            let found = steps.find_map(|step| {
                let line =
                    std::iter::successors(Some(self.blank), |&cell| size.neighbour(cell, step));
                Some((step, 1 + line.skip(1).take(reach).position(is_wanted)?))
            });
            found.ok_or(if way.is_some() {
                "has no blank on that side"
            } else {
                "is not next to the blank"
            })
        };
        let (step, count) = match written {
            Written::Steps(step, count) => (step, count),
            Written::Tile(tile, _) if !(1..tiles.len()).contains(&tile) => {
                return Err(format!("a {size} board has no such tile"));
            }
            Written::Tile(tile, way) => find(&|cell| usize::from(tiles[cell]) == tile, way)
                .map_err(|why| format!("tile {tile} {why}"))?,
            Written::Cell(row, column, way) => {
                let is_there = |cell: usize| {
                    (cell / size.width() + 1, cell % size.width() + 1) == (row, column)
                };
                find(&is_there, Some(way)).map_err(|why| format!("that cell {why}"))?
            }
        };
        for _ in 0..count {
            self.end.step(&mut self.blank, step).ok_or("the blank would leave the board")?;
            self.steps.push(step);
        }
        Ok(())
    }
}

/// The error for the start of `span`.
fn no_move(line: &Line, span: Range<usize>, notation: Notation) -> Error {
    let first = line.text[span.clone()].chars().next().map_or(0, char::len_utf8);
    let (before, after) = (&line.text[..span.start], &line.text[span.start..span.end]);
    // Within a word such as `rigth`, all of it is at fault.
    let word = before.trim_end_matches(char::is_alphabetic).len()
        ..span.end - after.trim_start_matches(char::is_alphabetic).len();
    let token = if word.end > span.start + first && word.len() < 12 {
        word
    } else {
        span.start..span.start + first
    };
    let example =
        if notation == Notation::Cell { "2,3L" } else { "udlr, R3D, up left, ↑← or 6 7 11" };
    line.error(
        token.clone(),
        format!("`{}` is not a move: write {example}", Place::shown(&line.text[token])),
    )
}

impl Notation {
    /// The steps that `text` makes on `board`. Fails at a move that is illegal.
    ///
    /// ```
    /// use tilegap::tiles::Notation;
    ///
    /// let board = "1 2 3/4 5 6/7 8 0".parse()?;
    /// assert_eq!(Notation::Number.write(&board, &Notation::Tile.read(&board, "R2 D")?), "8 7 4");
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>, Error> {
        let Replay { steps, illegal, .. } = Replay::new(board, text, self, Metric::Mtm)?;
        illegal.map_or(Ok(steps), |Illegal { place, why }| Err(Error::new(why).at(place)))
    }
}

/// The board that `moves` make from `goal`. As in cstimer they are the tiles' moves, unless they
/// are `udlr` or `notation` says otherwise.
///
/// ```
/// use tilegap::tiles;
///
/// let board = tiles::scramble(&"1 2 3/4 5 0".parse()?, "R2 D", None)?;
/// assert_eq!(board.to_string(), "0 2 3/1 4 5");
/// # Ok::<(), tilegap::Error>(())
/// ```
pub fn scramble(goal: &Board, moves: &str, notation: Option<Notation>) -> Result<Board, Error> {
    let notation = match (notation, Notation::of(moves)) {
        (Some(given @ (Notation::Blank | Notation::Tile)), _)
        | (Some(given @ Notation::Cell), Ok(Notation::Number))
        | (Some(given @ Notation::Words), Ok(Notation::Words)) => given,
        (_, Ok(Notation::Blank)) if moves.contains(['u', 'd', 'l', 'r']) => Notation::Blank,
        (_, found) => found.map(|_| Notation::Tile)?,
    };
    let other = if notation.follows_blank() { Notation::Tile } else { Notation::Blank };
    let steps = notation.read(goal, moves).map_err(|error| match other.read(goal, moves) {
        Ok(_) => error.hint("to read them the other way round", Setting::Moves(other.name())),
        Err(_) => error,
    });
    let mut board = goal.clone();
    board.play(&steps.map_err(|error| error.within("the scramble"))?);
    Ok(board)
}
