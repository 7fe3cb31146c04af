//! Solves a board that is near its goal by a *skeleton* and *insertions*, as in the Rubik's cube's
//! fewest-moves contests.
//!
//! The skeleton is a line that brings the blank and most tiles home. The blank may pass the other
//! tiles only once, so each group of them is mended by a loop that is inserted where it comes nearest.

use tilegap_search::Stop;

use super::conjugate::conjugate;
use super::effort::Effort;
use super::field::{Field, Point, distance, walk};
use super::learned::{Bias, descend};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};

/// The skeleton's [greeds](Bias::greed). Each is tried from the start and from the goal.
const GREEDS: [i32; 4] = [16, 32, 8, 48];
/// The attempts that go wrong in different places.
pub const VARIANTS: usize = 2 * GREEDS.len();
/// The beams that try to mend a tile, in turn. After them comes a conjugate, which cannot fail.
const MENDS: [Bias; 2] = [Bias { greed: 16, toll: 16 }, Bias { greed: 16, toll: 0 }];
/// A beam that mends nothing is not tried again for the tiles this near its start.
const REACH: i32 = 3;
/// So few misplaced tiles are mended however late it is.
const FEW: usize = 16;

/// A solution by one of the [`VARIANTS`], unless it is overdue or would take more than `most` moves.
pub fn solve(
    task: &Task,
    metric: Metric,
    variant: usize,
    most: u32,
    effort: &mut Effort<'_>,
) -> Option<Vec<Move>> {
    let (is_backward, bias) = (variant % 2 == 1, Bias { greed: GREEDS[variant / 2], toll: 0 });
    let task = if is_backward { &task.reversed() } else { task };
    let steps = skeleton(task, metric, bias, 0.0, &mut effort.part(0.7)).ok()?;
    let steps = mend(&Field::new(task), &steps, metric, most, effort)?;
    Some(if is_backward { Move::undoing(&steps) } else { steps })
}

/// Inserts loops into a `skeleton` until it solves `start`.
fn mend(
    start: &Field,
    skeleton: &[Move],
    metric: Metric,
    most: u32,
    effort: &mut Effort<'_>,
) -> Option<Vec<Move>> {
    let mut end = start.clone();
    end.play(skeleton);
    // By home, how many of the beams have failed to mend the tile.
    let mut failures = vec![0; start.whole.size().cells()];
    loop {
        let (steps, left) = (&end.steps, end.misplaced().collect::<Vec<Point>>());
        let tries = left.iter().map(|&tile| (failures[start.whole.index(tile)], tile));
        let Some((failed, tile)) = tries.min() else { return Some(end.steps) };
        // A loop seldom mends more than one tile for each of its moves.
        let is_too_long = metric.length(steps) + left.len() as u32 > most;
        if is_too_long || left.len() > FEW && effort.is_overdue() || effort.control.check().is_err()
        {
            return None;
        }
        let (time, approach) = nearest_time(start, steps, tile);
        let mut middle = start.clone();
        middle.play(&steps[..time]);
        if let Some(&bias) = MENDS.get(failed) {
            middle.play(&approach);
            let (gap, later_layers) = (gap(&middle, &end), 100.0 + 15.0 * left.len() as f64);
            let mut after = Field::new(&gap);
            after.play(&self::skeleton(&gap, metric, bias, later_layers, effort).ok()?);
            if after.misplaced().count() >= left.len()
                || after.task().manhattan() >= gap.manhattan()
            {
                for &other in left.iter().filter(|&&other| distance(other, tile) <= REACH) {
                    let failures = &mut failures[start.whole.index(other)];
                    *failures = (failed + 1).max(*failures);
                }
                continue;
            }
            middle.play(&after.steps);
            middle.play(&Move::undoing(&approach));
        } else {
            let effort = &mut effort.part(2.0 / left.len() as f64);
            middle.play(&conjugate(&gap(&middle, &end), middle.place(tile), metric, effort).ok()?);
        }
        middle.play(&steps[time..]);
        end = middle;
    }
}

/// Steps that bring the blank home: a beam's from each end, and a straight walk between them. The
/// beams share their time with so many `later_layers`.
fn skeleton(
    task: &Task,
    metric: Metric,
    bias: Bias,
    later_layers: f64,
    effort: &mut Effort<'_>,
) -> Result<Vec<Move>, Stop> {
    let layers = |manhattan| 1.3 * f64::from(manhattan) + 60.0 + later_layers;
    let mut ahead = Field::new(task);
    ahead.play(&descend(task, metric, bias, &mut effort.part(0.85), layers)?);
    if ahead.blank != ahead.blank_home {
        let rest = ahead.task().reversed();
        let mut back = Field::new(&rest);
        back.play(&descend(&rest, metric, bias, effort, layers)?);
        back.walk(back.blank_home);
        ahead.play(&Move::undoing(&back.steps));
    }
    Ok(ahead.steps)
}

/// After how many `steps` the blank is nearest the tile with this `home`, and its way from there to
/// the tile's side.
fn nearest_time(start: &Field, steps: &[Move], home: Point) -> (usize, Vec<Move>) {
    let mut field = start.clone();
    let (mut time, mut ends) = (0, [field.blank, field.place(home)]);
    for (made, &step) in steps.iter().enumerate() {
        field.step(step);
        if distance(field.blank, field.place(home)) <= distance(ends[0], ends[1]) {
            (time, ends) = (made + 1, [field.blank, field.place(home)]);
        }
    }
    let mut approach = walk(ends[0], ends[1]);
    approach.pop();
    (time, approach)
}

/// The puzzle whose solution, if it is inserted at `middle`, puts right what the line gets wrong at
/// its `end`: each tile must take the place of the one that ends in its home.
fn gap(middle: &Field, end: &Field) -> Task {
    middle.task_toward(middle.blank, |home| middle.place(end.home(home)))
}
