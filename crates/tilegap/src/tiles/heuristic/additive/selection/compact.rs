//! Every way to split the tiles into compact groups.

use std::collections::BTreeSet;

use crate::bits::ones;
use crate::tiles::heuristic::additive::partitions::{Partition, covers, encloses_blank};
use crate::tiles::pdb::symmetry::Symmetry;
use crate::tiles::{Move, Size};

/// Looser groups are let in until there are this many partitions.
const WANTED: usize = 200;

/// Partitions into connected groups of `tiles` tiles and one of the rest, the most promising first.
pub fn compact(size: Size, blank_home: usize, tiles: usize) -> Vec<Partition> {
    // Symmetric homes get symmetric partitions in the same order, and so share their PDBs.
    let map = Symmetry::for_home(size, blank_home);
    let (size, blank_home) = (map.upright(), map.cell(blank_home));
    let (all, count) = (((1 << size.cells()) - 1) ^ 1 << blank_home, size.cells() - 1);
    let mut groups = Vec::new();
    for tiles in [tiles, count % tiles].into_iter().filter(|&tiles| tiles > 0) {
        let shapes = connected(size, all, tiles);
        let least = shapes.iter().map(|&group| spread(size, group)).min().unwrap_or(0);
        groups.extend(shapes.into_iter().map(|group| (spread(size, group) - least, group)));
    }
    let mut partitions = Vec::new();
    for slack in 0..=2 * tiles {
        let groups: Vec<u64> = groups
            .iter()
            .filter(|&&(excess, _)| excess <= slack)
            .map(|&(_, group)| group)
            .collect();
        partitions = covers(&groups, all, count.div_ceil(tiles));
        if partitions.len() >= WANTED {
            break;
        }
    }
    partitions.sort_by_cached_key(|groups| {
        let spread: usize = groups.iter().map(|&group| spread(size, group)).sum();
        (!encloses_blank(size, blank_home, groups), spread)
    });
    partitions.iter_mut().flatten().for_each(|group| *group = map.source(*group));
    partitions
}

/// The connected sets of so many `tiles` among the cells `within`.
fn connected(size: Size, within: u64, tiles: usize) -> BTreeSet<u64> {
    let grown = |group: u64| {
        let beside = ones(group).flat_map(|cell| Move::ALL.map(|step| size.neighbour(cell, step)));
        beside
            .flatten()
            .map(move |cell| group | 1 << cell & within)
            .filter(move |&new| new != group)
    };
    let single = ones(within).map(|cell| 1 << cell).collect();
    (1..tiles).fold(single, |groups: BTreeSet<u64>, _| groups.into_iter().flat_map(grown).collect())
}

/// The sum of the distances between the cells of `group`.
fn spread(size: Size, group: u64) -> usize {
    let pairs = ones(group).flat_map(|a| ones(group >> a << a).map(move |b| (a, b)));
    pairs.map(|(a, b)| size.distance(a, b) as usize).sum()
}
