//! Boards of over 16 cells, where a uniform one is too hard to solve: a random walk from the goal.

use arrayvec::ArrayVec;
use tilegap_search::{Control, Stop};

use super::target::{Target, destinations};
use crate::random::Random;
use crate::tiles::puzzle::board::Cells;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Board, Metric, Move};

/// Walks as many moves as are missing, measures the true distance, and repeats. A move adds at most
/// one, so the walk never goes too far.
pub(super) fn draw(
    target: &Target<'_>,
    random: &mut Random,
    control: &Control,
) -> Result<Board, Stop> {
    let Target { goal, metric, .. } = target;
    let mut walk = RandomWalk { task: Task::new(goal, goal), trail: Vec::new() };
    let (mut board, mut distance) = (goal.clone(), 0);
    while distance < target.distance {
        let missing = (target.distance - distance) as usize;
        match metric {
            Metric::Stm => walk.step_outward(missing, random, control)?,
            Metric::Mtm => {
                (0..missing).try_for_each(|_| control.check().map(|()| walk.slide(random)))?
            }
        }
        let tiles = walk.task.homes.iter().map(|&home| goal.tiles()[usize::from(home)]);
        board = Board::from_permutation(goal.size(), tiles.collect::<Cells>());
        // The Manhattan distance is a lower bound and the walk an upper one, so if they meet no
        // search is needed.
        distance = if *metric == Metric::Stm && walk.task.manhattan() == target.distance {
            target.distance
        } else {
            metric.length(&target.solve(&board, control)?)
        };
    }
    Ok(board)
}

struct RandomWalk {
    task: Task,
    /// The cells that the blank has left.
    trail: Vec<usize>,
}

impl RandomWalk {
    /// Takes `count` steps that move a tile away from its home, and backtracks where there is none.
    /// After too many backtracks, it takes any step there instead.
    fn step_outward(
        &mut self,
        count: usize,
        random: &mut Random,
        control: &Control,
    ) -> Result<(), Stop> {
        let first = self.trail.len();
        let mut backtracks = 1000 * count as u64;
        while self.trail.len() < first + count {
            let Task { size, homes, blank } = &self.task;
            let onward = Move::ALL.into_iter().filter_map(|step| size.neighbour(*blank, step));
            let onward: ArrayVec<_, 4> =
                onward.filter(|cell| self.trail.last() != Some(cell)).collect();
            let is_outward = |&cell: &usize| {
                let home = usize::from(homes[cell]);
                size.distance(*blank, home) > size.distance(cell, home)
            };
            let outward: ArrayVec<_, 4> = onward.iter().copied().filter(is_outward).collect();
            if !outward.is_empty() {
                self.step_to(outward[random.below(outward.len())]);
            } else if backtracks == 0 || self.trail.len() == first {
                self.step_to(onward[random.below(onward.len())]);
            } else {
                control.check()?;
                backtracks -= 1;
                // Half of the backtracks are one step, a quarter are two, an eighth are four …
                let steps = 1 << (random.below(1 << 12) | 1 << 12).trailing_zeros();
                self.backtrack(steps.min(self.trail.len() - first));
            }
        }
        Ok(())
    }

    /// Slides a random number of tiles, at right angles to the last slide.
    fn slide(&mut self, random: &mut Random) {
        let Task { size, blank, .. } = self.task;
        let went_sideways = self.trail.last().map(|last| last.abs_diff(blank) == 1);
        let across = |step: &Move| went_sideways != Some(matches!(step, Move::Left | Move::Right));
        let cells = |step| destinations(size, blank, step, Metric::Mtm);
        let steps = Move::ALL.into_iter().filter(across);
        let slides: Vec<_> =
            steps.flat_map(|step| (1..).zip(cells(step)).map(move |(n, _)| (step, n))).collect();
        let (step, count) = slides[random.below(slides.len())];
        // Slides are never taken back.
        self.trail.clear();
        cells(step).take(count).for_each(|cell| self.step_to(cell));
    }

    fn step_to(&mut self, cell: usize) {
        self.trail.push(self.task.blank);
        self.task.homes.swap(self.task.blank, cell);
        self.task.blank = cell;
    }

    fn backtrack(&mut self, steps: usize) {
        for cell in self.trail.drain(self.trail.len() - steps..).rev() {
            self.task.homes.swap(self.task.blank, cell);
            self.task.blank = cell;
        }
    }
}
