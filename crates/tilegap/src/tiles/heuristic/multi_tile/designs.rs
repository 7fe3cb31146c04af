//! Sets of patterns that are used together, from cheap to strong.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::bits::{ones, ordinal};
use crate::tiles::bitset_bfs::Axis;
use crate::tiles::pdb::Pattern;
use crate::tiles::pdb::symmetry::Symmetry;
use crate::tiles::{Metric, Size};

/// The most cells for which there are tables.
pub const MOST_CELLS: usize = 16;
/// The most lookups that bound a node.
pub(super) const MOST_VIEWS: usize = 8;

/// A PDB, and a reflection that takes the lane of the goal's last slide to the PDB's goal lane.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub pattern: Pattern,
    pub map: Symmetry,
    /// For each home, 0 if its tile is not in the pattern, and else 8 plus its ordinal.
    pub labels: [u8; MOST_CELLS],
}

/// The views of one heuristic tier. They cover every tile, or all but one, whose place parity fixes.
pub struct Design {
    pub(super) size: Size,
    /// For each ending.
    pub(super) views: [Vec<View>; 2],
    /// About how many times fewer nodes they need than the crossings bound, on a typical board.
    pub strength: f64,
}

/// The designs for a board, weakest first.
pub fn designs(size: Size, blank_home: usize) -> Vec<Design> {
    if size.cells() > MOST_CELLS {
        return Vec::new();
    }
    let largest = (size.cells() - 2).min(8);
    let design = |tiles: usize| Design {
        size,
        views: Axis::BOTH.map(|ending| views(size, blank_home, ending, tiles)),
        // Fitted to 4x4: each tile more in a pattern gains more on a larger board.
        strength: (size.cells() as f64 / 2.5).powi(tiles as i32),
    };
    (largest.min(4)..=largest).map(design).collect()
}

/// Patterns cut from bands of rows until they cover the tiles, and then one from a band of columns.
fn views(size: Size, blank_home: usize, ending: Axis, tiles: usize) -> Vec<View> {
    let row_of = |map: &Symmetry| map.cell(blank_home) / map.upright().width();
    let mut maps: Vec<_> = Symmetry::flips(size, ending == Axis::Vertical).collect();
    let row = maps.iter().map(row_of).min().expect("there are four");
    maps.retain(|map| row_of(map) == row);
    let (image, width) = (maps[0].upright(), maps[0].upright().width());
    let mut cells: Vec<_> = (0..size.cells()).filter(|&cell| cell != row * width).collect();
    let pattern = |cells: &[usize]| {
        let homes = cells.iter().map(|cell| 1 << cell).sum();
        Pattern::checked(Metric::Mtm, image, homes, row * width).expect("a few of the tiles")
    };
    let homes_of = |cells: &[usize]| View::new(pattern(cells), maps[0], blank_home).homes();

    let (mut views, mut seen) = (Vec::<View>::new(), 0u64);
    loop {
        let is_last = ones(seen).count() + 2 >= size.cells() && !views.is_empty();
        cells.sort_by_key(|&cell| match is_last {
            false => (homes_of(&[cell]) & seen != 0, Reverse(cell / width), cell),
            true => (false, Reverse(width - cell % width), size.cells() - cell),
        });
        for &map in &maps {
            let view = View::new(pattern(&cells[..tiles]), map, blank_home);
            if views.iter().all(|other| other.homes() != view.homes()) {
                seen |= views.push_mut(view).homes();
            }
        }
        // One pattern of nearly all the tiles is exact already.
        if is_last || tiles + 2 >= size.cells() {
            views.truncate(MOST_VIEWS);
            return views;
        }
    }
}

impl View {
    fn new(pattern: Pattern, map: Symmetry, blank_home: usize) -> Self {
        let (mut labels, blank) = ([0; MOST_CELLS], map.cell(blank_home));
        for home in (0..pattern.size().cells()).filter(|&home| home != blank_home) {
            // A pattern names tiles by where they lie once the blank has slid to its row's start.
            let cell = map.cell(home);
            let cell = cell + usize::from((pattern.blank_home()..blank).contains(&cell));
            if pattern.homes() >> cell & 1 == 1 {
                labels[home] = 8 | ordinal(pattern.homes(), cell) as u8;
            }
        }
        Self { pattern, map, labels }
    }

    /// The homes of the tiles in its pattern.
    pub fn homes(&self) -> u64 {
        (0..MOST_CELLS).filter(|&home| self.labels[home] != 0).map(|home| 1 << home).sum()
    }
}

impl Design {
    /// The lookups that bound a node.
    pub(super) fn lookups(&self) -> usize {
        self.views[0].len().max(self.views[1].len())
    }

    pub fn patterns(&self) -> BTreeSet<Pattern> {
        self.views.iter().flatten().map(|view| view.pattern).collect()
    }
}
