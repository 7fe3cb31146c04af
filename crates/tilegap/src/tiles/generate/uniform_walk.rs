//! Uniform boards at a distance that has too many to list, by rejection sampling.
//!
//! A walk from the goal is drawn uniformly from all that never turn back, and is kept only if it is
//! the solver's own solution of the board where it ends, in reverse. Up to 16 cells the solver gives
//! the first shortest solution in a fixed order. So each board at the distance has exactly one walk
//! that is kept, and all those boards are equally likely.

use tilegap_search::{Control, Stop};

use super::layer::PACKED_CELLS;
use super::target::{Target, destinations};
use crate::random::Random;
use crate::tiles::{Board, Metric, Move};

/// With more walks than this, so few are kept that solving a uniform board costs less.
const MAX_WALKS: u64 = 1 << 36;

/// The blank's cell, and the way that it last went.
type Place = (usize, Option<Move>);

pub(super) struct UniformWalk {
    /// The moves from each place, by [`index`]: the step, how many of it, and the next place's index.
    moves: Vec<Vec<(Move, usize, usize)>>,
    /// For each number of moves, the walks of that length from each place.
    walks: Vec<Vec<u64>>,
}

fn index((cell, last): Place) -> usize {
    5 * cell + last.map_or(4, |step| step as usize)
}

impl UniformWalk {
    /// `None` if the distance is too far for this method.
    pub fn new(target: &Target<'_>) -> Option<Self> {
        let Target { goal, metric, distance, .. } = target;
        let size = Some(goal.size()).filter(|size| size.cells() <= PACKED_CELLS)?;
        let moves_from = |(cell, last): Place| {
            // Two slides along one axis are never shortest, since one would do.
            let is_new = |&step: &Move| {
                last != Some(step.opposite()) && (*metric == Metric::Stm || last != Some(step))
            };
            let slides = |step| {
                let ends = destinations(size, cell, step, *metric).zip(1..);
                ends.map(move |(end, count)| (step, count, index((end, Some(step)))))
            };
            Move::ALL.into_iter().filter(is_new).flat_map(slides).collect::<Vec<_>>()
        };
        let places = (0..5 * size.cells()).map(|at| (at / 5, Move::ALL.get(at % 5).copied()));
        let moves: Vec<_> = places.map(moves_from).collect();
        let mut walks = vec![vec![1; moves.len()]];
        for length in 0..*distance as usize {
            let onward =
                |moves: &Vec<_>| moves.iter().map(|&(_, _, next)| walks[length][next]).sum();
            let longer: Vec<u64> = moves.iter().map(onward).collect();
            if walks.push_mut(longer)[index((goal.blank(), None))] > MAX_WALKS {
                return None;
            }
        }
        Some(Self { moves, walks })
    }

    pub fn draw(
        &self,
        target: &Target<'_>,
        random: &mut Random,
        control: &Control,
    ) -> Result<Board, Stop> {
        let (start, length) = (index((target.goal.blank(), None)), target.distance as usize);
        loop {
            let steps = self.walk(start, random.below_u64(self.walks[length][start]));
            let mut board = target.goal.clone();
            board.play(&steps);
            if target.solve(&board, control)? == Move::undoing(&steps) {
                return Ok(board);
            }
        }
    }

    /// The steps of walk number `rank` from `place`.
    fn walk(&self, mut place: usize, mut rank: u64) -> Vec<Move> {
        let mut steps = Vec::new();
        for onward in self.walks.iter().rev().skip(1) {
            for &(step, count, next) in &self.moves[place] {
                if rank < onward[next] {
                    steps.extend(std::iter::repeat_n(step, count));
                    place = next;
                    break;
                }
                rank -= onward[next];
            }
        }
        steps
    }
}
