//! Solves a scrambled board: the coarse pass, the window beam, and one beam for what they leave.

use tilegap_search::Stop;

use super::coarse::coarse_pass;
use super::effort::Effort;
use super::field::{Field, MARGIN, Rect};
use super::learned;
use super::one_beam::solve_open;
use super::window_beam::{from_both_ends, window_beam};
use crate::tiles::Metric;

/// From so many cells, a second core gains more than the seam between the halves loses.
const SHARED_CELLS: usize = 2500;
/// The time that the coarse pass leaves to the window beam before it takes its share, for each cell.
const WINDOW_CELL_SECONDS: f64 = 5e-5;

/// Takes `field` as far as the limits allow, which is usually to the goal.
pub fn solve(field: &mut Field, metric: Metric, effort: &mut Effort<'_>) -> Result<(), Stop> {
    field.shrink_open(MARGIN);
    let (Rect { low, high }, size) = (field.open, field.open.size());
    let is_shared = size.cells() >= SHARED_CELLS && effort.control.crew().size() > 1;
    if is_shared {
        field.move_blank_home([0, 1].map(|axis| (low[axis] + high[axis]) / 2));
    }
    if !learned::fits(size) {
        // The coarse pass's work grows with the tiles' distances, and the window beam's with their
        // number.
        let (distance, cells) = (f64::from(field.task().manhattan()), size.cells() as f64);
        let share = (distance / (distance + 12.0 * cells)).min(0.7);
        let spare = 1.0 - WINDOW_CELL_SECONDS * cells / effort.time_left().as_secs_f64();
        coarse_pass(field, metric, &mut effort.part(share * spare.max(0.0)))?;
    }
    if is_shared {
        // The first leaves a strip across the middle, which the second shortens.
        from_both_ends(field, metric, effort);
        from_both_ends(field, metric, effort);
    }
    // If the last beam misses the goal, the window beam leaves it fewer cells and it tries again.
    for rest in [64, 36, 16] {
        field.shrink_open(MARGIN);
        let share = 1.0 - rest as f64 / field.open.size().cells().max(rest) as f64;
        window_beam(field, rest, metric, &mut effort.part(0.97 * share))?;
        if solve_open(field, metric, &mut effort.part(0.9))? {
            break;
        }
    }
    Ok(())
}
