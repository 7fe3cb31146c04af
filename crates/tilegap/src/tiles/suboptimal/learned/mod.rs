//! Beam search on boards of up to about 110 cells, under a learned estimate of the moves left.
//!
//! The estimate is no bound, and proves nothing. Its weights are made by `train.rs`.

mod aim;
mod estimate;
mod features;
mod state;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod train;

use std::sync::OnceLock;

use tilegap_search::beam::{Beam, Layer, Scored};
use tilegap_search::{Puzzle, Stop};

pub use self::aim::Aim;
use self::estimate::Estimate;
use self::features::{FEATURES, weight_numbers};
use self::state::LearnedState;
use super::effort::Effort;
use super::slide::Slide;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move, Size};

/// One move, in the units of weights and scores.
const UNIT: i32 = 64;
/// Taken off a goal's score, so that it always enters the beam.
const GOAL_BONUS: i32 = 1 << 24;
/// The estimate knows little of longer ways home.
const LONGEST_SIDE: usize = 16;
/// A beam whose best score has not fallen for so many layers has lost its way.
const PATIENCE: u32 = 40;

/// A weight for each feature.
type Weights = [i8; FEATURES];

/// By metric, each shared weight once.
const STORED: [&[u8]; 2] = [include_bytes!("stm.weights"), include_bytes!("mtm.weights")];

fn weights(metric: Metric) -> &'static Weights {
    static WEIGHTS: [OnceLock<Box<Weights>>; 2] = [OnceLock::new(), OnceLock::new()];
    let stored = bytemuck::cast_slice(STORED[metric as usize]);
    WEIGHTS[metric as usize].get_or_init(|| spread(stored, &weight_numbers()))
}

fn spread(shared: &[i8], numbers: &[u16]) -> Box<Weights> {
    let weights: Vec<i8> = numbers.iter().map(|&number| shared[usize::from(number)]).collect();
    weights.try_into().expect("one number for each feature")
}

/// Where a beam led.
pub struct Course {
    /// To its goal, or else to the best position that it met.
    pub steps: Vec<Move>,
    pub has_arrived: bool,
    pub layers: u32,
}

/// Whether [`solve`] takes boards of this size.
pub fn fits(size: Size) -> bool {
    LearnedPuzzle::<256>::fits(size)
}

/// One beam for all the tiles of `task`. See [`LearnedPuzzle::steer`].
pub fn solve(
    task: &Task,
    metric: Metric,
    deepest: u32,
    effort: &mut Effort<'_>,
    width: impl Fn(&Effort<'_>, u32) -> usize,
) -> Result<Course, Stop> {
    match LearnedPuzzle::<128>::fits(task.size) {
        true => {
            LearnedPuzzle::<128>::new(Aim::whole(task), metric).steer(task, deepest, effort, width)
        }
        false => {
            LearnedPuzzle::<256>::new(Aim::whole(task), metric).steer(task, deepest, effort, width)
        }
    }
}

/// A board as the beam sees it, in positions of `B` bytes.
pub struct LearnedPuzzle<'a, const B: usize> {
    estimate: Estimate<'a, B>,
    metric: Metric,
}

