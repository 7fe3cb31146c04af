//! A board that is being solved, and the steps made so far.

use crate::tiles::puzzle::task::Task;
use crate::tiles::{Move, Size};

/// A column and a row.
pub type Point = [i32; 2];

/// How far the open part reaches beyond the misplaced tiles, to give them room.
pub const MARGIN: i32 = 2;

#[inline(always)]
pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub fn distance(a: Point, b: Point) -> i32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}

/// Where a step takes the blank.
#[inline(always)]
pub fn shift(step: Move) -> Point {
    [[0, 1], [-1, 0], [1, 0], [0, -1]][step as usize]
}

/// The steps from one point to another: along the row, then the column.
pub fn walk(from: Point, to: Point) -> Vec<Move> {
    let along = |axis: usize| {
        let way = to[axis] - from[axis];
        std::iter::repeat_n(step_along(axis, way > 0), way.unsigned_abs() as usize)
    };
    along(0).chain(along(1)).collect()
}

pub fn step_along(axis: usize, is_forward: bool) -> Move {
    [[Move::Left, Move::Right], [Move::Up, Move::Down]][axis][usize::from(is_forward)]
}

/// The cells from `low` up to, but without, `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    pub fn sized(sides: Point) -> Self {
        Self { low: [0, 0], high: sides }
    }

    #[inline]
    pub fn of(size: Size) -> Self {
        Self::sized([size.width() as i32, size.height() as i32])
    }

    /// The rectangle of one cell.
    pub fn at(point: Point) -> Self {
        Self { low: point, high: plus(point, [1, 1]) }
    }

    /// The 3×3 cells whose middle is `point`.
    pub fn around(point: Point) -> Self {
        Self { low: plus(point, [-1, -1]), high: plus(point, [2, 2]) }
    }

    #[inline]
    pub fn sides(self) -> Point {
        [self.high[0] - self.low[0], self.high[1] - self.low[1]]
    }

    pub fn longer_axis(self) -> usize {
        usize::from(self.sides()[1] >= self.sides()[0])
    }

    pub fn size(self) -> Size {
        let [width, height] = self.sides();
        Size::new(width as usize, height as usize).expect("a part of a board is a board")
    }

    #[inline]
    pub fn contains(self, [x, y]: Point) -> bool {
        (self.low[0] <= x) & (x < self.high[0]) & (self.low[1] <= y) & (y < self.high[1])
    }

    /// Its points in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let row = move |y| (self.low[0]..self.high[0]).map(move |x| [x, y]);
        (self.low[1]..self.high[1]).flat_map(row)
    }

    /// The place of `point` among its [`points`](Self::points).
    #[inline]
    pub fn index(self, [x, y]: Point) -> usize {
        ((y - self.low[1]) * self.sides()[0] + x - self.low[0]) as usize
    }

    /// The point with this [`index`](Self::index).
    pub fn point(self, index: usize) -> Point {
        let width = self.sides()[0];
        plus(self.low, [index as i32 % width, index as i32 / width])
    }

    /// The least rectangle that holds this one and `point`.
    pub fn including(self, point: Point) -> Self {
        let low = [0, 1].map(|axis| self.low[axis].min(point[axis]));
        Self { low, high: [0, 1].map(|axis| self.high[axis].max(point[axis] + 1)) }
    }

    /// A rectangle within this one, with these `sides` as far as they fit, that begins as near
    /// `low` as it can.
    pub fn part(self, low: Point, sides: Point) -> Self {
        let sides = [0, 1].map(|axis| sides[axis].min(self.sides()[axis]));
        let low = [0, 1].map(|axis| low[axis].clamp(self.low[axis], self.high[axis] - sides[axis]));
        Self { low, high: plus(low, sides) }
    }
}

#[inline(always)]
fn narrow([x, y]: Point) -> [u16; 2] {
    [x as u16, y as u16]
}

#[inline(always)]
fn wide([x, y]: [u16; 2]) -> Point {
    [x.into(), y.into()]
}

/// A board under way, in coordinates.
#[derive(Clone)]
pub struct Field {
    pub whole: Rect,
    /// The part that is left to solve. It holds the blank and its home, and is at least 2×2.
    pub open: Rect,
    /// For each cell, the home of what lies there. Short numbers keep a large board in the cache.
    homes: Vec<[u16; 2]>,
    /// For each home, where its tile lies.
    places: Vec<[u16; 2]>,
    pub blank: Point,
    pub blank_home: Point,
    pub steps: Vec<Move>,
    /// The steps that must follow once it is solved, if the blank's home has been moved.
    pub tail: Vec<Move>,
}

