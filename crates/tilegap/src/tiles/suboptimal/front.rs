//! A *front*: the side of a field's open part that is being solved, seen as if it were the top, so
//! that one routine serves all four sides.

use super::field::{Field, Point, Rect, plus, shift, step_along};
use crate::tiles::Move::{self, Down, Left, Right, Up};

/// The lines that the window beam solves at a time.
pub const BAND: i32 = 3;
/// The cells around a tile, clockwise from the top left, and the step from each to the next.
const RING: [Point; 8] = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];
const CLOCKWISE: [Move; 8] = [Right, Right, Down, Down, Left, Left, Up, Up];
/// The place in [`RING`] of each cell of a 3×3 square, in reading order.
const RING_PLACES: [usize; 9] = [0, 1, 2, 7, 0, 3, 6, 5, 4];

/// A view of a field. Its points and moves are in *turned* coordinates: from the end of the side
/// that is nearer the blank, x runs along the side and y inward.
pub struct Front<'a> {
    field: &'a mut Field,
    origin: Point,
    /// The field's directions along the side and inward.
    axes: [Point; 2],
    /// The field's step for each turned one.
    steps: [Move; 4],
    /// The open part.
    pub area: Rect,
    /// How many lines can be solved from this side and leave the blank's home and two lines.
    pub lines: i32,
    /// The solved cells at the origin, which the blank keeps out of.
    pub done: Rect,
}

impl<'a> Front<'a> {
    /// The front on a shorter side. There is none once only 2×2 is open.
    pub fn new(field: &'a mut Field) -> Option<Self> {
        let deep = field.open.longer_axis();
        Self::facing(field, deep)
    }

    /// The front that advances along the axis `deep`, toward the blank's home.
    pub fn facing(field: &'a mut Field, deep: usize) -> Option<Self> {
        let (open, sides) = (field.open, field.open.sides());
        let rooms = |axis: usize, point: Point| {
            [point[axis] - open.low[axis], open.high[axis] - 1 - point[axis]]
        };
        let [before, after] = rooms(deep, field.blank_home);
        let [behind, ahead] = rooms(1 - deep, field.blank);
        let mut origin = open.low;
        let mut enter = |axis: usize, from_high: bool| {
            origin[axis] += i32::from(from_high) * (sides[axis] - 1);
            step_along(axis, !from_high)
        };
        // Taking all four sides in turn would lead the blank round and round the board, and drag the
        // tiles along.
        let from_high = before < BAND && before < after;
        let (inward, along) = (enter(deep, from_high), enter(1 - deep, ahead < behind));
        let lines = if from_high { after } else { before }.min(sides[deep] - 2);
        let (area, done) = (Rect::sized([sides[1 - deep], sides[deep]]), Rect::sized([0, 0]));
        let (axes, steps) =
            ([shift(along), shift(inward)], [inward, along.opposite(), along, inward.opposite()]);
        (lines > 0).then_some(Self { field, origin, axes, steps, area, lines, done })
    }

    /// The whole field, not turned, to move tiles about in.
    pub fn upright(field: &'a mut Field) -> Self {
        let (area, done, axes) = (field.whole, Rect::sized([0, 0]), [[1, 0], [0, 1]]);
        Self { field, origin: [0, 0], axes, steps: Move::ALL, area, lines: 0, done }
    }

    /// Takes the top line, which is solved, out of the open part.
    pub fn close_line(&mut self) {
        let (open, inward) = (&mut self.field.open, self.axes[1]);
        let edge = if inward[0] + inward[1] > 0 { &mut open.low } else { &mut open.high };
        *edge = plus(*edge, inward);
        self.origin = plus(self.origin, inward);
        self.area.high[1] -= 1;
        self.done = Rect::sized([0, 0]);
    }

    #[inline(always)]
    pub fn blank(&self) -> Point {
        self.turned(self.field.blank)
    }

    /// The home of the tile at `point`.
    pub fn home(&self, point: Point) -> Point {
        self.turned(self.field.home(self.unturned(point)))
    }

    /// Where the tile with this `home` lies.
    pub fn place(&self, home: Point) -> Point {
        self.turned(self.field.place(self.unturned(home)))
    }

    pub fn steps_made(&self) -> usize {
        self.field.steps.len()
    }

    #[inline]
    pub fn step(&mut self, step: Move) {
        self.field.step(self.steps[step as usize]);
    }

