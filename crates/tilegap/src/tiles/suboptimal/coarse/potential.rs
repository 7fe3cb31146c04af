//! What the coarse pass lessens: half the sum of the tiles' squared distances from home. Squares leave
//! no tile far behind, and make the cost of a step linear in the home of the tile that it moves.

use crate::tiles::Move;
use crate::tiles::suboptimal::field::{Field, plus, shift};

/// Costs are in this many parts of a cell.
pub const SCALE: i32 = 32;

/// The blank's step forward into a line costs the home of the tile there, less that line's mean, and
/// a step back the reverse.
///
/// The means cancel the way that a line's tiles have in common. Without them the blank would gain by
/// going against it, to the edge of the board, and lose as much coming back.
pub struct Potential {
    /// For each axis and line, the mean home of the open tiles in it and the line before.
    pub means: [Vec<i32>; 2],
}

impl Potential {
    /// The means go on for `padding` lines past the board.
    pub fn new(field: &Field, padding: usize) -> Self {
        let open = field.open;
        let mut sums = open.high.map(|lines| vec![0; lines as usize + padding]);
        open.points().for_each(|point| {
            let home = if point == field.blank { point } else { field.home(point) };
            for (axis, sums) in sums.iter_mut().enumerate() {
                sums[point[axis] as usize] += i64::from(home[axis] * SCALE);
            }
        });
        let means = [0, 1].map(|axis| {
            let tiles = i64::from(2 * open.sides()[1 - axis]);
            let mean = |pair: &[i64]| ((pair[0] + pair[1]) / tiles) as i32;
            [0].into_iter().chain(sums[axis].windows(2).map(mean)).collect()
        });
        Self { means }
    }

    /// Makes the `steps`, and returns their gain.
    pub fn play(&self, field: &mut Field, steps: &[Move]) -> i64 {
        let mut gain = 0;
        for &step in steps {
            let (next, axis) = (plus(field.blank, shift(step)), usize::from(shift(step)[0] == 0));
            gain -=
                i64::from(self.cost(axis, shift(step)[axis], next[axis], field.home(next)[axis]));
            field.step(step);
        }
        gain
    }

    /// The cost of the blank's step along `axis` into `line`, where a tile has this `home`. The step's
    /// `sign` is 1 or -1.
    #[inline(always)]
    pub fn cost(&self, axis: usize, sign: i32, line: i32, home: i32) -> i32 {
        sign * (SCALE * home - self.means[axis][(line + i32::from(sign < 0)) as usize])
    }
}
