//! The PDBs' index as one flat array, so that a vector gather finds each lane's slot.

use std::collections::{BTreeMap, BTreeSet};

use tilegap_search::{Pages, Stop};

use crate::tiles::heuristic::additive::group::Group;
use crate::tiles::pdb::{Pattern, choose};

/// It has a section for each number of tiles, which all tables of that many share.
pub struct Directory {
    /// By section, rank of the set and cell of the blank: the slot.
    pub(super) slots: Pages<u32>,
    /// Where the section for each number of tiles starts.
    pub(super) starts: [u32; 9],
}

impl Directory {
    /// The memory that it takes for these tables, or `None` if one is too large for 32-bit offsets.
    pub fn bytes(patterns: &BTreeSet<Pattern>) -> Option<u64> {
        let sections: BTreeMap<_, _> =
            patterns.iter().map(|&pattern| (pattern.tiles(), Self::words(pattern))).collect();
        let fit = patterns.iter().all(|pattern| pattern.bytes() < 3 << 30);
        fit.then(|| 4 * sections.values().sum::<u64>())
    }

    pub(super) fn new(groups: &[Group]) -> Result<Self, Stop> {
        let sections: BTreeMap<_, _> =
            groups.iter().map(|group| (group.pattern.tiles(), group)).collect();
        let words = sections.values().map(|group| Self::words(group.pattern)).sum::<u64>();
        let (mut slots, mut starts) = (Pages::zeroed(words as usize)?, [0; 9]);
        let mut start = 0;
        for (tiles, Group { table, pattern, .. }) in sections {
            u32::try_from(table.bits().len()).map_err(|_| Stop::Memory)?;
            for (row, own) in slots[start..].chunks_mut(pattern.size().cells()).zip(table.slots()) {
                row.iter_mut().zip(own).for_each(|(word, slot)| *word = slot);
            }
            starts[tiles] = start as u32;
            start += Self::words(*pattern) as usize;
        }
        Ok(Self { slots, starts })
    }

    fn words(pattern: Pattern) -> u64 {
        let cells = pattern.size().cells();
        choose(cells, pattern.tiles()) * cells as u64
    }
}