    /// Takes the blank straight toward `target`, which is free, until it is `within` these cells.
    pub fn bring_blank(&mut self, target: Point, within: Rect) {
        let mut blank = self.blank();
        while !within.contains(blank) {
            // The solved cells fill a corner, so they never block both of the ways that lead
            // nearer.
            let ways = self.ways(blank, target);
            let step = ways.into_iter().flatten().next().expect("a free cell is nearer");
            self.step(step);
            blank = plus(blank, shift(step));
        }
    }

    /// Brings the tile at `tile` toward `target` until it is `within` these cells, or the blank
    /// cannot get around it.
    pub fn bring_tile(&mut self, mut tile: Point, target: Point, within: Rect) {
        if within.contains(tile) {
            return;
        }
        self.bring_blank(tile, Rect::around(tile));
        while !within.contains(tile) {
            let mut best = None;
            for way in self.ways(tile, target) {
                if let Some(way) = way
                    && let Some(arc) = self.steps_around(tile, shift(way))
                    && best.is_none_or(|(least, _): (i32, _)| arc.abs() < least.abs())
                {
                    best = Some((arc, way));
                }
            }
            let Some((arc, way)) = best else { return };
            self.go_around(tile, arc);
            self.step(way.opposite());
            tile = plus(tile, shift(way));
        }
    }

    /// The fewest steps around `tile` that take the blank, which touches it, to its side at
    /// `offset`. Clockwise is positive.
    #[inline(always)]
    pub fn steps_around(&self, tile: Point, offset: Point) -> Option<i32> {
        let (from, to) = (self.ring_place(tile), ring_place(offset));
        let clockwise = (to + 8 - from) % 8;
        let (first, last) = (plus(tile, [-1, -1]), plus(tile, [1, 1]));
        if self.is_free(first) && self.is_free(last) {
            return Some(clockwise as i32 - if clockwise <= 4 { 0 } else { 8 });
        }
        let is_free = |place: usize| self.is_free(plus(tile, RING[place % 8]));
        let ahead = || (1..=clockwise).all(|n| is_free(from + n)).then_some(clockwise as i32);
        let back = || (clockwise..8).all(|n| is_free(from + n)).then_some(clockwise as i32 - 8);
        if clockwise <= 4 { ahead().or_else(back) } else { back().or_else(ahead) }
    }

    #[inline(always)]
    pub fn go_around(&mut self, tile: Point, arc: i32) {
        let from = self.ring_place(tile);
        for n in 0..arc.unsigned_abs() as usize {
            self.step(match arc > 0 {
                true => CLOCKWISE[(from + n) % 8],
                false => CLOCKWISE[(from + 7 - n) % 8].opposite(),
            });
        }
    }

    /// The steps from `from` to a free cell nearer `target`, along the longer axis first.
    #[inline(always)]
    fn ways(&self, from: Point, target: Point) -> [Option<Move>; 2] {
        let [x, y] = [target[0] - from[0], target[1] - from[1]];
        let way = |step, is_nearer: bool| {
            (is_nearer && self.is_free(plus(from, shift(step)))).then_some(step)
        };
        let across = way(if x < 0 { Left } else { Right }, x != 0);
        let down = way(if y < 0 { Up } else { Down }, y != 0);
        if x.abs() >= y.abs() { [across, down] } else { [down, across] }
    }

    #[inline(always)]
    fn is_free(&self, point: Point) -> bool {
        self.area.contains(point) & !self.done.contains(point)
    }

    #[inline(always)]
    fn ring_place(&self, tile: Point) -> usize {
        ring_place(plus(self.blank(), [-tile[0], -tile[1]]))
    }

    #[inline(always)]
    fn turned(&self, point: Point) -> Point {
        let [x, y] = [point[0] - self.origin[0], point[1] - self.origin[1]];
        let [along, inward] = self.axes;
        [x * along[0] + y * along[1], x * inward[0] + y * inward[1]]
    }

    #[inline(always)]
    fn unturned(&self, [x, y]: Point) -> Point {
        let [along, inward] = self.axes;
        plus(self.origin, [x * along[0] + y * inward[0], x * along[1] + y * inward[1]])
    }
}

#[inline(always)]
fn ring_place([x, y]: Point) -> usize {
    RING_PLACES[(3 * y + x + 4) as usize]
}
