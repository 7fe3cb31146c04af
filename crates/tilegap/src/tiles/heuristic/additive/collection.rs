//! A PDB collection, for one shape and one home of the blank.

use std::sync::Arc;

use tilegap_search::Stop;
use tilegap_search::simd::Avx512;

use super::group::Group;
use super::partitions::{Partition, covers};
use super::scalar::{Slides, slides};
use super::stack::{MOST_GROUPS, MOST_SUMS};
use super::vector;
use crate::tiles::Size;
use crate::tiles::pdb::symmetry::Symmetry;
use crate::tiles::pdb::{Pattern, Pdb};

/// The PDBs of several partitions. Any of their groups that together hold each tile once make an
/// admissible sum, so there may be more sums than partitions, at no cost in lookups.
pub struct PdbCollection {
    pub size: Size,
    pub blank_home: usize,
    pub partitions: Vec<Partition>,
    pub(super) groups: Vec<Group>,
    pub(super) slides: Vec<(Symmetry, Slides)>,
    /// Only where the processor can use them.
    pub(in crate::tiles::heuristic) vector: Option<vector::Tables>,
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
                sums.iter().rfold(0, |bits, sum| bits << 8 | u64::from(sum.contains(&homes)));
            Ok(Group { sums, ..Group::new(size, homes, blank_home, &mut table)? })
        };
        let groups = masks.iter().map(group).collect::<Result<Vec<_>, Stop>>()?;
        let slides = Symmetry::all(size).map(|map| (map, slides(size, map))).collect();
        let partitions = partitions.to_vec();
        let collection = Self { size, blank_home, partitions, groups, slides, vector: None };
        if Avx512::detect().is_some() { collection.vectorised() } else { Ok(collection) }
    }

    /// The same for the vector search, which tests can run on any processor.
    pub fn vectorised(self) -> Result<Self, Stop> {
        Ok(Self { vector: Some(vector::Tables::new(&self)?), ..self })
    }

    /// The memory that it may take besides its PDBs. A directory is counted on every processor, so
    /// that plans do not depend on the instruction set.
    pub fn held_bytes(&self) -> u64 {
        vector::Directory::bytes(&self.groups.iter().map(|one| one.pattern).collect()).unwrap_or(0)
    }

    /// The numbers of one partition's groups, each with its [sums](Group::sums). A group that an
    /// earlier partition holds has none, since its move has been counted there.
    pub(super) fn layer(&self, partition: usize) -> impl Iterator<Item = (usize, u64)> {
        let (earlier, own) = (&self.partitions[..partition], &self.partitions[partition]);
        let groups = self.groups.iter().enumerate().filter(|(_, one)| own.contains(&one.homes));
        groups.map(|(number, one)| {
            let is_counted = earlier.iter().any(|other| other.contains(&one.homes));
            (number, if is_counted { 0 } else { one.sums })
        })
    }

    pub(super) fn slides(&self, map: Symmetry) -> &Slides {
        &self.slides.iter().find(|(own, _)| *own == map).expect("all symmetries are there").1
    }
}
