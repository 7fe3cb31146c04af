//! The coarse pass: brings all the tiles of a large board near their homes at once.
//!
//! Moving one tile by itself costs three to five steps a cell. But on a scrambled board half of the
//! blank's neighbours would come nearer home by moving into it, so a shallow beam finds paths on
//! which most steps help some tile. That works until the tiles are a few cells from home.

use tilegap_search::Stop;
use tilegap_search::beam::Beam;

use super::eddies::Eddies;
use super::effort::Effort;
use super::field::{Field, Point, distance, plus};
use super::patch::{Patch, Steering};
use super::slide::Slide;
use crate::random::Random;
use crate::tiles::Metric;

/// The tiles' root mean square distance from home at which eddies begin to matter.
const LATE: f64 = 10.0;
/// That at which the pass ends.
const ENOUGH: f64 = 1.8;
/// The blank has reached its waypoint when it is this near.
const NEAR: i32 = 3;
/// The places that a waypoint is chosen from.
const PLACES: usize = 30;

/// Works on the open part while the disorder falls fast enough and there is time.
pub fn coarse_pass(field: &mut Field, metric: Metric, effort: &mut Effort<'_>) -> Result<(), Stop> {
    // A beam's depth; how many of its moves are played; and the least useful and the usual fall in
    // disorder for each move played.
    let (depth, played, least_gain, usual_gain) = match metric {
        Metric::Stm => (40, 30, 0.25, 0.6),
        Metric::Mtm => (12, 8, 0.5, 2.0),
    };
    let cells = field.open.size().cells();
    let mut random = Random::new(0, 0);
    let (mut left, mut waypoint, mut waited) = (disorder(field), field.blank, 0);
    let rounds = (cells / depth).max(8);
    let enough = ENOUGH * cells as f64;
    let (mut eddies, mut stalls) = (None, 0);
    while left > enough {
        let is_late = left < LATE * cells as f64;
        let rounds_left = (left - enough) / usual_gain / played as f64 + 2.0 * rounds as f64;
        for round in 0..rounds {
            if effort.time_left().is_zero() {
                return Ok(());
            }
            if distance(waypoint, field.blank) <= NEAR {
                (waypoint, waited) = (next_waypoint(field, &mut random), 0);
            }
            waited += 1;
            if is_late && round % (rounds / 4) == 0 {
                eddies = Some(Eddies::new(field));
            }
            let drift = eddies.as_ref().map_or([0, 0], |eddies| eddies.drift(field.blank));
            let width = effort.width((rounds_left - round as f64) * depth as f64).max(4);
            let (patch, start) = Patch::new(field, Steering { waypoint, waited, drift }, metric);
            let mut beam = Beam::new(&patch, start);
            for _ in 0..depth {
                effort.advance(&mut beam, width)?;
            }
            Slide::steps(&beam.path()[..played]).for_each(|step| field.step(step));
        }
        let before = std::mem::replace(&mut left, disorder(field));
        let is_stalled = before - left < least_gain * (rounds * played) as f64;
        stalls = if is_stalled { stalls + 1 } else { 0 };
        if stalls > if is_late { 2 } else { 20 } {
            break;
        }
    }
    Ok(())
}

/// The number of cells times the root mean square of the tiles' distances from home.
fn disorder(field: &Field) -> f64 {
    let square = |point| f64::from(distance(point, field.home(point))).powi(2);
    (field.open.points().map(square).sum::<f64>() * field.open.size().cells() as f64).sqrt()
}

/// The best of a few random places: near the blank, with tiles that have far to go, and above all
/// in opposite directions, since the blank then gains both ways.
fn next_waypoint(field: &Field, random: &mut Random) -> Point {
    let open = field.open;
    let mut draw = || plus(open.low, open.sides().map(|side| random.below(side as usize) as i32));
    let merit = |&place: &Point| {
        let mut demand = [[0; 2]; 2];
        for point in open.part(plus(place, [-2, -2]), [5, 5]).points() {
            for (axis, demand) in demand.iter_mut().enumerate() {
                let way = field.home(point)[axis] - point[axis];
                demand[usize::from(way > 0)] += way.abs();
            }
        }
        let traffic: i32 =
            demand.iter().map(|&[back, forth]| 8 * back.min(forth) + back + forth).sum();
        100 * traffic / (50 + distance(place, field.blank))
    };
    (0..PLACES).map(|_| draw()).max_by_key(merit).unwrap_or(field.blank)
}
