//! How far a board can be from its goal.

use crate::tiles::{Board, Metric};

/// A distance that no board exceeds, for a `goal` of at least 2×2.
///
/// To reach a goal whose blank is not in a corner, reach the board that has it moved to the nearest
/// corner, and move it back.
pub(super) fn farthest(goal: &Board, metric: Metric) -> u32 {
    let (width, height) = (goal.size().width(), goal.size().height());
    let (x, y) = (goal.blank() % width, goal.blank() / width);
    let to_corner = [x.min(width - 1 - x), y.min(height - 1 - y)];
    let back: usize = match metric {
        Metric::Stm => to_corner.iter().sum(),
        Metric::Mtm => to_corner.iter().filter(|&&steps| steps > 0).count(),
    };
    (with_blank_in_corner(width.min(height), width.max(height), metric) + back) as u32
}

/// Published results for sizes that take long to count. A solution never has more multi-tile
/// moves than single-tile ones.
fn with_blank_in_corner(short: usize, long: usize, metric: Metric) -> usize {
    match (short, long, metric) {
        // OEIS A090167 and A090166.
        (2, 6, _) => 80,
        (3, 4, _) => 53,
        // OEIS A346736, Korf (2008) and OEIS A346737.
        (2, 7, _) => 108,
        (2, 8, _) => 140,
        (3, 5, _) => 84,
        // Brüngger, Marzetta, Fukuda and Nievergelt (1999); Norskog and Davidson (2010).
        (4, 4, Metric::Stm) => 80,
        (4, 4, Metric::Mtm) => 43,
        // Karlemo and Östergård (2000).
        (5, 5, _) => 210,
        // Placing tiles one by one, the blank goes to each and takes it home at five steps a cell.
        // The rest is ample for the turns that finish a row.
        _ => short.saturating_mul(long).saturating_mul(8 * (short + long)).min(1 << 31),
    }
}
