//! Lookups of many boards at once.

use super::entry::{Entries, TableEntry};
use super::ranker::{Group, LANES, Ranker};
use crate::tiles::Board;

/// The solutions of all boards of one small size and goal, at a few nanoseconds each.
///
/// ```
/// use tilegap::Control;
/// use tilegap::tiles::{Goal, Size, Solver};
///
/// let solver = Solver::new();
/// let goal = Goal::Last.board(Size::new(3, 2)?)?;
/// let table = solver.distance_table(&goal, 1000, &Control::new()).expect("a thousand boards pay for it");
///
/// let boards = [[4, 1, 2, 5, 0, 3], [2, 1, 3, 4, 5, 0]];
/// let mut lengths = Vec::new();
/// table.solve_all(boards.as_flattened(), |entry| lengths.push(entry.length())).unwrap();
/// assert_eq!(lengths, [Some(5), None]);
/// # Ok::<(), tilegap::Error>(())
/// ```
pub struct DistanceTable<'a> {
    entries: &'a Entries,
    ranker: Ranker<'a>,
}

impl<'a> DistanceTable<'a> {
    pub(crate) fn new(entries: &'a Entries, goal: &Board) -> Self {
        Self { entries, ranker: Ranker::new(&entries.space, goal) }
    }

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
