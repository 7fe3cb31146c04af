//! Reflections and rotations, which let one database serve many patterns, goals and shapes.

use crate::bits::ones;
use crate::tiles::Size;
use crate::tiles::pdb::Pattern;

/// A map from a board's cells to those of its upright image, which is no wider than it is high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    size: Size,
    flips_columns: bool,
    flips_rows: bool,
    transposes: bool,
}

impl Symmetry {
    /// Eight for a square, and four for any other shape.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        let (width, height) = (size.width(), size.height());
        let maps = Self::flips(size, false).chain(Self::flips(size, true));
        maps.filter(move |map| width == height || map.transposes == (width > height))
    }

    /// The map that takes `blank_home` to the lowest cell, so that symmetric goals share databases.
    pub fn for_home(size: Size, blank_home: usize) -> Self {
        let first = Self::all(size).min_by_key(|map| map.cell(blank_home));
        first.expect("every shape has an upright image")
    }

    /// The four that transpose the board, or the four that do not, upright or not.
    pub fn flips(size: Size, transposes: bool) -> impl Iterator<Item = Self> + Clone {
        (0..4).map(move |bits| Self {
            size,
            flips_columns: bits & 1 != 0,
            flips_rows: bits & 2 != 0,
            transposes,
        })
    }

    /// The shape of the image.
    pub fn upright(self) -> Size {
        match self.transposes {
            true => Size::new(self.size.height(), self.size.width()).expect("as many cells"),
            false => self.size,
        }
    }

    pub fn cell(self, cell: usize) -> usize {
        let (width, height) = (self.size.width(), self.size.height());
        let column = if self.flips_columns { width - 1 - cell % width } else { cell % width };
        let row = if self.flips_rows { height - 1 - cell / width } else { cell / width };
        if self.transposes { column * height + row } else { row * width + column }
    }

    pub fn image(self, cells: u64) -> u64 {
        ones(cells).map(|cell| 1 << self.cell(cell)).sum()
    }

    /// The cells whose image is `cells`.
    pub fn source(self, cells: u64) -> u64 {
        let is_source = |&cell: &usize| cells >> self.cell(cell) & 1 == 1;
        (0..self.size.cells()).filter(is_source).map(|cell| 1 << cell).sum()
    }
}

/// The least of the symmetric images of the pattern with these `homes`, and the map to it.
pub fn canonical(size: Size, homes: u64, blank_home: usize) -> (Pattern, Symmetry) {
    let image =
        |map: Symmetry| (Pattern::new(map.upright(), map.image(homes), map.cell(blank_home)), map);
    let least = Symmetry::all(size).map(image).min_by_key(|&(pattern, _)| pattern);
    least.expect("every shape has an upright image")
}
