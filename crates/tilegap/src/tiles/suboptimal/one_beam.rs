//! One beam for all of the open part, where that is small enough.

use tilegap_search::Stop;

use super::effort::Effort;
use super::field::Field;
use super::learned;
use crate::tiles::Metric;

/// A beam narrows over so many last layers, where the heuristic is seldom wrong.
const TAPER: f64 = 70.0;
const LEAST_WIDTH: usize = 16;

/// Plays the beam's best line, and says whether it reached the goal. The best solution so far caps
/// the depth that it plans for.
pub fn solve_open(
    field: &mut Field,
    metric: Metric,
    effort: &mut Effort<'_>,
) -> Result<bool, Stop> {
    let task = field.task();
    let steps = 1.5 * (f64::from(task.manhattan()) + task.size.cells() as f64);
    let known = effort.tally.best.map_or(f64::INFINITY, f64::from);
    let moves = known.min(if metric == Metric::Stm { steps } else { 0.6 * steps });
    let result = learned::solve(&task, metric, u32::MAX, effort, |effort, depth| {
        let left = moves - f64::from(depth);
        let layers = (left - left.min(TAPER) / 2.0).max(12.0);
        effort.width(layers).max(LEAST_WIDTH)
    })?;
    field.play(&result.steps);
    Ok(result.has_arrived)
}
