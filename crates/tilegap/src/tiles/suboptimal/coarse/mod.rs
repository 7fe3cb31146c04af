//! The coarse pass: brings all the tiles of a large board near their homes at once.
//!
//! Moving one tile by itself costs three to five steps a cell. But on a scrambled board half of the
//! blank's neighbours would come nearer home by moving into it, so there are paths on which most
//! steps help some tile. That works until the tiles are a cell or two from home.

mod potential;
mod round;
mod sweep;
mod tour;

use tilegap_search::Stop;

use self::potential::SCALE;
use self::round::Round;
use super::effort::Effort;
use super::field::{Field, distance};
use super::halves::in_halves;
use crate::tiles::Metric;

/// With sides this long, two cores gain more than the blank loses by walking between the halves.
const SHARED_SIDE: i32 = 128;
/// The pass ends after so many poor rounds in a row.
const STALLS: u32 = 3;

/// Works on the open part while the disorder falls fast enough. The `effort`'s time is for tours:
/// sweeps go on without it.
pub fn coarse_pass(field: &mut Field, metric: Metric, effort: &mut Effort<'_>) -> Result<(), Stop> {
    let (open, cells) = (field.open, field.open.size().cells() as f64);
    // The disorder that is left to the window beam; its least useful and its usual fall for each move.
    let (enough, least_fall, usual_fall) = match metric {
        Metric::Stm => (1.35 * cells, 0.25, 0.65),
        Metric::Mtm => (2.0 * cells, 0.5, 3.5),
    };
    let (mut left, mut stalls, mut number) = (disorder(field), 0, 0);
    let mut gain = f64::from(SCALE) * left / cells / 2.0;
    while left > enough && stalls < STALLS {
        effort.control.check()?;
        // Tiles that are far from home take long to change the picture.
        let steps = (cells / 4.0).max(left / 32.0) as usize;
        let moves_left = (left - enough) / usual_fall + cells / 4.0;
        let mut round = Round { metric, number, steps, gain, moves_left };
        let is_large = open.sides().iter().all(|&side| side >= SHARED_SIDE);
        let played = if is_large && effort.control.crew().size() > 1 {
            // The cut moves and turns, so that every tile can cross it.
            let axis = number % 2;
            let cut = open.low[axis] + open.sides()[axis] * [4, 3, 5][number / 2 % 3] / 8;
            round.moves_left /= 2.0;
            in_halves(field, axis, cut, effort, |half, effort| round.play(half, effort))
        } else {
            vec![round.play(field, &mut effort.part(1.0))]
        };
        let [moves, gained] = [0, 1].map(|sum| played.iter().map(|sums| sums[sum]).sum::<f64>());
        gain = (gain + (gained / moves).max(0.0)) / 2.0;
        let before = std::mem::replace(&mut left, disorder(field));
        stalls = if before - left <= least_fall * moves { stalls + 1 } else { 0 };
        number += 1;
    }
    Ok(())
}

/// The number of cells times the root mean square of the tiles' distances from home.
fn disorder(field: &Field) -> f64 {
    let tiles = field.open.points().filter(|&point| point != field.blank);
    let squares: i64 =
        tiles.map(|point| i64::from(distance(point, field.home(point))).pow(2)).sum();
    (squares as f64 * field.open.size().cells() as f64).sqrt()
}
