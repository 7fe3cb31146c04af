//! The cells around the blank on a large board, as a puzzle with no goal: to bring tiles nearer home.

use std::hash::{Hash, Hasher};

use tilegap_search::Puzzle;
use tilegap_search::beam::Scored;

use super::field::{Field, Point, Rect, plus, shift};
use super::slide::Slide;
use crate::tiles::{Metric, Move};

const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;

/// How the blank is steered.
#[derive(Clone, Copy)]
pub struct Steering {
    /// Where it is drawn to.
    pub lure: Point,
    /// The beams that have not taken it there. Each makes the pull harder.
    pub waited: i32,
    /// The eddy that it should go against, in sixteenths of a cell.
    pub drift: Point,
}

/// What a tile adds to the score by going `from` one line `to` the next. The score is the sum of
/// the squared distances from home, so that no tile is left far behind.
#[inline(always)]
fn strain(home: i32, from: i32, to: i32) -> i32 {
    8 * (from - to) * (2 * home - from - to)
}

/// Its points count from its own corner.
pub struct Patch {
    area: Rect,
    /// By the cell where a tile began, its home.
    homes: [Point; CELLS],
    /// By axis and line, a score for the blank's being there.
    heights: [[i32; SIDE as usize]; 2],
    metric: Metric,
}

#[derive(Clone)]
pub struct PatchState {
    /// By cell, where its tile began.
    tiles: [u8; CELLS],
    hash: u64,
    blank: Point,
    last: Option<Move>,
}

impl PartialEq for PatchState {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Eq for PatchState {}

impl Hash for PatchState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

#[inline(always)]
fn cell([x, y]: Point) -> usize {
    (y * SIDE + x) as usize % CELLS
}

impl Patch {
    pub fn new(field: &Field, steering: Steering, metric: Metric) -> (Self, PatchState) {
        let part = field.open.part(plus(field.blank, [-SIDE / 2; 2]), [SIDE; 2]);
        let inside = |point| plus(point, part.low.map(|low| -low));
        let mut homes = [[0; 2]; CELLS];
        part.points().for_each(|point| homes[cell(inside(point))] = inside(field.home(point)));
        let area = Rect::sized(part.sides());
        let mut patch = Self { area, homes, heights: Default::default(), metric };
        let steering = Steering { lure: inside(steering.lure), ..steering };
        patch.heights = [0, 1].map(|axis| patch.heights(axis, steering));
        let tiles = std::array::from_fn(|cell| cell as u8);
        (patch, PatchState { tiles, hash: 0, blank: inside(field.blank), last: None })
    }

    /// Where most tiles want to go one way, the blank would gain by going the other, and end in a
    /// corner. Heights cancel that, slope gently down to the lure, and reward going against the
    /// eddy twice as much as its tiles' strain would.
    fn heights(
        &self,
        axis: usize,
        Steering { lure, waited, drift }: Steering,
    ) -> [i32; SIDE as usize] {
        let (lines, across) = (self.area.high[axis], self.area.high[1 - axis]);
        let point = |line, at| if axis == 0 { [line, at] } else { [at, line] };
        let mut heights = [0; SIDE as usize];
        for line in 1..lines {
            let (mut flow, mut force) = (0, 0);
            for at in 0..across {
                let [forth, back] = [(line - 1, line), (line, line - 1)]
                    .map(|(from, to)| strain(self.homes[cell(point(from, at))][axis], from, to));
                (flow, force) = (flow + forth - back, force + forth.abs() + back.abs());
            }
            let pull = force / 12 * waited.min(40);
            let rise = flow + if line > lure[axis] { pull } else { -pull };
            heights[line as usize] =
                heights[line as usize - 1] + rise / (2 * across) + 2 * drift[axis];
        }
        heights
    }
}

impl Puzzle for Patch {
    type State = PatchState;
    type Move = Slide;

    fn moves(&self, position: &PatchState, mut visit: impl FnMut(Slide, PatchState)) {
        self.score_moves(position, 0, |slide, _| visit(slide, self.play(position, slide)));
    }

    fn is_goal(&self, _: &PatchState) -> bool {
        false
    }
}

impl Scored for Patch {
    const REMEMBER: bool = false;

    /// Scores count from the start, the only position that the beam asks about.
    fn score(&self, _: &PatchState) -> i32 {
        0
    }

    #[inline(always)]
    fn score_moves(&self, position: &PatchState, score: i32, mut visit: impl FnMut(Slide, i32)) {
        for step in Move::ALL {
            if !Slide::may_follow(position.last, step, self.metric) {
                continue;
            }
            let axis = usize::from(shift(step)[0] == 0);
            let height = |point: Point| self.heights[axis][point[axis] as usize];
            let (mut to, mut score) = (position.blank, score);
            for count in 1..=Slide::longest(self.metric) {
                let from = plus(to, shift(step));
                if !self.area.contains(from) {
                    break;
                }
                let home = self.homes[usize::from(position.tiles[cell(from)])];
                score += strain(home[axis], from[axis], to[axis]) + height(from) - height(to);
                visit(Slide { step, count }, score);
                to = from;
            }
        }
    }

    #[inline(always)]
    fn play(&self, position: &PatchState, slide: Slide) -> PatchState {
        let mut next = PatchState { last: Some(slide.step), ..*position };
        for _ in 0..slide.count {
            let from = plus(next.blank, shift(slide.step));
            let (from_cell, to_cell) = (cell(from), cell(next.blank));
            let tile = u64::from(next.tiles[from_cell]);
            let mark = |cell: usize| ((tile << 8 | cell as u64) + 0x9e37_79b9).wrapping_pow(5) >> 8;
            next.hash ^= mark(from_cell) ^ mark(to_cell);
            next.tiles.swap(from_cell, to_cell);
            next.blank = from;
        }
        next
    }
}
