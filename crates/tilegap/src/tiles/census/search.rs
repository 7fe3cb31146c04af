//! The census's walk outward from the goal, in either metric.

use tilegap_search::{Control, Progress, Stop};

use super::MAX_HARDEST;
use super::space::Space;
use crate::bits::ones;
use crate::tiles::Metric;
use crate::tiles::bitset_bfs::{Axis, BitsetBfs, MultiTileBfs, Plane};

/// Appends the count at each distance to `counts`, and returns the furthest positions.
pub(super) fn run(
    space: &Space,
    metric: Metric,
    counts: &mut Vec<u64>,
    control: &Control,
) -> Result<Vec<Vec<usize>>, Stop> {
    let mut walk = MetricBfs::new(space, metric)?;
    let (name, total) = (format!("counting {} positions", space.size), space.len());
    let (mut done, mut furthest) = (1, Vec::new());
    while done < total {
        control.check()?;
        // Before the last step, the positions that are missing are the furthest ones.
        furthest = walk.missing().take(MAX_HARDEST).collect();
        let seen = walk.step(space, control)?;
        counts.push(seen - done);
        done = seen;
        control.report(Progress::Job { name: &name, done, total });
    }
    Ok(furthest.into_iter().map(|(row, bit)| space.homes(row, bit)).collect())
}

enum MetricBfs {
    Steps(BitsetBfs),
    /// Slides alternate between the axes, so there is one sweep for each first axis.
    Slides([MultiTileBfs; 2]),
}

impl MetricBfs {
    fn new(space: &Space, metric: Metric) -> Result<Self, Stop> {
        let slides = |axis| Ok(MultiTileBfs::new(space.goal()?, space.size, axis));
        Ok(match metric {
            Metric::Stm => Self::Steps(BitsetBfs::new(space.goal()?, space.nearest())),
            Metric::Mtm => Self::Slides([slides(Axis::Horizontal)?, slides(Axis::Vertical)?]),
        })
    }

    /// The positions seen are those in either plane.
    fn planes(&self) -> [&Plane; 2] {
        match self {
            Self::Steps(sweep) => [&sweep.seen; 2],
            Self::Slides(sweeps) => sweeps.each_ref().map(|sweep| &sweep.seen),
        }
    }

    /// Goes one move further, and returns the number of positions seen.
    fn step(&mut self, space: &Space, control: &Control) -> Result<u64, Stop> {
        match self {
            Self::Steps(sweep) => sweep.step(space, None, control).map(|_| sweep.seen.len()),
            Self::Slides(sweeps) => {
                sweeps.iter_mut().try_for_each(|sweep| sweep.step(space, control))?;
                sweeps[0].seen.len_of_union(&sweeps[1].seen, control)
            }
        }
    }

    /// The row and bit of each position not yet seen.
    fn missing(&self) -> impl Iterator<Item = (usize, usize)> {
        let [a, b] = self.planes();
        let open_rows = (0..a.rows()).filter(|&row| !a.is_full(row) && !b.is_full(row));
        open_rows.flat_map(move |row| {
            let bytes = a.row(row).iter().zip(b.row(row)).map(|(a, b)| !(a | b));
            let bits = bytes
                .enumerate()
                .flat_map(|(byte, gaps)| ones(gaps.into()).map(move |bit| 8 * byte + bit));
            bits.filter(|&bit| bit < a.row_bits()).map(move |bit| (row, bit))
        })
    }
}
