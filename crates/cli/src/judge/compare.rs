//! Compares outputs with our own answers, case by case, and accepts any other right answer.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use tilegap::tiles::Move;
use tilegap::{Error, ErrorKind, Place, Stop};

use super::problem::{Moves, Problem, Puzzle, Reply, board};
use super::solve::{self, Answers};
use crate::context::Context;
use crate::exit::Exit;
use crate::input::Text;
use crate::items::Source;

/// Far more than a solution that visits every 3×3 board.
const MAX_LINE: u64 = 4 << 20;

/// How one output did.
#[derive(Default)]
pub struct Verdict {
    /// The cases that were right.
    pub passed: u64,
    pub mistake: Option<Mistake>,
}

/// The first thing wrong with an output.
pub struct Mistake {
    /// `None` if it follows the last case.
    pub case: Option<u64>,
    /// The line is missing, extra or no answer at all, as opposed to a wrong one.
    pub is_malformed: bool,
    message: String,
}

impl Verdict {
    pub fn reason(&self) -> String {
        match &self.mistake {
            Some(mistake) => mistake.message.clone(),
            None if self.passed == 1 => "1 case".to_owned(),
            None => format!("{} cases", self.passed),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lead = match self.mistake {
            None => "accepted:",
            Some(Mistake { case: None, .. }) => "wrong answer:",
            Some(_) => "wrong answer",
        };
        write!(f, "{lead} {}", self.reason())
    }
}

/// Why there is no verdict: a bad input, a file that cannot be read, or a limit.
pub struct Unjudged {
    pub exit: Exit,
    pub source: Source,
    pub error: Error,
}

/// How much of the input is solved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Mistake,
    End,
}

/// Why solving ends early.
enum End {
    Mistake,
    Unjudged(Unjudged),
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Unjudged(Unjudged { exit: Exit::BadInput, source: None, error })
    }
}

/// Why an output is read no further.
enum Fault {
    Wrong(String),
    Malformed(String),
    Unreadable(Error),
}

/// Solves the cases in `file` once, and judges each of `outputs`.
pub fn run<const N: usize>(
    problem: &Problem,
    file: &Path,
    outputs: [BufReader<Text>; N],
    until: Until,
    context: &Context,
) -> Result<[Verdict; N], Unjudged> {
    let mut outputs = outputs.map(|given| Output {
        problem,
        given,
        line: String::new(),
        lines: 0,
        verdict: Verdict::default(),
    });
    let compare = |answers: Answers| {
        for output in &mut outputs {
            output.judge(|output| output.compare(&answers))?;
            if until == Until::Mistake && output.verdict.mistake.is_some() {
                return Err(End::Mistake);
            }
        }
        let exit = answers.output.exit;
        let first = answers.output.errors.into_iter().next();
        first.map_or(Ok(()), |(_, source, error)| {
            Err(End::Unjudged(Unjudged { exit, source, error }))
        })
    };
    let end = solve::run(problem, file, true, context, compare).and_then(|()| {
        if context.cancel.is_cancelled() {
            return Err(Error::new(Stop::Cancelled.to_string()).into());
        }
        Ok(outputs.iter_mut().try_for_each(|output| output.judge(Output::expect_end))?)
    });
    match end {
        Err(End::Unjudged(unjudged)) => Err(unjudged),
        Ok(()) | Err(End::Mistake) => Ok(outputs.map(|output| output.verdict)),
    }
}

/// An output that is being read.
struct Output<'a> {
    problem: &'a Problem,
    given: BufReader<Text>,
    /// The line last read, with its spacing made single.
    line: String,
    lines: u64,
    verdict: Verdict,
}

