//! A beam search for steps that lessen the potential. Unlike a sweep, it may turn back and move a
//! tile again, which gains more if there is time for a wide beam.

use tilegap_search::Stop;
use tilegap_search::beam::{InPlaceBeam, Reversible};

use super::potential::Potential;
use crate::tiles::suboptimal::effort::Effort;
use crate::tiles::suboptimal::field::{Field, Point, Rect, plus, shift};
use crate::tiles::suboptimal::slide::Slide;
use crate::tiles::{Metric, Move};

/// A tour ends after so many layers without a better state.
const PATIENCE: usize = 16;

/// The steps to the best state that a beam meets. It makes at most `depth` moves,
/// and ends sooner where they gain less than their `price`.
pub fn tour(
    field: &Field,
    potential: &Potential,
    metric: Metric,
    price: i32,
    [width, depth]: [usize; 2],
    effort: &mut Effort<'_>,
) -> Result<Vec<Move>, Stop> {
    let Field { open, blank, .. } = *field;
    let homes = open.points().map(|point| field.home(point)).collect();
    let mut beam = InPlaceBeam::new(Tour { potential, metric, price, open, homes, blank });
    while beam.depth() < depth.min(beam.path().len() + PATIENCE) {
        effort.advance_in_place(&mut beam, width)?;
    }
    Ok(Slide::steps(beam.path()).collect())
}

struct Tour<'a> {
    potential: &'a Potential,
    metric: Metric,
    price: i32,
    open: Rect,
    /// The home of the tile in each open cell but the blank's.
    homes: Vec<Point>,
    blank: Point,
}

impl Reversible for Tour<'_> {
    type Move = Slide;

    #[inline(always)]
    fn make(&mut self, slide: Slide) {
        for _ in 0..slide.count {
            let next = plus(self.blank, shift(slide.step));
            self.homes[self.open.index(self.blank)] = self.homes[self.open.index(next)];
            self.blank = next;
        }
    }

    #[inline(always)]
    fn unmake(&mut self, slide: Slide) {
        self.make(slide.undoing());
    }

    fn is_goal(&self) -> bool {
        false
    }

    /// A state's class is the blank's cell.
    #[inline(always)]
    fn score_moves(&mut self, last: Option<Slide>, mut visit: impl FnMut(Slide, i32, u32)) {
        for step in Move::ALL {
            if !Slide::may_follow(last.map(|last| last.step), step, self.metric) {
                continue;
            }
            let axis = usize::from(shift(step)[0] == 0);
            let (mut at, mut score) = (self.blank, self.price);
            for count in 1..=Slide::longest(self.metric) {
                at = plus(at, shift(step));
                if !self.open.contains(at) {
                    break;
                }
                let cell = self.open.index(at);
                score +=
                    self.potential.cost(axis, shift(step)[axis], at[axis], self.homes[cell][axis]);
                visit(Slide { step, count }, score, cell as u32);
            }
        }
    }
}
