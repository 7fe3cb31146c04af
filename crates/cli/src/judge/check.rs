//! `--check`: the special judge, with tilegap's own output and exit codes.

use std::io::BufReader;
use std::path::Path;

use serde::Serialize;

use super::compare::{self, Unjudged, Until};
use super::problem::Problem;
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::input;
use crate::report::json_line;

#[derive(Serialize)]
struct Line {
    valid: bool,
    passed: u64,
    wrong_case: Option<u64>,
    message: String,
}

pub fn run(
    problem: &Problem,
    file: &Path,
    output: &Path,
    context: &Context,
) -> Result<Exit, Failure> {
    if file == "-" && output == "-" {
        return Err(Failure::new("the input and the output cannot both be standard input"));
    }
    let given = BufReader::new(input::open_named(output, context)?);
    let [verdict] = match compare::run(problem, file, [given], Until::Mistake, context) {
        _ if context.cancel.is_cancelled() => return Ok(Exit::Interrupted),
        Ok(verdicts) => verdicts,
        Err(Unjudged { exit, source, error }) => {
            context.complain(source.as_deref(), &error);
            return Ok(exit);
        }
    };
    let valid = verdict.mistake.is_none();
    let wrong_case = verdict.mistake.as_ref().and_then(|mistake| mistake.case);
    let message = verdict.to_string();
    let mut text = Vec::new();
    match context.json {
        true => json_line(&Line { valid, passed: verdict.passed, wrong_case, message }, &mut text),
        false => Canvas::new(&mut text, context.colour).verdict(valid, &message),
    }
    context.print(&text)?;
    Ok(if valid { Exit::Success } else { Exit::Wrong })
}
