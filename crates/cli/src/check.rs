//! What `tiles check` and `gaps check` share: the solution to replay, and its comparison with the optimum.

use std::path::PathBuf;

use tilegap::{Comparison, Error, Place, Snippet, Verdict};

use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::Exit;
use crate::items::Items;
use crate::{input, message};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Solution {
    /// The moves to replay [default: each record's `solution`]
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,
    /// A file of moves: one solution, or one line for each puzzle
    #[arg(long, value_name = "FILE")]
    solution_file: Option<PathBuf>,
}

/// The solutions that options give: none, one for all puzzles, or one for each.
pub struct Solutions(Vec<Snippet>);

impl Solution {
    pub fn for_items<T: Send + 'static>(
        &self,
        items: &mut Items<'_, T>,
        context: &Context,
    ) -> Result<Solutions, Error> {
        let file = self.solution_file.as_deref().map(|path| input::read_whole(path, context));
        Ok(Solutions(match file.transpose()?.or(self.solution.clone()).map(Snippet::from) {
            Some(text) if text.has_several() => text.solutions(items.count())?,
            text => text.into_iter().collect(),
        }))
    }
}

impl Solutions {
    /// That of puzzle number `index`, from 1.
    pub fn get(&self, index: u64) -> Option<&Snippet> {
        self.0.get(if self.0.len() == 1 { 0 } else { index as usize - 1 })
    }
}

/// Draws the verdict, the illegal move among its neighbours, and the comparison.
pub fn draw(
    canvas: &mut Canvas<'_>,
    verdict: Verdict,
    summary: &str,
    illegal: Option<&Place>,
    comparison: Option<&Comparison>,
) {
    canvas.verdict(verdict == Verdict::Valid, summary);
    if let Some(place) = illegal {
        canvas.line(format_args!("moves: {}\n       {}", place.excerpt, message::caret(place)));
    }
    if let Some(comparison) = comparison {
        canvas.verdict(comparison.shortest == Some(true), &comparison.summary());
    }
}

pub fn exit(verdict: Verdict, comparison: Option<&Comparison>) -> Exit {
    match (verdict, comparison.map(|comparison| comparison.shortest)) {
        (Verdict::Valid, None | Some(Some(true))) => Exit::Success,
        (Verdict::Valid, Some(None)) => Exit::Limit,
        _ => Exit::Wrong,
    }
}
