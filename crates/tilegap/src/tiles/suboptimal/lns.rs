//! Large neighbourhood search, on a solution to a board near its goal.
//!
//! An attempt by [`insertion`] goes wrong in a few places, and one with wider beams in others. But
//! the way between two positions of a solution is an easier puzzle of the same kind. So random
//! stretches are solved again, and replaced where that is no longer.

use std::ops::Range;

use super::effort::Effort;
use super::field::{Field, MARGIN};
use super::insertion;
use crate::random::Random;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};

/// The fewest and the most steps in a stretch.
const STRETCH: [usize; 2] = [60, 2000];
/// There is time to solve each step again about this often.
const VISITS: f64 = 50.0;
/// With more time for a step than this, more attempts gain more than wider beams.
const MOST_STEP_SECONDS: f64 = 1e-4;

/// Shortens `steps`, which solve `task`, until the time is up or they meet the bound.
pub fn improve(
    task: &Task,
    mut steps: Vec<Move>,
    metric: Metric,
    effort: &mut Effort<'_>,
) -> Vec<Move> {
    let step_seconds = effort.time_left().as_secs_f64() / VISITS / steps.len() as f64;
    let (start, mut round) = (Field::new(task), 0);
    while metric.length(&steps) > effort.tally.lower_bound
        && !effort.time_left().is_zero()
        && effort.control.check().is_ok()
    {
        round += 1;
        let found = effort.on_each_core(usize::MAX, |core, effort| {
            let mut random = Random::new(round, core as u64);
            let stretch = random_stretch(steps.len(), &mut random);
            let mut field = start.clone();
            field.play(&steps[..stretch.start]);
            let part = puzzle_of(&field, &steps[stretch.clone()]);
            let seconds = step_seconds.min(MOST_STEP_SECONDS) * stretch.len() as f64;
            let variant = random.below(insertion::VARIANTS);
            let most = metric.length(&steps[stretch.clone()]);
            if metric == Metric::Stm && most == part.manhattan() && stretch.len() < steps.len() {
                return None;
            }
            field.play(&insertion::solve(
                &part,
                metric,
                variant,
                most,
                &mut effort.within(seconds),
            )?);
            field.play(&steps[stretch.end..]);
            Some(field.steps)
        });
        // Of equal lengths the first is taken, and a change may open the way to a gain.
        let all = found.into_iter().flatten().chain([steps]);
        steps = all.min_by_key(|steps| metric.length(steps)).expect("the old steps are among them");
    }
    steps
}

/// A part of `0..steps`. Short ones are as likely as long ones on a logarithmic scale, and some are
/// pushed against the ends, which would otherwise seldom be covered.
fn random_stretch(steps: usize, random: &mut Random) -> Range<usize> {
    let [least, most] = STRETCH.map(|length| length.min(steps) as f64);
    let length = (least * (most / least).powf(random.below(1001) as f64 / 1000.0)).round() as usize;
    let first = random.below(steps - length + length / 2 + 1).saturating_sub(length / 4);
    let first = first.min(steps - length);
    first..first + length
}

/// The puzzle that `stretch` solves from `before`, cut down to the cells that matter.
fn puzzle_of(before: &Field, stretch: &[Move]) -> Task {
    let mut after = before.clone();
    after.play(stretch);
    let mut part = Field::new(&before.task_toward(after.blank, |home| after.place(home)));
    part.shrink_open(MARGIN);
    part.task()
}