impl Field {
    pub fn new(task: &Task) -> Self {
        let whole = Rect::of(task.size);
        let points: Vec<_> = whole.points().map(narrow).collect();
        let mut places = points.clone();
        for (&home, &point) in task.homes.iter().zip(&points) {
            places[usize::from(home)] = point;
        }
        Self {
            whole,
            open: whole,
            homes: task.homes.iter().map(|&home| points[usize::from(home)]).collect(),
            places,
            blank: whole.point(task.blank),
            blank_home: whole.point(task.blank_home()),
            steps: Vec::new(),
            tail: Vec::new(),
        }
    }

    /// The home of the tile at `point`.
    #[inline]
    pub fn home(&self, point: Point) -> Point {
        if point == self.blank {
            self.blank_home
        } else {
            wide(self.homes[self.whole.index(point)])
        }
    }

    /// The columns and the rows of the homes of `count` tiles, from `start` onward along `axis`. The
    /// blank's may be anything.
    #[inline(always)]
    pub fn homes_from<const N: usize>(
        &self,
        start: Point,
        axis: usize,
        count: usize,
    ) -> [[i32; N]; 2] {
        let stride = if axis == 0 { 1 } else { self.whole.high[0] as usize };
        let (first, mut homes) = (self.whole.index(start), [[0; N]; 2]);
        for place in 0..count.min(N) {
            [homes[0][place], homes[1][place]] = wide(self.homes[first + place * stride]);
        }
        homes
    }

    /// Where the tile with this `home` lies.
    #[inline]
    pub fn place(&self, home: Point) -> Point {
        wide(self.places[self.whole.index(home)])
    }

    /// Makes a legal step. One that undoes the last cancels it in `steps`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn step(&mut self, step: Move) {
        let next = plus(self.blank, shift(step));
        let home = self.homes[self.whole.index(next)];
        self.homes[self.whole.index(self.blank)] = home;
        self.places[self.whole.index(wide(home))] = narrow(self.blank);
        self.blank = next;
        if self.steps.pop_if(|last| *last == step.opposite()).is_none() {
            self.steps.push(step);
        }
    }

    pub fn play(&mut self, steps: &[Move]) {
        steps.iter().for_each(|&step| self.step(step));
    }

    /// Takes the blank straight to `target`.
    pub fn walk(&mut self, target: Point) {
        self.play(&walk(self.blank, target));
    }

    /// Changes the goal to the one that it becomes when its blank walks to `target`.
    pub fn move_blank_home(&mut self, target: Point) {
        let steps = walk(self.blank_home, target);
        for &step in &steps {
            let next = plus(self.blank_home, shift(step));
            let place = self.place(next);
            self.homes[self.whole.index(place)] = narrow(self.blank_home);
            self.places[self.whole.index(self.blank_home)] = narrow(place);
            self.blank_home = next;
        }
        self.tail.splice(..0, Move::undoing(&steps));
    }

    /// The open cells that do not hold what they should.
    pub fn misplaced(&self) -> impl Iterator<Item = Point> {
        self.open.points().filter(|&point| self.home(point) != point)
    }

    /// Shrinks the open part to the misplaced tiles and a `margin` around them.
    pub fn shrink_open(&mut self, margin: i32) {
        let needed = self.misplaced().fold(Rect::at(self.blank), Rect::including);
        let low = plus(needed.low, [-margin; 2]);
        let sides = plus(needed.sides(), [2 * margin; 2]).map(|side| side.max(2));
        self.open = self.open.part(low, sides);
    }

    /// This position with another goal: a cell for the `blank`, and a `target` for each tile, which is
    /// named by its home.
    pub fn task_toward(&self, blank: Point, target: impl Fn(Point) -> Point) -> Task {
        let whole = self.whole;
        let target = |point| if point == self.blank { blank } else { target(self.home(point)) };
        let homes = whole.points().map(|point| whole.index(target(point)) as u16).collect();
        Task { size: whole.size(), homes, blank: whole.index(self.blank) }
    }

    /// The open part as a puzzle of its own.
    pub fn task(&self) -> Task {
        let open = self.open;
        let homes = open.points().map(|point| open.index(self.home(point)) as u16).collect();
        Task { size: open.size(), homes, blank: open.index(self.blank) }
    }
}
