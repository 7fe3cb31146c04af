//! The coarse pass's search space: the 16×16 cells around the blank, as a puzzle with no goal,
//! scored by how near home its tiles are.

use std::hash::{Hash, Hasher};

use tilegap_search::Puzzle;
use tilegap_search::beam::Scored;

use super::field::{Field, Point, Rect, plus, shift};
use super::slide::Slide;
use crate::tiles::{Metric, Move};

const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;

/// What draws the blank across the board, which one patch is too small to show.
#[derive(Clone, Copy)]
pub struct Steering {
    /// Where the blank should go.
    pub waypoint: Point,
    /// The beams that have run since the waypoint was chosen. Each strengthens its pull.
    pub waited: i32,
    /// The local [drift](super::eddies) of the tiles, in sixteenths of a cell.
    pub drift: Point,
}

/// What a tile adds to the score by going `from` one row or column `to` the next. The score is
/// eight times the sum of the squared distances from home, so that no tile is left far behind.
#[inline(always)]
fn score_change(home: i32, from: i32, to: i32) -> i32 {
    8 * (from - to) * (2 * home - from - to)
}

/// A patch of the board. Its points count from its own corner.
pub struct Patch {
    area: Rect,
    /// Each tile's home. A tile is named by the cell where it began.
    homes: [Point; CELLS],
    /// For each axis and coordinate, what the blank's being there adds to the score.
    potentials: [[i32; SIDE as usize]; 2],
    metric: Metric,
}

#[derive(Clone)]
pub struct PatchState {
    /// The tile in each cell.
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
        let mut patch = Self { area, homes, potentials: Default::default(), metric };
        let steering = Steering { waypoint: inside(steering.waypoint), ..steering };
        patch.potentials = [0, 1].map(|axis| patch.potentials(axis, steering));
        let tiles = std::array::from_fn(|cell| cell as u8);
        (patch, PatchState { tiles, hash: 0, blank: inside(field.blank), last: None })
    }

    /// The blank's potential along `axis`, the sum of three slopes:
    ///
    /// - One cancels the tiles' common direction. Without it the blank would gain by going the
    ///   other way, and end in a corner.
    /// - One leads gently down to the waypoint.
    /// - One rewards going against the drift, twice as much as moving its tiles would.
    fn potentials(
        &self,
        axis: usize,
        Steering { waypoint, waited, drift }: Steering,
    ) -> [i32; SIDE as usize] {
        let (lines, across) = (self.area.high[axis], self.area.high[1 - axis]);
        let point = |line, at| if axis == 0 { [line, at] } else { [at, line] };
        let mut potentials = [0; SIDE as usize];
        for line in 1..lines {
            let (mut flow, mut force) = (0, 0);
            for at in 0..across {
                let [forth, back] = [(line - 1, line), (line, line - 1)].map(|(from, to)| {
                    score_change(self.homes[cell(point(from, at))][axis], from, to)
                });
                (flow, force) = (flow + forth - back, force + forth.abs() + back.abs());
            }
            let pull = force / 12 * waited.min(40);
            let rise = flow + if line > waypoint[axis] { pull } else { -pull };
            potentials[line as usize] =
                potentials[line as usize - 1] + rise / (2 * across) + 2 * drift[axis];
        }
        potentials
    }
}

impl Puzzle for Patch {
    type State = PatchState;
    type Move = Slide;

    fn moves(&self, state: &PatchState, mut visit: impl FnMut(Slide, PatchState)) {
        self.score_moves(state, 0, |slide, _| visit(slide, self.play(state, slide)));
    }

    fn is_goal(&self, _: &PatchState) -> bool {
        false
    }
}

impl Scored for Patch {
    const REMEMBER: bool = false;

    /// Scores are relative to the start, the only state that the beam asks about.
    fn score(&self, _: &PatchState) -> i32 {
        0
    }

    #[inline(always)]
    fn score_moves(&self, state: &PatchState, score: i32, mut visit: impl FnMut(Slide, i32)) {
        for step in Move::ALL {
            if !Slide::may_follow(state.last, step, self.metric) {
                continue;
            }
            let axis = usize::from(shift(step)[0] == 0);
            let potential = |point: Point| self.potentials[axis][point[axis] as usize];
            let (mut to, mut score) = (state.blank, score);
            for count in 1..=Slide::longest(self.metric) {
                let from = plus(to, shift(step));
                if !self.area.contains(from) {
                    break;
                }
                let home = self.homes[usize::from(state.tiles[cell(from)])];
                score += score_change(home[axis], from[axis], to[axis]) + potential(from)
                    - potential(to);
                visit(Slide { step, count }, score);
                to = from;
            }
        }
    }

    #[inline(always)]
    fn play(&self, state: &PatchState, slide: Slide) -> PatchState {
        let mut next = PatchState { last: Some(slide.step), ..*state };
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
