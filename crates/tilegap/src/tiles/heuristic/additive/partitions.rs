//! The default partitions for each shape, from cheap to strong.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::tiles::pdb::Pattern;
use crate::tiles::pdb::symmetry::{Symmetry, canonical};
use crate::tiles::{Move, Size};

/// Groups of tiles, as masks of their homes, that hold each tile once.
pub type Partition = Vec<u64>;

/// The patterns of the PDBs that serve these `groups`.
pub fn patterns(size: Size, blank_home: usize, groups: &[u64]) -> BTreeSet<Pattern> {
    groups.iter().map(|&group| canonical(size, group, blank_home).0).collect()
}

/// The default partitions of one heuristic tier.
#[derive(Clone, Debug)]
pub struct Design {
    pub partitions: Vec<Partition>,
    /// About how many times fewer nodes they need than linear conflict, on a typical board.
    pub strength: f64,
}

/// Strengths and partitions for a blank whose home is a corner. A letter is a group.
///
/// Of all partitions into compact groups, these cut the most from a sample of the nodes that
/// searches of random boards meet. The one that cuts most comes first.
type Drawings = &'static [(f64, &'static [&'static str])];

const FOUR_BY_FOUR: Drawings = &[
    (50.0, &[".aab aabb ccdd ccdd", ".acc aacc abdd bbdd"]),
    (130.0, &[".aac aaac bbcc bbbc", ".abb aabb aacb cccc"]),
    (250.0, &[".aaa aaac bbbc bbbc", ".abb aabb aabb accc"]),
    (700.0, &[".aaa aaaa bbbb cbbb", ".abb aabb aabb aabc"]),
    (1700.0, &[".aaa aaaa bbbb bbbb", ".abb aabb aabb aabb"]),
];

const FIVE_BY_FIVE: Drawings = &[
    (120.0, &[".bcaa bbcaa bccdd eefdd eefff", ".aacc aabbc ddbbc ddeff eeeff"]),
    (390.0, &[".bbaa bbaaa bcdee ccdee ccdde", ".aacc aabbc dabbc ddeec ddeee"]),
    (1500.0, &[".aabb aabbb aabdd cccdd cccdd", ".aabb aaabb accbb ccddd ccddd"]),
    (
        3500.0,
        &[
            ".aabb aaabb accbb ccddd ccddd",
            ".baaa bbaaa bbcdd bccdd cccdd",
            ".aabd aabbd aabbd ccbdd ccccd",
            ".aabb aaabb ccadb ccddb ccddd",
        ],
    ),
];

/// The designs for a board, weakest first.
pub fn designs(size: Size, blank_home: usize) -> Vec<Design> {
    let map = Symmetry::for_home(size, blank_home);
    let (upright, home) = (map.upright(), map.cell(blank_home));
    let mut designs = match (upright.width(), upright.height(), home) {
        (4, 4, 0) => drawn_designs(FOUR_BY_FOUR),
        (5, 5, 0) => drawn_designs(FIVE_BY_FIVE),
        _ => snaked_designs(upright, home),
    };
    for group in designs.iter_mut().flat_map(|design| &mut design.partitions).flatten() {
        *group = map.source(*group);
    }
    designs
}

fn drawn_designs(drawings: Drawings) -> Vec<Design> {
    let design = |&(strength, partitions): &(f64, &[&str])| Design {
        partitions: partitions.iter().copied().map(read).collect(),
        strength,
    };
    drawings.iter().map(design).collect()
}

fn read(drawing: &str) -> Partition {
    let letters = || (0..).zip(drawing.bytes().filter(|&letter| letter != b' '));
    let group =
        |name| letters().filter(|&(_, letter)| letter == name).map(|(cell, _)| 1 << cell).sum();
    (b'a'..).map(group).take_while(|&group| group != 0).collect()
}

/// For any other board: two partitions for each size of group, and four where searches are long.
fn snaked_designs(size: Size, blank_home: usize) -> Vec<Design> {
    let (cells, mut designs) = (size.cells(), Vec::new());
    // On the largest wide boards, seven tiles cost more in misses of the cache than they save.
    let is_wide = cells >= 24 && size.width().min(size.height()) >= 4;
    let largest = if is_wide { 6 } else { (cells / 2).min(8) };
    for tiles in largest.min(4)..=largest {
        // Fitted to the square boards: each tile more in a group gains more on a larger board.
        let strength = 8.0 * (cells as f64 / 6.5).max(1.5).powi(tiles as i32 - 2);
        designs.push(Design { partitions: snaked(size, blank_home, tiles, 2), strength });
        if cells >= 20 && tiles >= 6 && size.width().min(size.height()) > 2 {
            let partitions = snaked(size, blank_home, tiles, 4);
            designs.push(Design { partitions, strength: 2.0 * strength });
        }
    }
    designs
}

/// Tiles hinder each other most when their homes are neighbours. So partitions are cut from
/// [`snake`] orders, and each is the one whose groups hold the most pairs of neighbours that no
/// earlier one does. Enclosing the blank's home is worth two such pairs.
fn snaked(size: Size, blank_home: usize, tiles: usize, count: usize) -> Vec<Partition> {
    let mut candidates = Vec::new();
    for (map, band, by_rows) in Symmetry::all(size)
        .flat_map(|map| [(map, 2, true), (map, 2, false), (map, 3, true), (map, 3, false)])
    {
        let cells = snake(map.upright(), band, by_rows).map(|cell| map.source(1 << cell));
        let cells: Vec<u64> = cells.filter(|&cell| cell != 1 << blank_home).collect();
        let partition: Partition = cells.chunks(tiles).map(|group| group.iter().sum()).collect();
        let bonus = 6 * u32::from(encloses_blank(size, blank_home, &partition));
        candidates.push((joins(size, &partition), bonus, partition));
    }
    let mut joined = 0;
    let choose = |_| {
        let worth = |&(joins, bonus, _): &(u64, u32, _)| {
            2 * (joins & !joined).count_ones() + joins.count_ones() + bonus
        };
        let best = (0..candidates.len()).min_by_key(|&at| Reverse(worth(&candidates[at])))?;
        let (joins, _, partition) = candidates.remove(best);
        candidates.retain(|&(other, ..)| other != joins);
        joined |= joins;
        Some(partition)
    };
    (0..count).map_while(choose).collect()
}

/// Every cell, snaking along bands of rows or of columns.
fn snake(size: Size, band: usize, by_rows: bool) -> impl Iterator<Item = usize> {
    let mut cells: Vec<usize> = (0..size.cells()).collect();
    cells.sort_by_key(|&cell| {
        let (column, row) = (cell % size.width(), cell / size.width());
        let (along, across) = if by_rows { (column, row) } else { (row, column) };
        (across / band, if (across / band).is_multiple_of(2) { along } else { !along })
    });
    cells.into_iter()
}

/// A bit for each pair of neighbours in the same group.
fn joins(size: Size, partition: &Partition) -> u64 {
    let not_last: u64 =
        (0..size.cells()).filter(|c| (c + 1) % size.width() != 0).map(|c| 1 << c).sum();
    let pairs = |group: &u64| group & group >> 1 & not_last | (group & group >> size.width()) << 32;
    partition.iter().map(pairs).sum()
}

/// Whether one group holds all the neighbours of the blank's home. Its table then knows that one of
/// them makes the last move.
pub fn encloses_blank(size: Size, blank_home: usize, partition: &Partition) -> bool {
    let around = Move::ALL.into_iter().filter_map(|step| size.neighbour(blank_home, step));
    let around: u64 = around.map(|cell| 1 << cell).sum();
    partition.iter().any(|group| group & around == around)
}

/// Each way to hold the `tiles` once each with at `most` so many of `groups`.
pub fn covers(groups: &[u64], tiles: u64, most: usize) -> Vec<Partition> {
    let largest = groups.iter().map(|group| group.count_ones() as usize).max().unwrap_or(0);
    let (mut whole, mut open) = (Vec::new(), vec![(Partition::new(), tiles)]);
    while let Some((chosen, rest)) = open.pop() {
        if rest == 0 {
            whole.push(chosen);
        } else if rest.count_ones() as usize <= largest * (most - chosen.len()) {
            let first_tile = rest.isolate_lowest_one();
            let next = groups.iter().filter(|&group| group & !rest == 0 && group & first_tile != 0);
            open.extend(next.rev().map(|&group| ([&chosen[..], &[group]].concat(), rest ^ group)));
        }
    }
    whole
}
