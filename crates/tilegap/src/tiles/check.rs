//! The verdict on a solution that someone brings.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::text::{Illegal, Replay};
use super::{Board, Metric, Move, Notation, Options, Record};
use crate::status::counted_moves;
use crate::{Error, Place, Setting, Snippet, Verdict};

/// What some moves do to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The board before them.
    pub board: Board,
    /// The solved board.
    pub goal: Board,
    /// The board after the last legal one.
    pub end: Board,
    /// Whether they solve it.
    pub verdict: Verdict,
    /// The steps up to the first illegal one.
    pub steps: Vec<Move>,
    /// What counts as one move.
    pub metric: Metric,
    /// The notation that they were read in.
    pub notation: Notation,
    illegal: Option<Illegal>,
    /// The other way to read the directions, if that way they solve it.
    swapped: Option<Notation>,
    /// How a front end tells its user to read them so.
    advice: Option<String>,
}

/// Replays `solution`, written in `options.notation`, on `board`.
///
/// ```
/// use tilegap::Verdict;
/// use tilegap::tiles::{self, Options};
///
/// let board = "1 2 3/4 5 6/0 7 8".parse()?;
/// assert_eq!(tiles::check(&board, "rr", &Options::default())?.verdict, Verdict::Valid);
/// assert_eq!(tiles::check(&board, "rd", &Options::default())?.verdict, Verdict::Illegal);
/// # Ok::<(), tilegap::Error>(())
/// ```
pub fn check(board: &Board, solution: &str, options: &Options) -> Result<Check, Error> {
    let goal = options.goal.board(board.size())?;
    let replay = |notation| Replay::new(board, solution, notation, options.metric);
    let verdict = |replay: &Replay| Verdict::of(replay.illegal.is_none(), replay.end == goal);
    let played = replay(options.notation).map_err(|error| error.within("the solution"))?;
    let other = if played.notation.follows_blank() { Notation::Tile } else { Notation::Blank };
    let solves =
        |&other: &Notation| replay(other).is_ok_and(|other| verdict(&other) == Verdict::Valid);
    let verdict = verdict(&played);
    let swapped = (verdict != Verdict::Valid).then_some(other).filter(solves);
    let (Replay { end, steps, illegal, notation, .. }, metric) = (played, options.metric);
    Ok(Check {
        board: board.clone(),
        goal,
        end,
        verdict,
        steps,
        metric,
        notation,
        illegal,
        swapped,
        advice: None,
    })
}

impl Record {
    /// Replays `solution`, or else the record's own, to the goal that the record states or else
    /// that of `options`. Without a `notation`, the record or the look of the moves decides.
    pub fn check(
        &self,
        solution: Option<&Snippet>,
        notation: Option<Notation>,
        options: &Options,
    ) -> Result<Check, Error> {
        let notation = notation.or(self.notation().filter(|_| solution.is_none()));
        let solution = solution.or(self.solution()).ok_or_else(|| {
            Error::new("this board comes with no `solution`, or with more than one")
        })?;
        let mut options = self.options(options).into_owned();
        // A goal of the wrong size is no fault of the solution.
        options.goal.size().map(|_| options.goal.board(self.board.size())).transpose()?;
        solution.read(|text| {
            options.notation = notation.map_or_else(
                || Notation::of(text).map_err(|error| error.within("the solution")),
                Ok,
            )?;
            check(&self.board, text, &options)
        })
    }
}

impl Check {
    /// The number of legal moves.
    pub fn length(&self) -> u32 {
        self.metric.length(&self.steps)
    }

    /// The number, from 1, of the first illegal step.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal.as_ref().map(|_| self.steps.len() + 1)
    }

    /// Where that step is in the solution.
    pub fn illegal_place(&self) -> Option<&Place> {
        self.illegal.as_ref().map(|illegal| &illegal.place)
    }

    /// The same check, whose summary ends with `how` to have the moves read the other way round,
    /// if that way they solve the board.
    #[doc(hidden)]
    #[must_use]
    pub fn advised(self, how: impl Fn(&Setting) -> String) -> Self {
        Self { advice: self.swapped.map(|other| how(&Setting::Moves(other.name()))), ..self }
    }

    /// The verdict as a sentence.
    pub fn summary(&self) -> String {
        let moves = counted_moves(self.length());
        let fault = match &self.illegal {
            Some(Illegal { place, why }) => {
                let (number, token) = (self.steps.len() + 1, &place.excerpt[place.marked.clone()]);
                format!("move {number} ({token}) is illegal: {why}")
            }
            None if self.verdict == Verdict::Valid => {
                return format!("valid: reaches the goal in {moves}");
            }
            None => format!("not solved: after {moves} the board is not at the goal"),
        };
        let Some(other) = self.swapped else { return fault };
        let whose = if other.follows_blank() { "blank" } else { "tiles" };
        let advice = self.advice.as_ref().map_or(String::new(), |advice| format!(": {advice}"));
        format!("{fault}; as moves of the {whose} they do solve it{advice}")
    }
}

impl Serialize for Check {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        self.board.serialize_with(&self.goal, self.metric, &mut fields)?;
        fields.serialize_entry("notation", &self.notation)?;
        self.verdict.serialize_with(
            self.length(),
            self.illegal_move(),
            &self.summary(),
            &mut fields,
        )?;
        self.end.with_text(|text| fields.serialize_entry("end", text))?;
        fields.end()
    }
}
