//! One attempt at a short solution, in a given time.

use tilegap_search::Stop;

use super::coarse_pass::coarse_pass;
use super::effort::Effort;
use super::field::Field;
use super::learned;
use super::window_beam::window_beam;
use crate::tiles::Metric;
use crate::tiles::puzzle::task::Task;

/// The open part reaches this far beyond the misplaced tiles, to give them room.
const MARGIN: i32 = 2;
/// A beam narrows over so many last layers, where the heuristic is seldom wrong.
const TAPER: f64 = 70.0;
const LEAST_WIDTH: usize = 16;

/// Takes `task` as far as the effort allows, which is usually to the goal. `known`, the length of
/// the best solution so far, caps the depth that beams plan for.
pub fn pass(task: &Task, metric: Metric, known: u32, effort: &mut Effort<'_>) -> Field {
    let mut field = Field::new(task);
    // After a stop the field holds the steps made so far, and the caller learns the reason from its
    // control.
    let _ = advance(&mut field, metric, known, effort);
    field
}

fn advance(
    field: &mut Field,
    metric: Metric,
    known: u32,
    effort: &mut Effort<'_>,
) -> Result<(), Stop> {
    field.shrink_open(MARGIN);
    if learned::fits(field.open.size()) {
        if solve_open(field, metric, known, &mut effort.part(0.97))? {
            return Ok(());
        }
    } else {
        // The coarse pass's work grows with the tiles' distances, and the window beam's with their
        // number.
        let distance = f64::from(field.task().manhattan());
        let share = distance / (distance + 30.0 * field.open.size().cells() as f64);
        coarse_pass(field, metric, &mut effort.part(share))?;
    }
    // If the last beam misses the goal, the window beam leaves it fewer cells and it tries again.
    for rest in [64, 36, 16] {
        field.shrink_open(MARGIN);
        let share = 1.0 - rest as f64 / field.open.size().cells().max(rest) as f64;
        window_beam(field, rest, metric, &mut effort.part(0.97 * share))?;
        if solve_open(field, metric, known, &mut effort.part(0.9))? {
            break;
        }
    }
    Ok(())
}

/// Runs one beam on all of the open part, and says whether it reached the goal.
fn solve_open(
    field: &mut Field,
    metric: Metric,
    known: u32,
    effort: &mut Effort<'_>,
) -> Result<bool, Stop> {
    let task = field.task();
    let steps = 1.5 * (f64::from(task.manhattan()) + task.size.cells() as f64);
    let moves = f64::from(known).min(if metric == Metric::Stm { steps } else { 0.6 * steps });
    let result = learned::solve(&task, metric, u32::MAX, effort, |effort, depth| {
        let left = moves - f64::from(depth);
        let layers = (left - left.min(TAPER) / 2.0).max(12.0);
        effort.width(layers).max(LEAST_WIDTH)
    })?;
    field.play(&result.steps);
    Ok(result.has_arrived)
}
