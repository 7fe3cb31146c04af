//! The tiles that a beam must bring home, and the terms of the heuristic that concern one tile
//! alone.

use super::features::{BLANK, Code, Context, Vector, clip, code, pair};
use super::weights::{UNIT, Weights};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Size};

/// The tiles to bring home, on a board of one size.
#[derive(Clone, Copy, PartialEq)]
pub struct Subgoal {
    pub size: Size,
    pub blank_home: usize,
    /// The tiles whose homes lie in so many first columns and rows are wanted.
    pub corner: [usize; 2],
}

/// What one tile in one cell contributes.
#[derive(Clone, Copy)]
pub struct TileTerm {
    pub score: i16,
    pub code: Code,
    /// 1 if the tile is wanted and not at home.
    pub misplaced: u8,
}

impl Subgoal {
    /// Every tile of `task`.
    pub fn whole(task: &Task) -> Self {
        let corner = [task.size.width(), task.size.height()];
        Self { size: task.size, blank_home: task.blank_home(), corner }
    }

    /// The weights correct a prior that lies between the Euclidean and the Manhattan distance.
    pub(super) fn tile_term(
        self,
        home: usize,
        cell: usize,
        metric: Metric,
        weights: &Weights,
    ) -> TileTerm {
        let mut score = 0;
        self.features(home, cell, |feature| score += i32::from(weights[feature]));
        if home == self.blank_home {
            return TileTerm { score: score as i16, code: BLANK, misplaced: 0 };
        }
        let ((x, y), (column, row)) = (self.displacement(cell, home), self.displacement(0, home));
        let is_wanted = (column as usize) < self.corner[0] && (row as usize) < self.corner[1];
        let steps = x.abs() + y.abs();
        let guess = 0.7 * steps as f32 + 0.6 * ((x * x + y * y) as f32).sqrt();
        score += (guess * UNIT as f32) as i32 / if metric == Metric::Stm { 1 } else { 2 };
        TileTerm {
            score: score as i16,
            code: code((x, y)),
            misplaced: u8::from(is_wanted && steps > 0),
        }
    }

    pub(super) fn features(self, home: usize, cell: usize, mut visit: impl FnMut(usize)) {
        let displacement = self.displacement(cell, home);
        let mut with = |context: Context, vector| {
            visit(pair(code(displacement), context as usize, code(vector)))
        };
        if home == self.blank_home {
            return with(Context::Blank, self.edges(cell));
        }
        with(
            Context::Excess,
            (displacement.0 - clip(displacement).0, displacement.1 - clip(displacement).1),
        );
        with(Context::CellEdges, self.edges(cell));
        with(Context::HomeEdges, self.edges(home));
        let (x, y) = self.displacement(home, self.blank_home);
        with(Context::BlankHome, ((x + x.signum()) / 2, (y + y.signum()) / 2));
    }

    /// For each axis, how near `cell` is to an edge: 2 beside it, 1 a cell away, else 0. It is
    /// negative for the left and top edges.
    fn edges(self, cell: usize) -> Vector {
        let (x, y) = self.displacement(0, cell);
        let pull = |at: i32, lines: usize| (at + 3 - lines as i32).max(0) - (2 - at).max(0);
        (pull(x, self.size.width()), pull(y, self.size.height()))
    }

    fn displacement(self, from: usize, to: usize) -> Vector {
        let (from, to, width) = (from as i32, to as i32, self.size.width() as i32);
        (to % width - from % width, to / width - from / width)
    }
}