impl Output<'_> {
    /// Runs `step` unless there is a mistake already, and records any that it finds.
    fn judge(&mut self, step: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Error> {
        if self.verdict.mistake.is_some() {
            return Ok(());
        }
        let (is_malformed, cause) = match step(self) {
            Ok(()) => return Ok(()),
            Err(Fault::Unreadable(error)) => return Err(error),
            Err(Fault::Wrong(cause)) => (false, cause),
            Err(Fault::Malformed(cause)) => (true, cause),
        };
        let case = self.verdict.passed + 1;
        let message = format!("in case {case} (output line {}): {cause}", self.lines);
        self.verdict.mistake = Some(Mistake { case: Some(case), is_malformed, message });
        Ok(())
    }

    /// Reads the answer to each case of `answers` that comes before any error.
    fn compare(&mut self, Answers { output, cells, .. }: &Answers) -> Result<(), Fault> {
        let end = output.errors.first().map_or(output.text.len(), |(end, ..)| *end);
        let mut ours = str::from_utf8(&output.text[..end]).expect("answers are ASCII").lines();
        let Problem { puzzle, reply, .. } = *self.problem;
        let mut cases = cells.chunks(puzzle.cells() * puzzle.parts());
        while let Some(mut line) = ours.next() {
            let cells = cases.next().expect("each answer has its case");
            let has_two_lines = match reply {
                Reply::Moves(moves) => moves.spaced && self.verdict.passed > 0,
                reply => reply == Reply::FirstShortest,
            };
            if has_two_lines {
                self.expect(line, None)?;
                line = ours.next().expect("answers are whole");
            }
            self.expect(line, Some(cells))?;
            self.verdict.passed += 1;
        }
        Ok(())
    }

    /// Reads a line, which must say `ours` or else be another solution to the board `cells`.
    /// A line that only leads up to an answer has no `cells`.
    fn expect(&mut self, ours: &str, cells: Option<&[u8]>) -> Result<(), Fault> {
        let has_line = self.read_line()?;
        let (given, &Problem { reply, puzzle, unsolvable, .. }) = (&*self.line, self.problem);
        let differs = || format!("expected {}, but found {}", quoted(ours), quoted(given));
        let is_number = |text: &str| text.parse::<i64>().is_ok();
        let is_heading = || {
            let (start, _) = ours.rsplit_once(' ').expect("`Case k: d` has spaces");
            given.rsplit_once(' ').is_some_and(|(own, length)| own == start && is_number(length))
        };
        let is_well_formed = match (reply, puzzle, cells) {
            _ if given == ours => return Ok(()),
            _ if !has_line => return Err(Fault::Malformed("the output ends here".to_owned())),
            (Reply::Moves(_), _, None) => false,
            (Reply::Moves(_), ..) if unsolvable == Some(given) => {
                return Err(Fault::Wrong(format!("the board is solvable, by {}", quoted(ours))));
            }
            (Reply::Moves(moves), Puzzle::Board { goal, .. }, Some(cells))
                if unsolvable != Some(ours) =>
            {
                return replay(cells, goal, given, moves, ours.len());
            }
            (Reply::Moves(moves), ..) => moves.is_spelling(given),
            (Reply::Length, ..) => is_number(given),
            (Reply::FirstShortest, _, None) => is_heading(),
            (Reply::FirstShortest, ..) => Moves::PLAIN.is_spelling(given),
        };
        Err(if is_well_formed { Fault::Wrong(differs()) } else { Fault::Malformed(differs()) })
    }

    /// Only empty lines may be left.
    fn expect_end(&mut self) -> Result<(), Fault> {
        while self.read_line()? && self.line.is_empty() {}
        if !self.line.is_empty() {
            let message = format!("output line {} follows the last case", self.lines);
            self.verdict.mistake = Some(Mistake { case: None, is_malformed: true, message });
        }
        Ok(())
    }

    /// Returns whether there was a line. Past the end they read as empty.
    fn read_line(&mut self) -> Result<bool, Fault> {
        let mut bytes = Vec::new();
        self.lines += 1;
        let read = (&mut self.given).take(MAX_LINE + 1).read_until(b'\n', &mut bytes);
        let unreadable = |error| {
            let error = Error::new(format!("cannot read the output: {error}"));
            Fault::Unreadable(error.of_kind(ErrorKind::Io))
        };
        if read.map_err(unreadable)? as u64 > MAX_LINE {
            return Err(Fault::Malformed(format!(
                "the line is longer than {} MiB",
                MAX_LINE >> 20
            )));
        }
        self.line.clear();
        for word in String::from_utf8_lossy(&bytes).split_ascii_whitespace() {
            self.line.extend([if self.line.is_empty() { "" } else { " " }, word]);
        }
        Ok(!bytes.is_empty())
    }
}

/// Passes `given` if it solves the board, whose fewest moves are `optimum`.
fn replay(
    cells: &[u8],
    goal: &[u8],
    given: &str,
    moves: Moves,
    optimum: usize,
) -> Result<(), Fault> {
    let step = |letter: char| {
        Move::ALL.into_iter().find(|step| step.letter().eq_ignore_ascii_case(&letter))
    };
    let steps: Option<Vec<_>> = given.chars().map(step).collect();
    let steps = steps.filter(|_| moves.is_spelling(given));
    let steps = steps.ok_or_else(|| {
        Fault::Malformed(format!(
            "{} is not made of the letters {}",
            quoted(given),
            moves.letters()
        ))
    })?;
    let mut end = board(cells);
    Err(Fault::Wrong(match (end.play(&steps), moves.most) {
        (played, _) if played < steps.len() => {
            format!(
                "move {} ({}) takes the blank off the board",
                played + 1,
                &given[played..=played]
            )
        }
        _ if end != board(goal) => format!("the moves end at {end}, which is not the goal"),
        // An input that breaks the statement's own limit lifts it.
        (played, Some(most)) if played > most && optimum <= most => {
            format!("{played} moves are more than the {most} allowed")
        }
        _ => return Ok(()),
    }))
}

/// `line`, short and safe to print.
fn quoted(line: &str) -> String {
    match line {
        "" => "an empty line".to_owned(),
        _ => format!("`{}`", Place::shown(line)),
    }
}
