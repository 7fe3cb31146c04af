//! Every answer for a board of up to 10 cells, from one backward breadth-first search.

mod entry;
mod ranker;
mod space;
mod store;
#[cfg(test)]
mod tests;

use tilegap_search::Control;

use self::entry::Entries;
pub use self::entry::TableEntry;
use self::ranker::{Group, LANES, Ranker};
pub(crate) use self::store::DistanceTables;
use super::{Board, Solver};

pub(super) const MAX_CELLS: usize = 10;

/// The solutions of all boards of one small size and goal, at a few nanoseconds each.
///
/// ```
/// use tilegap::Control;
/// use tilegap::tiles::{Goal, Size, Solver};
///
/// let solver = Solver::new();
/// let goal = Goal::Last.board(Size::new(3, 2)?)?;
/// let atlas = solver.distance_table(&goal, 1000, &Control::new()).expect("a thousand boards pay for it");
///
/// let boards = [[4, 1, 2, 5, 0, 3], [2, 1, 3, 4, 5, 0]];
/// let mut lengths = Vec::new();
/// atlas.solve_all(boards.as_flattened(), |entry| lengths.push(entry.length())).unwrap();
/// assert_eq!(lengths, [Some(5), None]);
/// # Ok::<(), tilegap::Error>(())
/// ```
pub struct DistanceTable<'a> {
    entries: &'a Entries,
    ranker: Ranker<'a>,
}

impl Solver {
    /// The atlas for `goal`, if it is 2×2 to 10 cells and these `boards`, with those seen before,
    /// pay for building it. [`solve`](Self::solve) gives the same solutions, one at a time.
    pub fn distance_table(
        &self,
        goal: &Board,
        boards: usize,
        control: &Control,
    ) -> Option<DistanceTable<'_>> {
        let entries = self.distance_tables.earn(goal.size(), goal.blank(), boards, 0, control)?;
        Some(DistanceTable { entries, ranker: Ranker::new(&entries.space, goal) })
    }

    #[doc(hidden)]
    pub fn atlas(
        &self,
        goal: &Board,
        boards: usize,
        control: &Control,
    ) -> Option<DistanceTable<'_>> {
        self.distance_table(goal, boards, control)
    }
}

impl<'a> DistanceTable<'a> {
    /// Calls `visit` for each board in `tiles`, where they lie end to end with 0 as the blank.
    /// At the first that is not a board of the goal's size, stops and fails with its index.
    #[inline]
    pub fn solve_all(
        &self,
        tiles: &[u8],
        mut visit: impl FnMut(TableEntry<'a>),
    ) -> Result<(), usize> {
        let cells = self.entries.space.size.cells();
        let mut group = Group::EMPTY;
        for (earlier_groups, tiles) in tiles.chunks(LANES * cells).enumerate() {
            self.ranker.rank(tiles, &mut group);
            self.entries.visit(&group, &mut visit);
            if group.valid * cells < tiles.len() {
                return Err(earlier_groups * LANES + group.valid);
            }
        }
        Ok(())
    }
}
