//! Eddies: wide circulations in the tiles' displacements from home.
//!
//! They come to a fraction of a cell for each tile, too little for a beam in one patch to see. But
//! the window beam would push a whole eddy ahead of itself, until it no longer fitted the window.
//! Moving the blank round an eddy, against its *drift*, removes it.

use super::field::{Field, Point, Rect, plus};

/// A drift is measured over this many cells to each side.
const REACH: i32 = 8;

pub struct Eddies {
    /// The corners of the open cells, each named after the cell to its lower right.
    corners: Rect,
    /// For each corner, how many more tiles must cross the line above it to the right than to the
    /// left. As in a fluid, this is a stream function: the tiles drift along its contours.
    stream: Vec<i32>,
}

impl Eddies {
    pub fn new(field: &Field) -> Self {
        let corners = Rect { low: field.open.low, high: plus(field.open.high, [1, 1]) };
        let width = corners.sides()[0] as usize;
        let mut stream = vec![0; width * corners.sides()[1] as usize];
        for [x, y] in field.open.points() {
            stream[corners.index([x + 1, y + 1])] += 1;
            stream[corners.index([field.home([x, y])[0] + 1, y + 1])] -= 1;
        }
        for row in (width..stream.len()).step_by(width) {
            let mut passing = 0;
            for corner in row..row + width {
                passing += stream[corner];
                stream[corner] = stream[corner - width] + passing;
            }
        }
        Self { corners, stream }
    }

    /// The tiles' mean displacement around `point`, in sixteenths of a cell.
    pub fn drift(&self, point: Point) -> Point {
        let slope = |axis: usize| {
            let (mut low, mut high) = (point, point);
            low[axis] = (point[axis] - REACH).max(self.corners.low[axis]);
            high[axis] = (point[axis] + REACH).min(self.corners.high[axis] - 1);
            let [before, after] = [low, high].map(|corner| self.stream[self.corners.index(corner)]);
            16 * (after - before) / (high[axis] - low[axis])
        };
        [slope(1), -slope(0)]
    }
}
