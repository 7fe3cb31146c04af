//! `tilegap judge NAME`: the exact input and output of online judges' problems.

mod check;
mod checker;
mod compare;
mod generate;
mod problem;
mod problems;
mod read;
mod reply;
mod solve;

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub use self::checker::JURYS_FAULT;
use self::problem::Problem;
use self::solve::Answers;
use crate::context::Context;
use crate::exit::{Exit, Failure};
use crate::report::Printer;

/// Answer, check or make the test data of an online judge's problem
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 2 3 4 1 5 x 7 6 8 | tilegap judge hdu1043
  tilegap judge hdu1067 --generate 100 --seed 1 > gap.in
  tilegap judge hdu1067 gap.in > gap.out
  tilegap judge hdu1067 gap.in --check contestant.out
  tilegap judge hdu1067 --checker testlib gap.in contestant.out gap.out")]
pub struct Arguments {
    /// The problem
    #[arg(value_name = "NAME", value_parser = problem_parser(), ignore_case = true)]
    problem: &'static Problem,
    /// Its input; `-` is standard input
    #[arg(default_value = "-", conflicts_with = "generate")]
    file: PathBuf,
    /// Judge this output: accept any right answer, or name the first wrong case
    #[arg(long, value_name = "OUTPUT", conflicts_with = "generate")]
    check: Option<PathBuf>,
    #[command(flatten)]
    checker: checker::Arguments,
    /// Write an input of N cases: the edge cases, then random ones
    #[arg(long, value_name = "N")]
    generate: Option<u64>,
    /// The same seed gives the same cases [default: random]
    #[arg(long, value_name = "S", requires = "generate")]
    seed: Option<u64>,
}

fn problem_parser() -> impl TypedValueParser<Value = &'static Problem> {
    let value = |problem: &Problem| {
        PossibleValue::new(problem.names[0]).aliases(&problem.names[1..]).help(problem.about)
    };
    PossibleValuesParser::new(problems::ALL.iter().map(value)).map(|name| {
        let is_named = |problem: &&Problem| problem.names.contains(&&*name.to_ascii_lowercase());
        problems::ALL.iter().find(is_named).expect("the name is one of the possible values")
    })
}

impl Arguments {
    pub fn is_check(&self) -> bool {
        self.check.is_some()
    }

    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let Self { problem, file, check, checker, generate, seed } = self;
        if let Some(exit) = checker.run(problem, &file, context) {
            return Ok(exit);
        }
        if let Some(count) = generate {
            return generate::run(problem, count, context.seed(seed), context);
        }
        if let Some(output) = check {
            return check::run(problem, &file, &output, context);
        }
        let mut printer = Printer::new(context);
        let print = |answers: Answers| printer.print(&answers.output);
        solve::run(problem, &file, false, context, print)?;
        Ok(printer.finish())
    }
}
