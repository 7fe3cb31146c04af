//! The move of the beam searches, in either metric.

use crate::tiles::{Metric, Move};

/// Steps of the blank in one direction.
#[derive(Clone, Copy, PartialEq)]
pub struct Slide {
    pub step: Move,
    pub count: u8,
}

impl Slide {
    /// The most steps that count as one move.
    #[inline(always)]
    pub fn longest(metric: Metric) -> u8 {
        if metric == Metric::Stm { 1 } else { u8::MAX }
    }

    /// No shortest solution undoes a step, or makes two slides in a row along one line.
    #[inline(always)]
    pub fn may_follow(last: Option<Move>, step: Move, metric: Metric) -> bool {
        last != Some(step.opposite()) && (metric == Metric::Stm || last != Some(step))
    }

    #[inline(always)]
    pub fn undoing(self) -> Self {
        Self { step: self.step.opposite(), ..self }
    }

    pub fn steps(slides: &[Self]) -> impl Iterator<Item = Move> {
        slides.iter().flat_map(|slide| std::iter::repeat_n(slide.step, slide.count.into()))
    }
}
