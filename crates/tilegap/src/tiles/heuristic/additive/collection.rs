//! Pattern tables, arranged for one shape and one home of the blank.

use std::sync::Arc;

use tilegap_search::Stop;

use super::partitions::{Partition, covers};
use super::{Directory, Layer, MOST_SLOTS, MOST_SUMS};
use crate::tiles::Size;
use crate::tiles::pdb::symmetry::{Symmetry, canonical};
use crate::tiles::pdb::{Pattern, Pdb};
use crate::tiles::puzzle::task::Task;

/// One group of tiles, and the table that holds its image.
pub struct Group {
    pub homes: u64,
    pub table: Arc<Pdb>,
    pub pattern: Pattern,
    /// From the board's cells to the table's.
    pub map: Symmetry,
    /// A bit for each sum that this slot is in.
    pub sums: u32,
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

    /// The moves of the group's tiles that take them home.
    pub fn distance(&self, task: &Task) -> u32 {
        let tiles = task.tiles().filter(|&(_, home)| self.homes >> home & 1 == 1);
        let images = tiles.map(|(cell, home)| (self.map.cell(cell), self.map.cell(home)));
        self.table.distance(self.pattern.placement(images), self.map.cell(task.blank)).into()
    }
}

/// Several partitions of the tiles, called layers. Any of their groups that together hold each
/// tile once make a sum, and every sum is a lower bound.
pub struct PdbCollection {
    pub size: Size,
    pub blank_home: usize,
    pub partitions: Vec<Partition>,
    pub slots: Vec<Group>,
    pub directory: Directory,
    pub layers: Vec<Layer>,
}

impl PdbCollection {
    pub fn new(
        size: Size,
        blank_home: usize,
        partitions: &[Partition],
        mut table: impl FnMut(Pattern) -> Result<Arc<Pdb>, Stop>,
    ) -> Result<Self, Stop> {
        let mut groups = partitions.concat();
        groups.sort_unstable();
        groups.dedup();
        assert!(groups.len() <= MOST_SLOTS && partitions.len() <= MOST_SUMS);

        let mut mixed = covers(&groups, partitions[0].iter().sum(), groups.len());
        mixed.retain(|cover| !partitions.iter().any(|own| cover.iter().all(|g| own.contains(g))));
        let sums: Vec<_> = partitions.iter().chain(&mixed).take(MOST_SUMS).collect();
        let slot = |&homes: &u64| {
            let sums =
                sums.iter().rfold(0, |bits, sum| bits << 1 | u32::from(sum.contains(&homes)));
            Ok(Group { sums, ..Group::new(size, homes, blank_home, &mut table)? })
        };
        let slots = groups.iter().map(slot).collect::<Result<Vec<_>, Stop>>()?;
        let directory = Directory::new(&slots)?;
        let mut collection = Self {
            size,
            blank_home,
            partitions: partitions.to_vec(),
            slots,
            directory,
            layers: Vec::new(),
        };
        let mut earlier = 0;
        for partition in partitions {
            let slots: Vec<_> =
                (0..groups.len()).filter(|&slot| partition.contains(&groups[slot])).collect();
            collection.layers.push(Layer::new(&collection, &slots, earlier));
            earlier = slots.iter().fold(earlier, |bits, slot| bits | 1 << slot);
        }
        Ok(collection)
    }
}
