//! What a beam is to do, and the part of the estimate that concerns one tile alone.

use super::features::{BLANK, Code, Context, Vector, clip, code, pair};
use super::{UNIT, Weights};
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Size};

/// The tiles to bring home, on a board of one size.
#[derive(Clone, Copy, PartialEq)]
pub struct Aim {
    pub size: Size,
    pub blank_home: usize,
    /// The tiles whose homes lie in so many first columns and rows are wanted.
    pub corner: [usize; 2],
}

/// One tile in one cell.
#[derive(Clone, Copy)]
pub struct Lone {
    pub score: i16,
    pub code: Code,
    /// 1 if the tile is wanted and not at home.
    pub astray: u8,
}

impl Aim {
    /// Every tile of `task`.
    pub fn whole(task: &Task) -> Self {
        let corner = [task.size.width(), task.size.height()];
        Self { size: task.size, blank_home: task.blank_home(), corner }
    }

    /// The weights correct a guess that lies between the straight and the Manhattan distance.
    pub(super) fn lone(self, home: usize, cell: usize, metric: Metric, weights: &Weights) -> Lone {
        let mut score = 0;
        self.features(home, cell, |feature| score += i32::from(weights[feature]));
        if home == self.blank_home {
            return Lone { score: score as i16, code: BLANK, astray: 0 };
        }
        let ((x, y), (column, row)) = (self.way(cell, home), self.way(0, home));
        let is_wanted = (column as usize) < self.corner[0] && (row as usize) < self.corner[1];
        let steps = x.abs() + y.abs();
        let guess = 0.7 * steps as f32 + 0.6 * ((x * x + y * y) as f32).sqrt();
        score += (guess * UNIT as f32) as i32 / if metric == Metric::Stm { 1 } else { 2 };
        Lone { score: score as i16, code: code((x, y)), astray: u8::from(is_wanted && steps > 0) }
    }

    pub(super) fn features(self, home: usize, cell: usize, mut visit: impl FnMut(usize)) {
        let way = self.way(cell, home);
        let mut with =
            |context: Context, vector| visit(pair(code(way), context as usize, code(vector)));
        if home == self.blank_home {
            return with(Context::Blank, self.edges(cell));
        }
        with(Context::Excess, (way.0 - clip(way).0, way.1 - clip(way).1));
        with(Context::CellEdges, self.edges(cell));
        with(Context::HomeEdges, self.edges(home));
        let (x, y) = self.way(home, self.blank_home);
        with(Context::BlankHome, ((x + x.signum()) / 2, (y + y.signum()) / 2));
    }

    /// Points at the nearer edge on each axis: 2 beside it, 1 a cell away, else 0.
    fn edges(self, cell: usize) -> Vector {
        let (x, y) = self.way(0, cell);
        let pull = |at: i32, lines: usize| (at + 3 - lines as i32).max(0) - (2 - at).max(0);
        (pull(x, self.size.width()), pull(y, self.size.height()))
    }

    fn way(self, from: usize, to: usize) -> Vector {
        let (from, to, width) = (from as i32, to as i32, self.size.width() as i32);
        (to % width - from % width, to / width - from / width)
    }
}
