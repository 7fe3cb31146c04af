//! One attempt at a short solution in a given time, by the method that suits the board.

use tilegap_search::{Control, Stop};

use super::construction::finish;
use super::effort::Effort;
use super::field::{Field, MARGIN};
use super::one_beam::solve_open;
use super::{in_bands, insertion, learned, lns};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};

/// Insertion is tried where the open tiles are on average less than this many steps from home.
const NEAR_GOAL: usize = 6;
/// The share of the time in which each method is tried, where either may be the better.
const TRIAL_SHARE: f64 = 0.08;
/// The share for insertion's second attempt. Its wider beams pay where most tiles are misplaced.
const WIDE_SHARE: f64 = 0.25;

/// A solution, unless the effort ended before the first move. Construction finishes one that is cut
/// short, within the limits of `control`.
pub fn pass(
    task: &Task,
    metric: Metric,
    effort: &mut Effort<'_>,
    control: &Control,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut field = Field::new(task);
    field.shrink_open(MARGIN);
    let task = &field.task();
    let finished =
        |field: Field| (!field.steps.is_empty()).then(|| finish(field, control)).transpose();
    // After a stop the field holds the steps made so far, and the caller learns the reason from its
    // control.
    if learned::fits(task.size)
        && solve_open(&mut field, metric, &mut effort.part(0.97)) != Ok(false)
    {
        return finished(field);
    }
    let length = |steps: &Vec<Move>| metric.length(steps);
    let in_bands = |effort: &mut Effort<'_>| {
        let mut field = field.clone();
        let _ = in_bands::solve(&mut field, metric, effort);
        finished(field)
    };
    let by_insertion = |effort: &mut Effort<'_>| {
        let found = effort.on_each_core(insertion::VARIANTS, |variant, effort| {
            insertion::solve(task, metric, variant, u32::MAX, effort)
        });
        found.into_iter().flatten().min_by_key(length)
    };

    let (manhattan, cells) = (task.manhattan() as usize, task.size.cells());
    let trial =
        (manhattan < NEAR_GOAL * cells).then(|| by_insertion(&mut effort.part(TRIAL_SHARE)));
    let Some(mut best) = trial.flatten() else { return in_bands(effort) };
    // Bands take a few steps for every open cell, however little is wrong.
    if best.len() > manhattan + 3 * cells
        && let Some(banded) = in_bands(&mut effort.part(TRIAL_SHARE))?
        && length(&banded) < length(&best)
    {
        return Ok(in_bands(effort)?.into_iter().chain([banded]).min_by_key(length));
    }
    if length(&best) > effort.tally.lower_bound {
        let wide = by_insertion(&mut effort.part(WIDE_SHARE));
        best = wide.filter(|wide| length(wide) < length(&best)).unwrap_or(best);
    }
    Ok(Some(lns::improve(task, best, metric, &mut effort.part(0.97))))
}
