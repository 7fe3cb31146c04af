//! A PDB collection, for one shape and one home of the blank.

use std::sync::Arc;

use tilegap_search::Stop;

use super::directory::Directory;
use super::group::Group;
use super::layer::Layer;
use super::nodes::{MOST_GROUPS, MOST_SUMS};
use super::partitions::{Partition, covers};
use crate::tiles::Size;
use crate::tiles::pdb::{Pattern, Pdb};

/// The PDBs of several partitions. Any of their groups that together hold each tile once make an
/// admissible sum, so there may be more sums than partitions, at no cost in lookups.
pub struct PdbCollection {
    pub size: Size,
    pub blank_home: usize,
    pub partitions: Vec<Partition>,
    pub(super) groups: Vec<Group>,
    pub directory: Directory,
    /// One for each partition.
    pub(super) layers: Vec<Layer>,
}

impl PdbCollection {
    pub fn new(
        size: Size,
        blank_home: usize,
        partitions: &[Partition],
        mut table: impl FnMut(Pattern) -> Result<Arc<Pdb>, Stop>,
    ) -> Result<Self, Stop> {
        let mut masks = partitions.concat();
        masks.sort_unstable();
        masks.dedup();
        assert!(masks.len() <= MOST_GROUPS && partitions.len() <= MOST_SUMS);

        let mut mixed = covers(&masks, partitions[0].iter().sum(), masks.len());
        mixed.retain(|cover| !partitions.iter().any(|own| cover.iter().all(|g| own.contains(g))));
        let sums: Vec<_> = partitions.iter().chain(&mixed).take(MOST_SUMS).collect();
        let group = |&homes: &u64| {
            let sums =
                sums.iter().rfold(0, |bits, sum| bits << 1 | u32::from(sum.contains(&homes)));
            Ok(Group { sums, ..Group::new(size, homes, blank_home, &mut table)? })
        };
        let groups = masks.iter().map(group).collect::<Result<Vec<_>, Stop>>()?;
        let directory = Directory::new(&groups)?;
        let (mut layers, mut earlier) = (Vec::new(), 0);
        for partition in partitions {
            let own = groups.iter().enumerate().filter(|(_, one)| partition.contains(&one.homes));
            layers.push(Layer::new(own.clone(), earlier, blank_home, &directory));
            earlier = own.fold(earlier, |bits, (number, _)| bits | 1 << number);
        }
        Ok(Self { size, blank_home, partitions: partitions.to_vec(), groups, directory, layers })
    }
}
