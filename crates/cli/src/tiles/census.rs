//! `tilegap tiles census`

use std::io::{IsTerminal, stdout};

use indicatif::HumanCount;
use tilegap::tiles::{self, Census};

use super::{Rules, goal_board};
use crate::context::Context;
use crate::draw::Canvas;
use crate::exit::{Exit, Failure};
use crate::report::json_line;

/// The characters in the histogram's longest bar.
const BAR_WIDTH: usize = 50;
const MOST_HARDEST_SHOWN: usize = 20;

/// Count every position of a board by its distance from the goal
///
/// It takes one bit a position, or two in multi-tile moves: 30 MB for 3x4, and 5.5 GB for 2x7.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilegap tiles census --size 3x3
  tilegap tiles census --size 3x4 --metric mtm --json
  tilegap tiles census --goal \"1 2 3/8 0 4/7 6 5\"")]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let layout = self.rules.layout(context)?;
        let census = tiles::census(
            &goal_board(&layout)?,
            layout.options().metric,
            &context.timed_control(),
        )?;
        let mut text = Vec::new();
        if context.json {
            json_line(&census, &mut text);
        } else {
            draw(&mut Canvas::new(&mut text, context.colour), &census, stdout().is_terminal());
        }
        context.print(&text)?;
        Ok(if census.stop.is_some() { Exit::Limit } else { Exit::Success })
    }
}

fn draw(canvas: &mut Canvas<'_>, census: &Census, with_bars: bool) {
    let most = census.counts.iter().copied().max().unwrap_or(1);
    let width = HumanCount(most).to_string().len();
    canvas.line("positions at each distance:");
    for (distance, &count) in census.counts.iter().enumerate() {
        let bar = if with_bars { bar(count as f64 / most as f64) } else { String::new() };
        // The unit keeps these lines from being read back as a grid.
        let unit = if distance == 1 { "move: " } else { "moves:" };
        canvas.line(format_args!(
            "{distance:>3} {unit} {:>width$}{bar}",
            HumanCount(count).to_string()
        ));
    }
    let (total, furthest) = (HumanCount(census.total()), census.counts.len() - 1);
    if let Some(stop) = census.stop {
        canvas.verdict(false, &format!("{total} positions within {furthest} moves ({stop})"));
        return;
    }
    let plural = if census.total() == 1 { "" } else { "s" };
    canvas
        .verdict(true, &format!("{total} position{plural}, {:.2} moves on average", census.mean()));
    let shown = &census.hardest[..census.hardest.len().min(MOST_HARDEST_SHOWN)];
    match census.counts[furthest] {
        all if all == shown.len() as u64 => canvas.line("the hardest:"),
        all => canvas.line(format_args!("{} of the {} hardest:", shown.len(), HumanCount(all))),
    }
    shown.iter().for_each(|board| canvas.line(board));
}

/// A bar of this share of the full width, to an eighth of a character.
fn bar(share: f64) -> String {
    let eighths = (share * (8 * BAR_WIDTH) as f64).ceil() as usize;
    format!("  {}{}", "█".repeat(eighths / 8), ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8])
}
