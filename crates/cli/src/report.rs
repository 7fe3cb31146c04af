//! Answers every puzzle of the input, in order, as text or JSON.

use serde::Serialize;
use tilegap::batch::{self, Load, Weight};
use tilegap::{Error, Status};

use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::items::{Item, Items, Source};
use crate::message;

const MAX_ERRORS_SHOWN: u64 = 20;

/// What a command does with each puzzle.
pub trait Job: Sync {
    type Puzzle: Send + 'static;
    /// What a worker keeps between puzzles.
    type Worker: Default;
    type Answer: Serialize;

    /// Whose `puzzle` is, where that matters.
    fn name(_puzzle: &Self::Puzzle) -> Option<&str> {
        None
    }
    fn weight(&self, puzzle: &Self::Puzzle) -> Weight;
    fn answer(
        &self,
        worker: &mut Self::Worker,
        index: u64,
        puzzle: &Self::Puzzle,
        load: Load,
    ) -> Result<(Self::Answer, Exit), Error>;
    fn draw(&self, answer: &Self::Answer, canvas: &mut Canvas<'_>);
}

/// The exit code for an answer of `status`, when a proof was or was not `asked` for.
pub fn exit_for(status: Status, proof_asked: bool) -> Exit {
    match status {
        Status::Unknown => Exit::Limit,
        Status::Solved if proof_asked => Exit::Limit,
        _ => Exit::Success,
    }
}

/// Adds `value` to `text` as one line of JSON.
pub fn json_line(value: &impl Serialize, text: &mut Vec<u8>) {
    serde_json::to_writer(&mut *text, value)
        .expect("results have string keys, and memory takes every write");
    text.push(b'\n');
}

#[derive(Serialize)]
struct Numbered<'a, T> {
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    answer: T,
}

#[derive(Serialize)]
struct Invalid<'a> {
    status: &'static str,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

/// What some neighbouring puzzles print.
#[derive(Default)]
pub struct Output {
    pub text: Vec<u8>,
    /// Each error, after so many bytes of `text`.
    pub errors: Vec<(usize, Source, Error)>,
    /// Notes for standard error, after all of `text`.
    pub doubts: Vec<String>,
    pub exit: Exit,
}

impl Output {
    pub fn fail(&mut self, exit: Exit, source: Source, error: Error) {
        self.exit = self.exit.max(exit);
        self.errors.push((self.text.len(), source, error));
    }
}

/// Prints outputs, with the first errors in their places between the answers.
pub struct Printer<'a> {
    context: &'a Context,
    errors: u64,
    exit: Exit,
}

impl<'a> Printer<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, errors: 0, exit: Exit::Success }
    }

    pub fn print(&mut self, output: &Output) -> Result<(), Failure> {
        let mut printed = 0;
        for (end, source, error) in &output.errors {
            self.errors += 1;
            if self.errors <= MAX_ERRORS_SHOWN {
                self.context.print(&output.text[printed..*end])?;
                self.context.complain(source.as_deref(), error);
                printed = *end;
            }
        }
        self.exit = self.exit.max(output.exit);
        self.context.print(&output.text[printed..])?;
        output.doubts.iter().for_each(|doubt| self.context.note(doubt));
        Ok(())
    }

    pub fn finish(self) -> Exit {
        let Self { context, errors, exit } = self;
        if errors > MAX_ERRORS_SHOWN {
            context
                .note(&format!("{errors} errors in all; the first {MAX_ERRORS_SHOWN} are shown"));
        }
        exit
    }
}

pub fn run<J: Job>(
    job: &J,
    items: Items<'_, J::Puzzle>,
    context: &Context,
) -> Result<Exit, Failure> {
    let Items { chunks, noun, is_argument } = items;
    let weight = |item: &Item<_>| {
        if let Item::Puzzle(_, puzzle) = item { job.weight(puzzle) } else { Weight::Light }
    };
    let work = |worker: &mut _, item, load, output: &mut _| {
        answer(job, worker, &item, load, (noun, is_argument), context, output)
    };
    let mut printer = Printer::new(context);
    let print = |output: Output| printer.print(&output);
    batch::run(chunks, &context.control, weight, work, print)?;
    Ok(printer.finish())
}

fn answer<J: Job>(
    job: &J,
    worker: &mut J::Worker,
    item: &Item<J::Puzzle>,
    load: Load,
    (noun, is_argument): (&str, bool),
    context: &Context,
    output: &mut Output,
) {
    let name = if let Item::Puzzle(_, puzzle) = item { J::name(puzzle) } else { None };
    let heading = |index, text| {
        let mut canvas = Canvas::new(text, context.colour);
        if index > 1 || !is_argument {
            canvas.heading(noun, index, name);
        }
        canvas
    };
    let was_read = matches!(item, Item::Puzzle(..));
    let (index, source, error) = match *item {
        Item::Doubt(ref source, ref doubt) => {
            return output.doubts.push(message::doubt(source.as_deref(), doubt));
        }
        Item::Unread(ref source, ref error) => (None, source.clone(), error.clone()),
        Item::Invalid(index, ref source, ref error) => (Some(index), source.clone(), error.clone()),
        Item::Puzzle(index, ref puzzle) => match job.answer(worker, index, puzzle, load) {
            Err(error) => (Some(index), None, error),
            Ok((answer, exit)) => {
                output.exit = output.exit.max(exit);
                return match context.json {
                    true => json_line(&Numbered { index, name, answer }, &mut output.text),
                    false => job.draw(&answer, &mut heading(index, &mut output.text)),
                };
            }
        },
    };
    match index {
        Some(index) if context.json => {
            let answer = Invalid {
                status: "invalid",
                error: error.explain(message::option),
                file: source.as_deref(),
            };
            json_line(&Numbered { index, name, answer }, &mut output.text);
        }
        Some(index) if !is_argument => heading(index, &mut output.text).verdict(false, "invalid"),
        _ => {}
    }
    // An error that came after reading has no file, so it is told by its puzzle.
    let number =
        index.filter(|_| was_read && !is_argument).map(|index| format!("{noun} {index}").into());
    output.fail(Exit::BadInput, source.or(number), error);
}
