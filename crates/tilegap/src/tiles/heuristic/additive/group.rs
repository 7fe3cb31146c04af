//! A group of tiles and its pattern database.

use std::sync::Arc;

use tilegap_search::Stop;

use crate::tiles::Size;
use crate::tiles::pdb::symmetry::{Symmetry, canonical};
use crate::tiles::pdb::{Pattern, Pdb, Placement};
use crate::tiles::puzzle::task::Task;

/// A group of tiles, looked up in the PDB of its canonical reflection or rotation.
pub struct Group {
    pub homes: u64,
    pub table: Arc<Pdb>,
    pub pattern: Pattern,
    /// From the board's cells to the table's.
    pub map: Symmetry,
    /// A byte of 1 for each sum that this group is in.
    pub sums: u64,
}

impl Group {
    /// The group with these `homes`, in no sum yet. Asks for the `table` of its canonical pattern.
    pub fn new(
        size: Size,
        homes: u64,
        blank_home: usize,
        table: impl FnOnce(Pattern) -> Result<Arc<Pdb>, Stop>,
    ) -> Result<Self, Stop> {
        let (pattern, map) = canonical(size, homes, blank_home);
        Ok(Self { homes, table: table(pattern)?, pattern, map, sums: 0 })
    }

    /// Where the group's tiles lie in its table, and the moves of those tiles that take them home.
    pub fn look_up(&self, task: &Task) -> (Placement, u32) {
        let tiles = task.tiles().filter(|&(_, home)| self.homes >> home & 1 == 1);
        let images = tiles.map(|(cell, home)| (self.map.cell(cell), self.map.cell(home)));
        let placement = self.pattern.placement(images);
        (placement, self.table.distance(placement, self.map.cell(task.blank)).into())
    }
}
