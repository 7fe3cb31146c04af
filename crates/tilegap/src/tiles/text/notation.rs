//! Moves as text.

use std::fmt::Write;
use std::str::FromStr;

use crate::text::move_lines;
use crate::tiles::{Board, Move};
use crate::{Error, Setting};

/// The ways to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// Lower-case `udlr`: where the blank goes, one letter a step.
    #[default]
    Blank,
    /// Upper-case with counts, `R3D`: where the tiles go.
    Tile,
    /// `up left`: where the blank goes.
    Words,
    /// `6 7 11`: the tiles that move.
    Number,
    /// `2,3L`: a tile's row and column, from 1, and where it goes.
    Cell,
}

/// In the order of [`Move::ALL`].
const WORDS: [&str; 4] = ["down", "left", "right", "up"];
const ARROWS: [&str; 4] = ["↓￬⬇", "←￩⬅", "→￫➡", "↑￪⬆"];

/// The word, letter or arrow that starts `text`, and its length in bytes.
pub(super) fn direction(text: &str) -> Option<(Move, usize)> {
    let first = text.chars().next()?;
    let by_letter = Move::ALL.into_iter().find(|way| way.letter() == first.to_ascii_lowercase());
    let Some(way) = by_letter else {
        let way = Move::ALL[ARROWS.iter().position(|arrows| arrows.contains(first))?];
        // A selector after an arrow asks for its emoji form.
        return Some((
            way,
            text.len() - text[first.len_utf8()..].trim_start_matches('\u{fe0f}').len(),
        ));
    };
    let word = WORDS[way as usize];
    let is_word = text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    Some((way, if is_word { word.len() } else { 1 }))
}

impl Notation {
    const NAMED: [(&str, Self); 5] = [
        ("blank", Self::Blank),
        ("tile", Self::Tile),
        ("words", Self::Words),
        ("number", Self::Number),
        ("cell", Self::Cell),
    ];

    /// Its name, as JSON has it.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// Whether it tells where the blank goes. The others tell of the tiles.
    pub fn follows_blank(self) -> bool {
        matches!(self, Self::Blank | Self::Words)
    }

    /// The text for `steps`, which are legal on `board`.
    pub fn write(self, board: &Board, steps: &[Move]) -> String {
        if self == Self::Blank {
            let letters = steps.iter().map(|step| step.letter() as u8).collect();
            return String::from_utf8(letters).expect("the letters are ASCII");
        }
        let (mut text, mut blank, mut board) = (String::new(), board.blank(), board.clone());
        let width = board.size().width();
        for slide in steps.chunk_by(|a, b| self == Self::Tile && a == b) {
            let way = slide[0].opposite().letter().to_ascii_uppercase();
            let mut step = || board.step(&mut blank, slide[0]).map_or((0, 0), |tile| (tile, blank));
            let _ = match self {
                Self::Words => write!(text, "{} ", WORDS[slide[0] as usize]),
                Self::Number => write!(text, "{} ", step().0),
                Self::Cell => {
                    let (_, cell) = step();
                    write!(text, "{},{}{way} ", cell / width + 1, cell % width + 1)
                }
                _ if slide.len() > 1 => write!(text, "{way}{}", slide.len()),
                _ => write!(text, "{way}"),
            };
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// The notation that `text` is in. Arrows count as [`Notation::Blank`], and letters go by
    /// their case: upper-case is [`Notation::Tile`].
    pub fn of(text: &str) -> Result<Self, Error> {
        let mut found = None;
        for (line, span) in move_lines(text) {
            let mut at = span.start;
            while let Some(next) = line.text[at..span.end].chars().next() {
                let length = direction(&line.text[at..span.end]).map(|(_, length)| length);
                let seen = match length {
                    None if next.is_ascii_digit() && found.is_none() => return Ok(Self::Number),
                    Some(2..) if next.is_ascii() => return Ok(found.unwrap_or(Self::Words)),
                    Some(1) if next.is_uppercase() => Some(Self::Tile),
                    Some(_) => Some(Self::Blank),
                    // What is no move is the reader's to refuse.
                    None if next.is_alphabetic() => return Ok(found.unwrap_or_default()),
                    None => found,
                };
                if found.is_some_and(|found| Some(found) != seen) {
                    let error = line.error(
                        at..at + next.len_utf8(),
                        "the moves mix lower case with upper case",
                    );
                    let error = error.or_read("if they are the blank's", Setting::Moves("blank"));
                    return Err(error.or_read("if the tiles'", Setting::Moves("tile")));
                }
                (found, at) = (seen, at + length.unwrap_or(next.len_utf8()));
            }
        }
        Ok(found.unwrap_or_default())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        named
            .map(|(_, notation)| notation)
            .ok_or_else(|| Error::new("the notation is blank, tile, words, number or cell"))
    }
}
