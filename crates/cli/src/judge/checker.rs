//! `--checker`: the special judge, with a contest system's arguments, files and exit codes.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use tilegap::{Error, ErrorKind};

use super::compare::{self, Unjudged, Until, Verdict};
use super::problem::Problem;
use crate::context::Context;
use crate::exit::Exit;
use crate::input::{self, Text};

/// No verdict on the contestant: testlib's FAIL, and to the ICPC format a validator's failure.
pub const JURYS_FAULT: Exit = Exit::Checker(3);

#[derive(Clone, Copy, clap::ValueEnum)]
enum System {
    /// Polygon: INPUT OUTPUT ANSWER [REPORT [-appes]]. Exits with 0 if right, 1 if wrong, 2 if malformed
    Testlib,
    /// Kattis, DOMjudge: INPUT ANSWER FEEDBACK_DIR < OUTPUT. Exits with 42 if right, 43 if wrong
    Icpc,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Be this system's checker. A bad input or jury's answer gives exit 3
    #[arg(long, value_name = "SYSTEM", conflicts_with_all = ["check", "generate"])]
    checker: Option<System>,
    /// The checker's arguments after the input
    #[arg(value_name = "ARGS", requires = "checker")]
    rest: Vec<PathBuf>,
    /// testlib's `-appes`, for a report in XML. clap reads it as `-a ppes`.
    #[arg(short = 'a', short_alias = 'A', value_parser = ["ppes", "PPES"])]
    #[arg(hide = true, requires = "checker")]
    appes: Option<String>,
    /// Polygon may name the test's set and group, which change nothing here.
    #[arg(long = "testset", alias = "group", hide = true, requires = "checker")]
    _labels: Vec<String>,
}

#[derive(Clone, Copy)]
enum Outcome {
    Accepted,
    Wrong,
    Malformed,
    JurysFault,
}

impl Outcome {
    /// testlib's exit code, the words that start its message, and its name in XML.
    fn in_testlib(self) -> (Exit, &'static str, &'static str) {
        match self {
            Self::Accepted => (Exit::Checker(0), "ok", "accepted"),
            Self::Wrong => (Exit::Checker(1), "wrong answer", "wrong-answer"),
            Self::Malformed => (Exit::Checker(2), "wrong output format", "presentation-error"),
            Self::JurysFault => (JURYS_FAULT, "FAIL", "fail"),
        }
    }

    fn in_icpc(self) -> Exit {
        match self {
            Self::Accepted => Exit::Checker(42),
            Self::Wrong | Self::Malformed => Exit::Checker(43),
            Self::JurysFault => JURYS_FAULT,
        }
    }
}

/// An outcome and its reason.
type Judgement = (Outcome, String);

impl Arguments {
    /// Judges an output to `input`, if `--checker` was given.
    pub fn run(&self, problem: &Problem, input: &Path, context: &Context) -> Option<Exit> {
        let judge = Judge { problem, input, context };
        let exit = match (self.checker?, &self.rest[..]) {
            (System::Testlib, [output, answer, report @ ..]) if report.len() < 2 => {
                judge.testlib(output, answer, report.first(), self.appes.is_some())
            }
            // A problem's validator flags may follow.
            (System::Icpc, [answer, feedback, ..]) => judge.icpc(answer, feedback),
            (System::Testlib, _) => Err(Error::new("give INPUT OUTPUT ANSWER [REPORT [-appes]]")),
            (System::Icpc, _) => Err(Error::new("give INPUT ANSWER FEEDBACK_DIR")),
        };
        Some(exit.unwrap_or_else(|error| {
            context.note(&format!("FAIL {error}"));
            JURYS_FAULT
        }))
    }
}

struct Judge<'a> {
    problem: &'a Problem,
    input: &'a Path,
    context: &'a Context,
}

impl Judge<'_> {
    fn testlib(
        &self,
        output: &Path,
        answer: &Path,
        report: Option<&PathBuf>,
        is_xml: bool,
    ) -> Result<Exit, Error> {
        let (outcome, reason) = or_jurys_fault(|| {
            // In testlib a missing output is the contestant's fault, so long as the jury has none.
            let (output, missing) = match self.open(output) {
                Ok(output) => (output, None),
                Err(error) => (BufReader::new(Box::new(io::empty()) as Text), Some(error)),
            };
            let judgement = self.beside_jury(output, self.open(answer)?)?;
            Ok(missing.map_or(judgement, |error| (Outcome::Malformed, error.to_string())))
        });
        let (exit, words, name) = outcome.in_testlib();
        match report {
            Some(report) if is_xml => write(report, &xml(name, &reason))?,
            Some(report) => write(report, &reason)?,
            None => {}
        }
        self.context.note(&format!("{words} {reason}"));
        Ok(exit)
    }

    fn icpc(&self, answer: &Path, feedback: &Path) -> Result<Exit, Error> {
        let (outcome, reason) = or_jurys_fault(|| {
            let (output, mut answer) = (self.open("-".as_ref())?, self.open(answer)?);
            // The format allows an empty answer file.
            if answer.fill_buf().is_ok_and(<[u8]>::is_empty) {
                let [verdict] = self.compare([output])?;
                return Ok(judgement(&verdict));
            }
            self.beside_jury(output, answer)
        });
        let message = format!("{} {reason}", outcome.in_testlib().1);
        self.context.note(&message);
        write(&feedback.join("judgemessage.txt"), &(message + "\n"))?;
        Ok(outcome.in_icpc())
    }

    /// The judgement on `output`, or an error if the jury's `answer` is itself wrong.
    fn beside_jury(
        &self,
        output: BufReader<Text>,
        answer: BufReader<Text>,
    ) -> Result<Judgement, Error> {
        let [contestant, jury] = self.compare([output, answer])?;
        match jury.mistake {
            Some(_) => Err(Error::new(format!("the jury's answer is wrong: {}", jury.reason()))),
            None => Ok(judgement(&contestant)),
        }
    }

    fn compare<const N: usize>(
        &self,
        outputs: [BufReader<Text>; N],
    ) -> Result<[Verdict; N], Error> {
        // A fault late in the input is the jury's, even if the contestant is wrong before it.
        compare::run(self.problem, self.input, outputs, Until::End, self.context)
            .map_err(|Unjudged { source, error, .. }| input::in_file(source.as_deref(), &error))
    }

    fn open(&self, path: &Path) -> Result<BufReader<Text>, Error> {
        input::open_named(path, self.context).map(BufReader::new)
    }
}

fn or_jurys_fault(judge: impl FnOnce() -> Result<Judgement, Error>) -> Judgement {
    judge().unwrap_or_else(|error| (Outcome::JurysFault, error.to_string()))
}

fn judgement(verdict: &Verdict) -> Judgement {
    let outcome = match &verdict.mistake {
        None => Outcome::Accepted,
        Some(mistake) if mistake.is_malformed => Outcome::Malformed,
        Some(_) => Outcome::Wrong,
    };
    (outcome, verdict.reason())
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    std::fs::write(path, text).map_err(|error| {
        Error::new(format!("cannot write {}: {error}", path.display())).of_kind(ErrorKind::Io)
    })
}

/// testlib's report for `-appes`. It keeps to ASCII, since `reason` may quote any bytes.
fn xml(outcome: &str, reason: &str) -> String {
    let reason = reason.replace(|letter| !matches!(letter, ' '..='~'), "?");
    let reason = reason.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<?xml version=\"1.0\"?><result outcome = \"{outcome}\">{reason}</result>\n")
}
