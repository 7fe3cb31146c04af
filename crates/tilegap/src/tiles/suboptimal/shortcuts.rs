//! Shortcuts: shortens a solution stretch by stretch. What a stretch does to the cells around it is
//! a small puzzle, which a beam may solve in fewer moves.

use tilegap_search::Stop;

use super::effort::Effort;
use super::field::{Field, Point, Rect, plus, shift};
use super::learned;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};

/// The most steps in a stretch.
const LONGEST: usize = 100;
const LEAST_WIDTH: usize = 16;

/// The solution `steps`, with each stretch as short as a beam can make it. A limit leaves the rest
/// as it was.
pub fn shortcut(task: &Task, steps: &[Move], metric: Metric, effort: &mut Effort<'_>) -> Vec<Move> {
    let mut field = Field::new(task);
    let mut rest = steps;
    let moves_per_step = f64::from(metric.length(steps)) / steps.len() as f64;
    while !rest.is_empty() {
        let (length, area) = longest_stretch(&field, &rest[..LONGEST.min(rest.len())]);
        let stretch = &rest[..length];
        let width = effort.width(rest.len() as f64 * moves_per_step).max(LEAST_WIDTH);
        let Ok(shorter) = shorten(stretch, field.blank, area, metric, width, effort) else { break };
        field.play(shorter.as_deref().unwrap_or(stretch));
        rest = &rest[length..];
    }
    field.steps.extend_from_slice(rest);
    field.steps
}

/// How many of `steps` stay within an area that a beam can search, and that area.
fn longest_stretch(field: &Field, steps: &[Move]) -> (usize, Rect) {
    let mut blank = field.blank;
    let mut area = field.whole.part(plus(blank, [-1, -1]), [3, 3]);
    for (made, &step) in steps.iter().enumerate() {
        blank = plus(blank, shift(step));
        if !learned::fits(area.including(blank).size()) {
            return (made, area);
        }
        area = area.including(blank);
    }
    (steps.len(), area)
}

/// A shorter line with the effect of `stretch` on `area`, if a beam of this `width` finds one.
fn shorten(
    stretch: &[Move],
    mut blank: Point,
    area: Rect,
    metric: Metric,
    width: usize,
    effort: &mut Effort<'_>,
) -> Result<Option<Vec<Move>>, Stop> {
    let size = area.size();
    let mut task = Task { size, homes: (0..size.cells() as u16).collect(), blank: 0 };
    // Undoing the stretch from the goal gives the board that it solves.
    blank = stretch.iter().fold(blank, |blank, &step| plus(blank, shift(step)));
    for step in stretch.iter().rev() {
        let before = plus(blank, shift(step.opposite()));
        task.homes.swap(area.index(blank), area.index(before));
        blank = before;
    }
    task.blank = area.index(blank);
    let length = metric.length(stretch);
    if metric == Metric::Stm && task.manhattan() == length {
        return Ok(None);
    }
    let result = learned::solve(&task, metric, length - 1, effort, |_, _| width)?;
    Ok(result.has_arrived.then_some(result.steps))
}
