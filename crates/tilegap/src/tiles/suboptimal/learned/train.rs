//! Makes `stm.weights` and `mtm.weights` by value iteration on seeded random boards, in about
//! three minutes of one core:
//!
//! ```text
//! cargo test -p tilegap --lib --profile quick train -- --ignored
//! ```
//!
//! A beam only compares states of one layer. So samples are drawn from a layer, a narrow beam
//! looks ahead from each, and the heuristic learns the differences between the results.

use tilegap_search::Control;
use tilegap_search::beam::{Beam, Layer, Scored};

use super::features::{families, weight_numbers};
use super::heuristic::Heuristic;
use super::state::LearnedState;
use super::weights::{UNIT, Weights, spread};
use super::{LearnedPuzzle, Subgoal};
use crate::random::Random;
use crate::tiles::suboptimal::tests::scrambled;
use crate::tiles::{Metric, Size};

/// A weight is the sum of one term for each of its families, and each term learns at its own rate.
const RATES: [f32; 4] = [0.1, 0.6, 1.0, 1.0];
const FIRST_RATE: f32 = 0.005;
const DECAY: f32 = 0.02;
/// Added to a term's squared gradient, so that a rare one takes small steps.
const DAMPING: f32 = 10.0;
/// The samples drawn from a layer.
const SAMPLES: usize = 12;

struct Training {
    metric: Metric,
    rounds: usize,
    samples_per_round: usize,
    /// The width of the beam that samples are drawn from, and its moves between two draws.
    source: (usize, u32),
    /// The width and depth of the look ahead.
    ahead: (usize, u32),
}

#[test]
#[ignore = "takes minutes, and rewrites the weights"]
fn train_the_weights() {
    let all = [
        Training {
            metric: Metric::Stm,
            rounds: 3000,
            samples_per_round: 600,
            source: (128, 8),
            ahead: (8, 20),
        },
        Training {
            metric: Metric::Mtm,
            rounds: 1200,
            samples_per_round: 400,
            source: (64, 4),
            ahead: (6, 8),
        },
    ];
    for training in all {
        let path = format!("src/tiles/suboptimal/learned/{}.weights", training.metric.name());
        std::fs::write(path, bytemuck::cast_slice(&training.train())).unwrap();
    }
}

#[derive(Clone, Copy, Default)]
struct Term {
    value: f32,
    /// The running mean of its squared gradient, by which its steps are scaled.
    square: f32,
}

impl Training {
    fn train(&self) -> Vec<i8> {
        let numbers = weight_numbers();
        let mut family = Vec::new();
        for (feature, &number) in numbers.iter().enumerate() {
            if usize::from(number) == family.len() {
                family.push(families(feature).map(|feature| usize::from(numbers[feature])));
            }
        }
        let mut terms = RATES.map(|_| vec![Term::default(); family.len()]);
        let mut shared = vec![0; family.len()];
        let mut random = Random::new(1, self.metric as u64);
        for round in 0..self.rounds {
            let weights = spread(&shared, &numbers);
            let (mut gradient, mut samples) = (vec![0.0; family.len()], 0);
            while samples < self.samples_per_round {
                samples += self.episode(&weights, &mut random, |feature, error| {
                    gradient[usize::from(numbers[feature])] += error;
                });
            }
            let rate = FIRST_RATE * (1.0 - round as f32 / self.rounds as f32);
            let freshness = (1.0 / (round + 1) as f32).max(0.01);
            for (level, terms) in terms.iter_mut().enumerate() {
                let mut slopes = vec![0.0_f32; family.len()];
                family.iter().zip(&gradient).for_each(|(of, slope)| slopes[of[level]] += slope);
                for (term, slope) in terms.iter_mut().zip(slopes) {
                    term.square += freshness * (slope * slope - term.square);
                    let step = slope / (term.square + DAMPING).sqrt() - DECAY * term.value;
                    term.value += rate * RATES[level] * step;
                }
            }
            for (weight, of) in shared.iter_mut().zip(&family) {
                let sum: f32 = terms.iter().zip(of).map(|(terms, &index)| terms[index].value).sum();
                *weight = (sum * UNIT as f32).round() as i8;
            }
        }
        shared
    }

    /// Follows a beam on one board, and calls `push` with the features of samples on the way and
    /// the error of their scores. Returns the number of samples.
    fn episode(
        &self,
        weights: &Weights,
        random: &mut Random,
        mut push: impl FnMut(usize, f32),
    ) -> usize {
        let sides = match random.below(8) {
            0 => [2 + random.below(3), 6 + random.below(7)],
            _ => [0; 2].map(|_| 5 + random.below(5)),
        };
        let size = Size::new(sides[0], sides[1]).unwrap();
        let cells = size.cells();
        let blank_home = if random.below(4) == 0 { random.below(cells) } else { cells - 1 };
        let task = scrambled(size, blank_home, (4 * cells * cells) >> random.below(5), random);
        let (subgoal, metric) = (Subgoal::whole(&task), self.metric);
        let puzzle =
            LearnedPuzzle::<256> { heuristic: Heuristic::new(subgoal, metric, weights), metric };
        let control = Control::new().with_threads(1).with_memory(1 << 30);
        let (width, gap) = self.source;
        let mut beam = Beam::new(&puzzle, puzzle.heuristic.state(&task));
        let (mut count, mut record) = (0, (beam.least_score(), 0));
        while beam.depth() < record.1 + 3 * gap
            && beam.run(width, beam.depth() + gap, &control) == Ok(Layer::Open)
        {
            record = record.min((beam.least_score(), beam.depth()));
            let samples: Vec<_> = beam.states().step_by((beam.width() / SAMPLES).max(1)).collect();
            let error = |sample: &&LearnedState<256>| {
                let mut ahead = Beam::new(&puzzle, (*sample).clone());
                let before = ahead.least_score().unwrap();
                ahead.run(self.ahead.0, self.ahead.1, &control).unwrap();
                let gain = before - puzzle.score(ahead.best().unwrap());
                ahead.depth() as f32 - gain as f32 / UNIT as f32
            };
            let errors: Vec<f32> = samples.iter().map(error).collect();
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            for (sample, error) in samples.iter().zip(&errors) {
                let mut push = |feature| push(feature, error - mean);
                puzzle.heuristic.joint_features(sample, &mut push);
                let area = subgoal.area();
                for (cell, point) in area.points().enumerate() {
                    subgoal.features(area.point(sample.get(cell).into()), point, &mut push);
                }
            }
            count += samples.len();
        }
        count
    }
}
