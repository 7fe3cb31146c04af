//! A board that is being solved, and the steps made so far.

use crate::tiles::puzzle::task::Task;
use crate::tiles::{Move, Size};

/// A column and a row.
pub type Point = [i32; 2];

pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn distance(a: Point, b: Point) -> i32 {
    (a[0] - b[0]).abs() + (a[1] - b[1]).abs()
}

/// Where a step takes the blank.
#[inline(always)]
pub fn shift(step: Move) -> Point {
    [[0, 1], [-1, 0], [1, 0], [0, -1]][step as usize]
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

    pub fn sides(self) -> Point {
        [self.high[0] - self.low[0], self.high[1] - self.low[1]]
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

/// A board under way, in coordinates.
#[derive(Clone)]
pub struct Field {
    pub whole: Rect,
    /// The part that is left to solve. It holds the blank and its home, and is at least 2×2.
    pub open: Rect,
    /// For each cell, the home of what lies there.
    homes: Vec<Point>,
    /// For each home, where its tile lies.
    places: Vec<Point>,
    pub blank: Point,
    pub blank_home: Point,
    pub steps: Vec<Move>,
}

impl Field {
    pub fn new(task: &Task) -> Self {
        let whole = Rect::sized([task.size.width() as i32, task.size.height() as i32]);
        let points: Vec<Point> = whole.points().collect();
        let mut places = points.clone();
        for (&home, &point) in task.homes.iter().zip(&points) {
            places[usize::from(home)] = point;
        }
        Self {
            whole,
            open: whole,
            homes: task.homes.iter().map(|&home| points[usize::from(home)]).collect(),
            places,
            blank: points[task.blank],
            blank_home: points[task.blank_home()],
            steps: Vec::new(),
        }
    }

    /// The home of the tile at `point`.
    #[inline]
    pub fn home(&self, point: Point) -> Point {
        if point == self.blank { self.blank_home } else { self.homes[self.whole.index(point)] }
    }

    /// Where the tile with this `home` lies.
    #[inline]
    pub fn place(&self, home: Point) -> Point {
        self.places[self.whole.index(home)]
    }

    /// Makes a legal step. One that undoes the last cancels it in `steps`.
    #[inline]
    pub fn step(&mut self, step: Move) {
        let next = plus(self.blank, shift(step));
        let home = self.homes[self.whole.index(next)];
        self.homes[self.whole.index(self.blank)] = home;
        self.places[self.whole.index(home)] = self.blank;
        self.blank = next;
        if self.steps.pop_if(|last| *last == step.opposite()).is_none() {
            self.steps.push(step);
        }
    }

    pub fn play(&mut self, steps: &[Move]) {
        steps.iter().for_each(|&step| self.step(step));
    }

    /// Shrinks the open part to the misplaced tiles and a `margin` around them.
    pub fn shrink_open(&mut self, margin: i32) {
        let misplaced = self.open.points().filter(|&point| self.home(point) != point);
        let blank = Rect { low: self.blank, high: plus(self.blank, [1, 1]) };
        let needed = misplaced.fold(blank, Rect::including);
        let low = plus(needed.low, [-margin; 2]);
        let sides = plus(needed.sides(), [2 * margin; 2]).map(|side| side.max(2));
        self.open = self.open.part(low, sides);
    }

    /// The open part as a puzzle of its own.
    pub fn task(&self) -> Task {
        let open = self.open;
        let homes = open.points().map(|point| open.index(self.home(point)) as u16).collect();
        Task { size: open.size(), homes, blank: open.index(self.blank) }
    }
}
