//! A solution that stays one as its board is played on.

use crate::tiles::{Board, Metric, Move};

/// A position and some way from there to the goal.
pub struct Route {
    pub board: Board,
    blank: usize,
    metric: Metric,
    /// The solution, with its first step last.
    stack: Vec<Move>,
    /// Its length in the metric.
    pub length: u32,
}

impl Route {
    pub fn new(board: &Board, steps: &[Move], metric: Metric) -> Self {
        let (stack, length) = (steps.iter().rev().copied().collect(), metric.length(steps));
        Self { board: board.clone(), blank: board.blank(), metric, stack, length }
    }

    pub fn steps(&self) -> Vec<Move> {
        self.stack.iter().rev().copied().collect()
    }

    /// Plays one legal move. If the solution does not begin with it, it now begins by undoing it.
    pub fn play(&mut self, slide: &[Move]) {
        slide.iter().for_each(|&step| self.step(step));
    }

    /// Takes back the move that led here.
    pub fn undo(&mut self, slide: &[Move]) {
        slide.iter().for_each(|&step| self.step(step.opposite()));
    }

    fn step(&mut self, step: Move) {
        self.board.step(&mut self.blank, step).expect("the move is legal");
        if self.stack.pop_if(|first| *first == step).is_some() {
            self.length -= self.price(step);
        } else {
            self.length += self.price(step.opposite());
            self.stack.push(step.opposite());
        }
    }

    /// What `step` adds to the length when it is put before the solution.
    fn price(&self, step: Move) -> u32 {
        u32::from(self.metric == Metric::Stm || self.stack.last() != Some(&step))
    }
}
