//! The census's breadth-first search from the goal, in either metric.

use tilegap_search::{Control, Progress, Stop};

use super::space::Space;
use crate::bits::ones;
use crate::tiles::Metric;
use crate::tiles::bitset_bfs::{Axis, BitSet, BitsetBfs, MultiTileBfs};

/// The most of the furthest positions that a census keeps.
pub(super) const MAX_HARDEST: usize = 1000;

/// Appends the count at each distance to `counts`, and returns the furthest positions' rows and bits.
pub(super) fn run(
    space: &Space,
    metric: Metric,
    counts: &mut Vec<u64>,
    control: &Control,
) -> Result<Vec<(usize, usize)>, Stop> {
    let mut search = MetricBfs::new(space, metric)?;
    let (name, total) = (format!("counting {} positions", space.size), space.len());
    let (mut done, mut furthest) = (1, Vec::new());
    while done < total {
        control.check()?;
        // Before the last level, the positions that are missing are the furthest ones.
        furthest = search.missing().take(MAX_HARDEST).collect();
        let seen = search.add_level(space, control)?;
        counts.push(seen - done);
        done = seen;
        control.report(Progress::Job { name: &name, done, total });
    }
    Ok(furthest)
}

pub(super) enum MetricBfs {
    SingleTile(BitsetBfs),
    /// Slides alternate between the axes, so there is one search for each first axis.
    MultiTile([MultiTileBfs; 2]),
}

impl MetricBfs {
    pub fn bit_set_count(metric: Metric) -> u64 {
        if metric == Metric::Stm { 1 } else { 2 }
    }

    pub fn new(space: &Space, metric: Metric) -> Result<Self, Stop> {
        let slides = |axis| Ok(MultiTileBfs::new(space.goal()?, space.size, axis));
        Ok(match metric {
            Metric::Stm => Self::SingleTile(BitsetBfs::new(space.goal()?, space.nearest())),
            Metric::Mtm => Self::MultiTile([slides(Axis::Horizontal)?, slides(Axis::Vertical)?]),
        })
    }

    /// The positions seen are those in either set.
    pub fn bit_sets(&self) -> [&BitSet; 2] {
        match self {
            Self::SingleTile(bfs) => [&bfs.seen; 2],
            Self::MultiTile(searches) => searches.each_ref().map(|bfs| &bfs.seen),
        }
    }

    /// Goes one move further, and returns the number of positions seen.
    pub fn add_level(&mut self, space: &Space, control: &Control) -> Result<u64, Stop> {
        match self {
            Self::SingleTile(bfs) => bfs.add_level(space, None, control).map(|_| bfs.seen.len()),
            Self::MultiTile(searches) => {
                searches.iter_mut().try_for_each(|bfs| bfs.add_level(space, control))?;
                searches[0].seen.len_of_union(&searches[1].seen, control)
            }
        }
    }

    /// The row and bit of each position not yet seen.
    fn missing(&self) -> impl Iterator<Item = (usize, usize)> {
        let [a, b] = self.bit_sets();
        let open_rows = (0..a.rows()).filter(|&row| !a.is_full(row) && !b.is_full(row));
        open_rows.flat_map(move |row| {
            let bytes = a.row(row).iter().zip(b.row(row)).map(|(a, b)| !(a | b));
            let bits = bytes
                .enumerate()
                .flat_map(|(byte, unseen)| ones(unseen.into()).map(move |bit| 8 * byte + bit));
            bits.filter(|&bit| bit < a.row_bits()).map(move |bit| (row, bit))
        })
    }
}