impl<const B: usize> LearnedPuzzle<'_, B> {
    pub fn fits(size: Size) -> bool {
        LearnedState::<B>::fits(size) && size.width().max(size.height()) <= LONGEST_SIDE
    }

    pub fn new(aim: Aim, metric: Metric) -> Self {
        Self { estimate: Estimate::new(aim, metric, weights(metric)), metric }
    }

    pub fn aim(&self) -> Aim {
        self.estimate.aim
    }

    /// Searches for at most `deepest` moves, with the `width` that is asked for at each depth. A
    /// limit is an error only before the first move.
    pub fn steer(
        &self,
        task: &Task,
        deepest: u32,
        effort: &mut Effort<'_>,
        width: impl Fn(&Effort<'_>, u32) -> usize,
    ) -> Result<Course, Stop> {
        effort.control.check()?;
        let mut beam = Beam::new(self, self.estimate.position(task));
        let (mut record, mut path) = (beam.least_score(), Vec::new());
        while beam.status() == Layer::Open
            && beam.depth() < deepest.min(path.len() as u32 + PATIENCE)
        {
            let width = width(effort, beam.depth());
            match effort.advance(&mut beam, width) {
                Err(reason) if path.is_empty() => return Err(reason),
                Err(_) | Ok(Layer::Empty) => break,
                Ok(_) if beam.least_score() < record => {
                    (record, path) = (beam.least_score(), beam.path());
                }
                Ok(_) => {}
            }
        }
        let (has_arrived, layers) = (beam.status() == Layer::Goal, beam.depth());
        Ok(Course { steps: Slide::steps(&path).collect(), has_arrived, layers })
    }

    /// Scores the one step that single-tile moves allow.
    #[inline(always)]
    fn score_step(
        &self,
        at: &LearnedState<B>,
        score: i32,
        step: Move,
        visit: &mut impl FnMut(Slide, i32),
        around: estimate::Around,
    ) {
        if Slide::may_follow(at.last_step(), step, Metric::Stm)
            && let Some(from) = self.estimate.neighbour(at.blank(), step)
        {
            let score = score + self.estimate.change(at, around, step, from);
            visit(Slide { step, count: 1 }, favoured(score, self.estimate.astray_after(at, from)));
        }
    }
}

#[inline(always)]
fn favoured(score: i32, astray: u8) -> i32 {
    if astray == 0 { score - GOAL_BONUS } else { score }
}

impl<const B: usize> Puzzle for LearnedPuzzle<'_, B> {
    type State = LearnedState<B>;
    type Move = Slide;

    fn moves(&self, position: &LearnedState<B>, mut visit: impl FnMut(Slide, LearnedState<B>)) {
        self.score_moves(position, 0, |slide, _| visit(slide, self.play(position, slide)));
    }

    #[inline(always)]
    fn is_goal(&self, position: &LearnedState<B>) -> bool {
        position.astray() == 0
    }
}

impl<const B: usize> Scored for LearnedPuzzle<'_, B> {
    const REMEMBER: bool = false;

    fn score(&self, position: &LearnedState<B>) -> i32 {
        self.estimate.score(position)
    }

    #[inline(always)]
    fn score_moves(
        &self,
        position: &LearnedState<B>,
        score: i32,
        mut visit: impl FnMut(Slide, i32),
    ) {
        let estimate = &self.estimate;
        if self.metric == Metric::Stm {
            // Written out, so that each direction gets code of its own.
            let around = estimate.by_cell(position, position.blank());
            self.score_step(position, score, Move::Down, &mut visit, around);
            self.score_step(position, score, Move::Left, &mut visit, around);
            self.score_step(position, score, Move::Right, &mut visit, around);
            return self.score_step(position, score, Move::Up, &mut visit, around);
        }
        for step in Move::ALL {
            if !Slide::may_follow(position.last_step(), step, Metric::Mtm) {
                continue;
            }
            let (mut at, mut score, mut count) = (position.clone(), score, 0);
            while let Some(from) = estimate.neighbour(at.blank(), step) {
                score += estimate.change(&at, estimate.by_cell(&at, at.blank()), step, from);
                estimate.step(&mut at, step, from);
                count += 1;
                visit(Slide { step, count }, favoured(score, at.astray()));
            }
        }
    }

    #[inline(always)]
    fn play(&self, position: &LearnedState<B>, slide: Slide) -> LearnedState<B> {
        let mut next = position.clone();
        for _ in 0..slide.count {
            if let Some(from) = self.estimate.neighbour(next.blank(), slide.step) {
                self.estimate.step(&mut next, slide.step, from);
            }
        }
        next
    }
}
