//! Beam search with a learned heuristic: here on boards of up to about 110 cells, and in [`large`]
//! on any.
//!
//! The heuristic is a linear function of local [`features`]. It is not admissible, and proves
//! nothing. Its weights are made by `train.rs`.

mod features;
mod heuristic;
mod large;
mod state;
mod subgoal;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod train;
mod view;
mod weights;

use tilegap_search::beam::{Beam, Layer, Scored};
use tilegap_search::{Puzzle, Stop};

use self::heuristic::Heuristic;
pub use self::large::{Bias, descend};
use self::state::LearnedState;
pub use self::subgoal::Subgoal;
use self::view::{Around, View};
use self::weights::weights;
use super::effort::Effort;
use super::slide::Slide;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move, Size};

/// Taken off a goal's score, so that it always enters the beam.
const GOAL_BONUS: i32 = 1 << 24;
/// The heuristic knows little of longer displacements.
const LONGEST_SIDE: usize = 16;
/// A beam gives up when its best score has not fallen for so many layers.
const PATIENCE: u32 = 40;

/// Where a beam led.
pub struct BeamResult {
    /// The steps to the goal, or else to the best state that it met.
    pub steps: Vec<Move>,
    pub has_arrived: bool,
    pub layers: u32,
}

/// Whether [`solve`] takes boards of this size.
pub fn fits(size: Size) -> bool {
    LearnedPuzzle::<256>::fits(size)
}

/// One beam for all the tiles of `task`. See [`LearnedPuzzle::search`].
pub fn solve(
    task: &Task,
    metric: Metric,
    deepest: u32,
    effort: &mut Effort<'_>,
    width: impl Fn(&Effort<'_>, u32) -> usize,
) -> Result<BeamResult, Stop> {
    match LearnedPuzzle::<128>::fits(task.size) {
        true => LearnedPuzzle::<128>::new(Subgoal::whole(task), metric)
            .search(task, deepest, effort, width),
        false => LearnedPuzzle::<256>::new(Subgoal::whole(task), metric)
            .search(task, deepest, effort, width),
    }
}

/// A board as the beam sees it, in states of `B` bytes.
pub struct LearnedPuzzle<'a, const B: usize> {
    heuristic: Heuristic<'a, B>,
    metric: Metric,
}

impl<const B: usize> LearnedPuzzle<'_, B> {
    pub fn fits(size: Size) -> bool {
        LearnedState::<B>::fits(size) && size.width().max(size.height()) <= LONGEST_SIDE
    }

    pub fn new(subgoal: Subgoal, metric: Metric) -> Self {
        Self { heuristic: Heuristic::new(subgoal, metric, weights(metric)), metric }
    }

    pub fn subgoal(&self) -> Subgoal {
        self.heuristic.subgoal
    }

    /// Searches for at most `deepest` moves, with the `width` that is asked for at each depth. A
    /// limit is an error only before the first move.
    pub fn search(
        &self,
        task: &Task,
        deepest: u32,
        effort: &mut Effort<'_>,
        width: impl Fn(&Effort<'_>, u32) -> usize,
    ) -> Result<BeamResult, Stop> {
        effort.control.check()?;
        let mut beam = Beam::new(self, self.heuristic.state(task));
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
        Ok(BeamResult { steps: Slide::steps(&path).collect(), has_arrived, layers })
    }

    /// Scores the one step that single-tile moves allow.
    #[inline(always)]
    fn score_step(
        &self,
        at: &LearnedState<B>,
        score: i32,
        step: Move,
        visit: &mut impl FnMut(Slide, i32),
        around: Around,
    ) {
        if Slide::may_follow(at.last_step(), step, Metric::Stm)
            && let Some(from) = self.heuristic.neighbour(at.blank(), step)
        {
            let score = score + self.heuristic.view(at).change(around, step, from);
            visit(
                Slide { step, count: 1 },
                with_goal_bonus(score, self.heuristic.misplaced_after(at, from)),
            );
        }
    }
}

#[inline(always)]
fn with_goal_bonus(score: i32, misplaced: u8) -> i32 {
    if misplaced == 0 { score - GOAL_BONUS } else { score }
}

impl<const B: usize> Puzzle for LearnedPuzzle<'_, B> {
    type State = LearnedState<B>;
    type Move = Slide;

    fn moves(&self, state: &LearnedState<B>, mut visit: impl FnMut(Slide, LearnedState<B>)) {
        self.score_moves(state, 0, |slide, _| visit(slide, self.play(state, slide)));
    }

    #[inline(always)]
    fn is_goal(&self, state: &LearnedState<B>) -> bool {
        state.misplaced() == 0
    }
}

impl<const B: usize> Scored for LearnedPuzzle<'_, B> {
    const REMEMBER: bool = false;

    fn score(&self, state: &LearnedState<B>) -> i32 {
        self.heuristic.score(state)
    }

    #[inline(always)]
    fn score_moves(&self, state: &LearnedState<B>, score: i32, mut visit: impl FnMut(Slide, i32)) {
        let heuristic = &self.heuristic;
        if self.metric == Metric::Stm {
            // Written out, so that each direction gets code of its own.
            let around = heuristic.view(state).by_cell(state.blank());
            self.score_step(state, score, Move::Down, &mut visit, around);
            self.score_step(state, score, Move::Left, &mut visit, around);
            self.score_step(state, score, Move::Right, &mut visit, around);
            return self.score_step(state, score, Move::Up, &mut visit, around);
        }
        for step in Move::ALL {
            if !Slide::may_follow(state.last_step(), step, Metric::Mtm) {
                continue;
            }
            let (mut at, mut score, mut count) = (state.clone(), score, 0);
            while let Some(from) = heuristic.neighbour(at.blank(), step) {
                let around = heuristic.view(&at).by_cell(at.blank());
                score += heuristic.view(&at).change(around, step, from);
                heuristic.step(&mut at, step, from);
                count += 1;
                visit(Slide { step, count }, with_goal_bonus(score, at.misplaced()));
            }
        }
    }

    #[inline(always)]
    fn play(&self, state: &LearnedState<B>, slide: Slide) -> LearnedState<B> {
        let mut next = state.clone();
        for _ in 0..slide.count {
            if let Some(from) = self.heuristic.neighbour(next.blank(), slide.step) {
                self.heuristic.step(&mut next, slide.step, from);
            }
        }
        next
    }
}
