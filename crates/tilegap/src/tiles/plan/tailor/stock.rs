//! What there is to choose from.

use std::collections::BTreeSet;

use tilegap_search::Control;

use super::compact::compact;
use crate::tiles::Size;
use crate::tiles::heuristic::additive::partitions::Partition;
use crate::tiles::pdb::Pattern;
use crate::tiles::pdb::symmetry::canonical;
use crate::tiles::plan::PROVED_CELLS;
use crate::tiles::plan::shelf::Shelf;

/// More tables of the full number of tiles add little.
const MOST_TABLES: u64 = 28;

/// The partitions to choose from, and their tables.
pub(in crate::tiles::plan) struct Stock {
    /// The usual ones come first.
    pub(super) partitions: Vec<Partition>,
    pub patterns: BTreeSet<Pattern>,
}

impl Stock {
    /// The `usual` partitions, and as many like them as the memory and the cache have room for.
    pub fn new(
        size: Size,
        blank_home: usize,
        usual: &[Partition],
        shelf: &Shelf,
        control: &Control,
    ) -> Self {
        let patterns_of = |groups: &[u64]| -> BTreeSet<Pattern> {
            groups.iter().map(|&group| canonical(size, group, blank_home).0).collect()
        };
        let mut stock = Self { partitions: usual.to_vec(), patterns: patterns_of(&usual.concat()) };
        let largest = stock.patterns.iter().copied().max_by_key(|pattern| pattern.tiles());
        let Some(largest) = largest.filter(|_| size.cells() > PROVED_CELLS) else { return stock };
        let room = (Shelf::room(control).saturating_sub(2 * largest.build_bytes()))
            .min(shelf.cache.limit() / 4 * 3)
            .min((2 * MOST_TABLES + 1) * largest.bytes() / 2);
        for partition in compact(size, blank_home, largest.tiles()) {
            let patterns = &stock.patterns | &patterns_of(&partition);
            if patterns.iter().map(|pattern| pattern.bytes()).sum::<u64>() <= room {
                stock.partitions.push(partition);
                stock.patterns = patterns;
            }
        }
        stock
    }
}
