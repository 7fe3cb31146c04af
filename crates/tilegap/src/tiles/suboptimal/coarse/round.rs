//! A stretch of the coarse pass under one [`Potential`]: sweeps, and tours if there is time.

use tilegap_search::simd;

use super::potential::Potential;
use super::sweep::{LANES, Sweep};
use super::tour::tour;
use crate::random::Random;
use crate::tiles::Metric;
use crate::tiles::suboptimal::effort::Effort;
use crate::tiles::suboptimal::field::Field;

/// A tour gains more than a sweep if it has this long for each move, and is at least this wide.
const TOUR_MOVE_SECONDS: f64 = 4e-6;
const LEAST_WIDTH: usize = 32;
/// The price of a move in a tour and in a sweep, as shares of what moves have lately gained.
const PRICES: [f64; 2] = [0.7, 0.92];

pub struct Round {
    pub metric: Metric,
    pub number: usize,
    pub steps: usize,
    /// By how much a move has lately lessened the potential.
    pub gain: f64,
    /// The moves that share the time left: this round's, and those of all later ones.
    pub moves_left: f64,
}

impl Round {
    /// Returns the number of moves made, and their gain. A limit ends it early.
    pub fn play(&self, field: &mut Field, effort: &mut Effort<'_>) -> [f64; 2] {
        let Self { metric, number, gain, moves_left, .. } = *self;
        let (potential, mut sweep) = (Potential::new(field, LANES), Sweep::new(metric));
        let (open, sides, mut random) =
            (field.open, field.open.sides(), Random::new(0, number as u64));
        let [tour_price, sweep_price] = PRICES.map(|share| (share * gain) as i32);
        let has_time = effort.time_left().as_secs_f64() > TOUR_MOVE_SECONDS * moves_left;
        let (mut axis, mut steps_left, mut moves, mut gained) = (number % 2, self.steps, 0.0, 0.0);
        // A tour ends when it has used up its surroundings, and a sweep then takes the blank away.
        let mut is_tour = has_time;
        while steps_left > 0 && effort.control.check().is_ok() {
            let steps = if is_tour {
                let width = effort.width(moves_left - moves).max(LEAST_WIDTH);
                let shape = [width, steps_left.max(100)];
                &tour(field, &potential, metric, tour_price, shape, effort).unwrap_or_default()
            } else {
                if random.below(4) == 0 {
                    axis = usize::from(
                        random.below((sides[0] + sides[1]) as usize) as i32 >= sides[0],
                    );
                }
                // Heading for a random line spreads the blank's visits evenly.
                let line = open.low[axis] + random.below(sides[axis] as usize - 1) as i32;
                let is_forward = line >= field.blank[axis];
                simd::accelerated(
                    #[inline(always)]
                    || sweep.plan(field, &potential, sweep_price, axis, is_forward),
                );
                &sweep.steps
            };
            moves += f64::from(metric.length(steps));
            gained += potential.play(field, steps) as f64;
            (steps_left, is_tour) = (steps_left.saturating_sub(steps.len()), has_time && !is_tour);
        }
        [moves, gained]
    }
}
