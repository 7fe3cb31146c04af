//! Replays a line of play that someone brings.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Card, Deal, Move, Record};
use crate::status::counted_moves;
use crate::text::{is_separator, move_lines};
use crate::{Error, Place, Snippet, Verdict};

/// What some moves do to a deal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The table before them.
    pub deal: Deal,
    /// The table after the last legal one.
    pub end: Deal,
    /// Whether they win.
    pub verdict: Verdict,
    /// The moves up to the first illegal one.
    pub moves: Vec<Move>,
    /// The first illegal move, and why it is.
    illegal: Option<(Place, String)>,
}

/// Replays `solution`, the cards moved in order: `27 35 12`. Where a two has a choice of rows, the
/// row follows it: `2H@3`.
///
/// ```
/// use tilegap::{Verdict, gaps};
///
/// let deal = "- 2C/2H -/2S -/2D -".parse()?;
/// assert_eq!(gaps::check(&deal, "2c")?.verdict, Verdict::Valid);
/// # Ok::<(), tilegap::Error>(())
/// ```
pub fn check(deal: &Deal, solution: &str) -> Result<Check, Error> {
    let (mut end, mut moves, mut illegal) = (deal.clone(), Vec::new(), None);
    for (line, span) in move_lines(solution) {
        for word in line.text[span].split(is_separator).filter(|word| !word.is_empty()) {
            let start = word.as_ptr().addr() - line.text.as_ptr().addr();
            let place = || Place::new(line.number, &line.text, start..start + word.len());
            let (card, row) = read_move(word).ok_or_else(|| {
                let message = format!(
                    "`{}` is not a move: write a card, as in 27, 7H or 2H@3",
                    Place::shown(word)
                );
                Error::new(message).at(place()).within("the solution")
            })?;
            if illegal.is_some() {
                continue;
            }
            let mut choices = end.moves_of(card);
            choices.retain(|step| row.is_none_or(|row| step.to.0 == row));
            let why = match choices[..] {
                [step] => {
                    end.shift(step);
                    moves.push(step);
                    continue;
                }
                [] => format!("is illegal: no gap{} takes it", row.map_or("", |_| " in that row")),
                [first, ..] => {
                    format!("has a choice of rows: name one, as in {word}@{}", first.to.0 + 1)
                }
            };
            illegal = Some((place(), format!("({word}) {why}")));
        }
    }
    Ok(Check {
        deal: deal.clone(),
        verdict: Verdict::of(illegal.is_none(), end.is_won()),
        end,
        moves,
        illegal,
    })
}

impl Record {
    /// Replays `solution`, or else the record's own.
    pub fn check(&self, solution: Option<&Snippet>) -> Result<Check, Error> {
        let solution = solution.or(self.solution.as_deref());
        solution
            .ok_or_else(|| Error::new("this deal comes with no `solution`, or with more than one"))?
            .read(|text| check(&self.deal, text))
    }
}

fn read_move(word: &str) -> Option<(Card, Option<u8>)> {
    match word.split_once('@') {
        Some((card, row)) => Some((
            Card::parse(card)?,
            Some(row.parse::<u8>().ok().filter(|row| (1..=4).contains(row))? - 1),
        )),
        None => Some((Card::parse(word)?, None)),
    }
}

impl Check {
    /// The number of legal moves.
    pub fn length(&self) -> u32 {
        self.moves.len() as u32
    }

    /// The number, from 1, of the first illegal move.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal.as_ref().map(|_| self.moves.len() + 1)
    }

    /// Where that move is in the solution.
    pub fn illegal_place(&self) -> Option<&Place> {
        self.illegal.as_ref().map(|(place, _)| place)
    }

    /// The verdict as a sentence.
    pub fn summary(&self) -> String {
        let moves = counted_moves(self.length());
        match &self.illegal {
            Some((_, fault)) => format!("move {} {fault}", self.moves.len() + 1),
            None if self.verdict == Verdict::Valid => format!("valid: wins in {moves}"),
            None => format!("not solved: after {moves} the game is not won"),
        }
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("deal", &self.deal)?;
        fields.serialize_entry("rules", &self.deal.rules())?;
        self.verdict.serialize_with(
            self.length(),
            self.illegal_move(),
            &self.summary(),
            &mut fields,
        )?;
        fields.serialize_entry("end", &self.end)?;
        fields.end()
    }
}
