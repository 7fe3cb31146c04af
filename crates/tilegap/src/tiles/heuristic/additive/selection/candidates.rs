//! The partitions to choose from.

use std::collections::BTreeSet;

use super::compact::compact;
use crate::tiles::Size;
use crate::tiles::heuristic::additive::partitions::{Partition, patterns};
use crate::tiles::pdb::Pattern;

/// More PDBs of the full number of tiles add little.
const MOST_TABLES: u64 = 28;

/// Partitions, the default ones first, and the patterns of all their PDBs.
pub struct Candidates {
    pub partitions: Vec<Partition>,
    pub patterns: BTreeSet<Pattern>,
}

impl Candidates {
    /// The `defaults`, and as many partitions into groups of their size as fit in `memory`, a
    /// build included, and in most of a cache of `cache_bytes`.
    pub fn new(
        size: Size,
        blank_home: usize,
        defaults: &[Partition],
        memory: u64,
        cache_bytes: u64,
    ) -> Self {
        let patterns_of = |groups: &[u64]| patterns(size, blank_home, groups);
        let mut all =
            Self { partitions: defaults.to_vec(), patterns: patterns_of(&defaults.concat()) };
        let largest = all.patterns.iter().copied().max_by_key(|pattern| pattern.tiles());
        let largest = largest.expect("a partition has groups");
        let room = (memory.saturating_sub(2 * largest.build_bytes()))
            .min(cache_bytes / 4 * 3)
            .min((2 * MOST_TABLES + 1) * largest.bytes() / 2);
        for partition in compact(size, blank_home, largest.tiles()) {
            let patterns = &all.patterns | &patterns_of(&partition);
            if patterns.iter().map(|pattern| pattern.bytes()).sum::<u64>() <= room {
                all.partitions.push(partition);
                all.patterns = patterns;
            }
        }
        all
    }

    pub(super) fn groups(&self) -> BTreeSet<u64> {
        BTreeSet::from_iter(self.partitions.concat())
    }
}
