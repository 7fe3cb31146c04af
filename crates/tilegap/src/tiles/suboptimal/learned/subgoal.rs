//! The tiles that a beam must bring home, and the terms of the heuristic that concern one tile
//! alone.

use super::features::{BLANK, Code, Context, Vector, clip, code, pair};
use super::weights::{UNIT, Weights};
use crate::tiles::puzzle::task::Task;
use crate::tiles::suboptimal::field::{Point, Rect};
use crate::tiles::{Metric, Size};

/// The tiles to bring home, on a board of one size.
#[derive(Clone, Copy, PartialEq)]
pub struct Subgoal {
    pub size: Size,
    pub blank_home: Point,
    /// The tiles whose homes lie in so many first columns and rows are wanted.
    pub corner: Point,
}

/// What one tile in one cell contributes.
#[derive(Clone, Copy)]
pub struct TileTerm {
    /// It wraps around far from home, where only its changes are used.
    pub score: i16,
    pub code: Code,
    /// 1 if the tile is wanted and not at home.
    pub misplaced: u8,
}

impl Subgoal {
    /// Every tile of `task`.
    pub fn whole(task: &Task) -> Self {
        let area = Rect::of(task.size);
        Self { size: task.size, blank_home: area.point(task.blank_home()), corner: area.high }
    }

    #[inline(always)]
    pub(super) fn area(self) -> Rect {
        Rect::of(self.size)
    }

    /// The weights correct a prior that lies between the Euclidean and the Manhattan distance.
    #[inline(always)]
    pub(super) fn tile_term(
        self,
        home: Point,
        cell: Point,
        metric: Metric,
        weights: &Weights,
    ) -> TileTerm {
        let mut score = 0;
        self.features(home, cell, |feature| score += i32::from(weights[feature]));
        if home == self.blank_home {
            return TileTerm { score: score as i16, code: BLANK, misplaced: 0 };
        }
        let (x, y) = displacement(cell, home);
        let is_wanted = home[0] < self.corner[0] && home[1] < self.corner[1];
        let steps = x.abs() + y.abs();
        let guess = 0.7 * steps as f32 + 0.6 * ((x * x + y * y) as f32).sqrt();
        score += (guess * UNIT as f32) as i32 / if metric == Metric::Stm { 1 } else { 2 };
        TileTerm {
            score: score as i16,
            code: code((x, y)),
            misplaced: u8::from(is_wanted && steps > 0),
        }
    }

    #[inline(always)]
    pub(super) fn features(self, home: Point, cell: Point, mut visit: impl FnMut(usize)) {
        let way = displacement(cell, home);
        let mut with =
            |context: Context, vector| visit(pair(code(way), context as usize, code(vector)));
        if home == self.blank_home {
            return with(Context::Blank, self.edges(cell));
        }
        with(Context::Excess, (way.0 - clip(way).0, way.1 - clip(way).1));
        with(Context::CellEdges, self.edges(cell));
        with(Context::HomeEdges, self.edges(home));
        let (x, y) = displacement(home, self.blank_home);
        with(Context::BlankHome, ((x + x.signum()) / 2, (y + y.signum()) / 2));
    }

    /// For each axis, how near a cell is to an edge: 2 beside it, 1 a cell away, else 0. It is
    /// negative for the left and top edges.
    #[inline(always)]
    fn edges(self, [x, y]: Point) -> Vector {
        let pull = |at: i32, lines: usize| (at + 3 - lines as i32).max(0) - (2 - at).max(0);
        (pull(x, self.size.width()), pull(y, self.size.height()))
    }
}

#[inline(always)]
pub fn displacement(from: Point, to: Point) -> Vector {
    (to[0] - from[0], to[1] - from[1])
}
