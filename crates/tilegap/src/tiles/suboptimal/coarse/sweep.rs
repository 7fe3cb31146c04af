//! The best path for the blank that never turns back along one axis, by dynamic programming.
//!
//! Such a path enters no cell twice, so each step moves the tile that lies there now, and its cost
//! is known beforehand. A path crosses *lines*, and may change *lanes* within each.

use super::potential::{Potential, SCALE};
use crate::tiles::suboptimal::field::{Field, Point, step_along};
use crate::tiles::{Metric, Move};

pub const LANES: usize = 16;
/// A path crosses at least so many lines, so that the blank leaves a place that has little to give.
const LEAST_LINES: usize = 8;
/// The search ends after so many lines without a better end.
const PATIENCE: usize = 32;
/// No path has this cost, though a few steps may be added to it.
const UNREACHED: i32 = 1 << 29;

type Lanes = [i32; LANES];

/// The least costs of the paths to each cell of a line, less the least in the line before.
struct Line {
    /// Of those whose last step is from the line before.
    straight: Lanes,
    /// Of those whose last step is from the previous lane, and from the next.
    sideways: [Lanes; 2],
}

pub struct Sweep {
    metric: Metric,
    lines: Vec<Line>,
    /// The path that was planned last.
    pub steps: Vec<Move>,
}

impl Sweep {
    pub fn new(metric: Metric) -> Self {
        Self { metric, lines: Vec::new(), steps: Vec::new() }
    }

    /// Finds the path along `axis`, where the blank has room. Each move has a `price`, which keeps
    /// the path from places that gain less.
    #[inline(always)]
    pub fn plan(
        &mut self,
        field: &Field,
        potential: &Potential,
        price: i32,
        axis: usize,
        is_forward: bool,
    ) {
        let (open, blank, across) = (field.open, field.blank, 1 - axis);
        let (step_price, turn_price) =
            if self.metric == Metric::Stm { (price, 0) } else { (0, price) };
        let lanes = open.part(blank.map(|at| at - LANES as i32 / 2), [LANES as i32; 2]);
        let (first, count) = (lanes.low[across], (lanes.sides()[across] as usize).min(LANES));
        let means = &potential.means[across][first as usize..][..=LANES];
        let (sign, room) = match is_forward {
            true => (1, open.high[axis] - 1 - blank[axis]),
            false => (-1, blank[axis] - open.low[axis]),
        };
        let least_lines = LEAST_LINES.min(room as usize);
        // The least cost in the last line, that of the best end, and that end's line.
        let (mut total, mut least, mut end) = (0, i64::MAX, least_lines);
        let mut leaving = [UNREACHED; LANES];
        self.lines.clear();
        for number in 0..=room as usize {
            let at = blank[axis] + sign * number as i32;
            let start: Point = if axis == 0 { [at, first] } else { [first, at] };
            let homes = field.homes_from::<LANES>(start, across, count);
            let (mut straight, mut costs) = ([0; LANES], [[0; LANES]; 2]);
            for lane in 0..LANES {
                let cost = potential.cost(axis, sign, at, homes[axis][lane]) + step_price;
                straight[lane] = if lane < count { leaving[lane] + cost } else { UNREACHED };
                costs[0][lane] = SCALE * homes[across][lane] - means[lane] + step_price;
                costs[1][lane] = means[lane + 1] - SCALE * homes[across][lane] + step_price;
            }
            if number == 0 {
                straight = [UNREACHED; LANES];
                straight[(blank[across] - first) as usize] = 0;
            }
            let (mut sideways, mut runs) = ([[UNREACHED; LANES]; 2], [UNREACHED; 2]);
            for (up, down) in (1..count).zip((0..count - 1).rev()) {
                runs[0] = runs[0].min(straight[up - 1] + turn_price) + costs[0][up];
                runs[1] = runs[1].min(straight[down + 1] + turn_price) + costs[1][down];
                (sideways[0][up], sideways[1][down]) = (runs[0], runs[1]);
            }
            let line = Line { straight, sideways };
            let cost = line.best(0).into_iter().fold(UNREACHED, i32::min);
            leaving = line.best(turn_price).map(|value| value - cost);
            self.lines.push(line);
            total += i64::from(cost);
            if number >= least_lines && total < least {
                (least, end) = (total, number);
            } else if number > end + PATIENCE {
                break;
            }
        }
        self.trace(end, turn_price, axis, is_forward);
    }

    /// Follows the best path back from the line with this number.
    fn trace(&mut self, last: usize, turn_price: i32, axis: usize, is_forward: bool) {
        let ends = self.lines[last].best(0);
        let (mut lane, mut price) = ((0..LANES).min_by_key(|&lane| ends[lane]).unwrap_or(0), 0);
        self.steps.clear();
        for Line { straight, sideways } in self.lines[..=last].iter().rev() {
            let falls = sideways[1][lane] < sideways[0][lane];
            let sideways = &sideways[usize::from(falls)];
            let mut is_sideways = sideways[lane] + price < straight[lane];
            price = turn_price;
            while is_sideways {
                self.steps.push(step_along(1 - axis, !falls));
                lane = if falls { lane + 1 } else { lane - 1 };
                is_sideways = sideways[lane] < straight[lane] + price;
            }
            self.steps.push(step_along(axis, is_forward));
        }
        self.steps.pop();
        self.steps.reverse();
    }
}

impl Line {
    /// The least cost for each cell, if coming sideways has this `price`.
    #[inline(always)]
    fn best(&self, price: i32) -> Lanes {
        let mut best = self.straight;
        for (lane, best) in best.iter_mut().enumerate() {
            *best = (self.sideways[0][lane].min(self.sideways[1][lane]) + price).min(*best);
        }
        best
    }
}
