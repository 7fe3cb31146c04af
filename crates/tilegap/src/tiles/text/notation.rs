//! Moves as text.

use std::fmt::Write;

use std::str::FromStr;

use crate::Error;
use crate::text::{Line, shown};
use crate::tiles::Move;

/// The most steps in a solution that is read: many times what a 256×256 board needs.
const MAX_STEPS: usize = 1 << 28;

/// The two ways to write moves. Their letters are opposites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// Lower-case `udlr`: where the blank goes, one letter a step.
    #[default]
    Blank,
    /// Upper-case with counts, `R3D`: where the tiles go.
    Tile,
}

impl Notation {
    /// The text for `steps`.
    pub fn write(self, steps: &[Move]) -> String {
        if self == Self::Blank {
            let letters = steps.iter().map(|step| step.letter() as u8).collect();
            return String::from_utf8(letters).expect("the letters are ASCII");
        }
        let mut text = String::new();
        for slide in steps.chunk_by(|a, b| a == b) {
            text.push(slide[0].opposite().letter().to_ascii_uppercase());
            if slide.len() > 1 {
                let _ = write!(text, "{}", slide.len());
            }
        }
        text
    }

    /// The notation that `text` is in, going by its case: upper-case is [`Notation::Tile`].
    pub fn of(text: &str) -> Result<Self, Error> {
        match (text.contains(['u', 'd', 'l', 'r']), text.contains(['U', 'D', 'L', 'R'])) {
            (true, true) => Err(Error::new(
                "the moves mix lower case (where the blank goes) with upper case (where tiles go); pass --moves",
            )),
            (_, true) => Ok(Self::Tile),
            (_, false) => Ok(Self::Blank),
        }
    }

    /// The steps that `text` names, in either case, each with an optional count.
    ///
    /// ```
    /// use tilegap::tiles::Notation;
    ///
    /// assert_eq!(Notation::Blank.write(&Notation::Tile.read("R3 D")?), "lllu");
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn read(self, text: &str) -> Result<Vec<Move>, Error> {
        let mut steps = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let line = Line::new(number, line);
            let mut next = 0;
            while let Some(letter) = line.text[next..].chars().next() {
                let start = next;
                next += letter.len_utf8();
                if letter.is_whitespace() || letter == ',' {
                    continue;
                }
                let step =
                    Move::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_lowercase());
                let step = step.ok_or_else(|| {
                    line.error(
                        start..next,
                        format!(
                            "`{}` is not a move: moves are u, d, l and r",
                            shown(&line.text[start..next])
                        ),
                    )
                })?;
                let digits =
                    next..next + line.text[next..].bytes().take_while(u8::is_ascii_digit).count();
                next = digits.end;
                let count = if digits.is_empty() { Ok(1) } else { line.text[digits].parse() };
                let count = count.ok().filter(|count| (1..=MAX_STEPS - steps.len()).contains(count)).ok_or_else(|| {
                    line.error(start..next, format!("a count is at least 1, and a solution has at most {MAX_STEPS} steps"))
                })?;
                steps.resize(
                    steps.len() + count,
                    if self == Self::Tile { step.opposite() } else { step },
                );
            }
        }
        Ok(steps)
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "blank" => Ok(Self::Blank),
            "tile" => Ok(Self::Tile),
            _ => Err(Error::new("the notation is blank or tile")),
        }
    }
}
