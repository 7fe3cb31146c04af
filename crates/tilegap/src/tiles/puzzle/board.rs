//! A legal arrangement of tiles.

use std::fmt;

use serde::ser::SerializeMap;
use smallvec::SmallVec;

use super::{Metric, Move, Size};
use crate::Error;

/// One number for each cell. Boards of up to 5×5 need no allocation.
pub(crate) type Cells = SmallVec<u16, 28>;

/// Tiles 1 to n − 1 and the blank, 0, each exactly once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Cells,
}

impl Board {
    /// The board with `tiles` in reading order.
    pub fn new(size: Size, tiles: &[u16]) -> Result<Self, Error> {
        let mut seen: SmallVec<bool, 64> = std::iter::repeat_n(false, size.cells()).collect();
        let is_new = |&tile: &u16| {
            seen.get_mut(usize::from(tile)).is_some_and(|s| !std::mem::replace(s, true))
        };
        if tiles.len() == size.cells() && tiles.iter().all(is_new) {
            Ok(Self::from_permutation(size, Cells::from(tiles)))
        } else {
            Err(Error::new(format!("a {size} board has each of 0 to {} once", size.cells() - 1)))
        }
    }

    /// `tiles` must hold each of 0 to n − 1 once.
    pub(crate) fn from_permutation(size: Size, tiles: Cells) -> Self {
        debug_assert_eq!(tiles.len(), size.cells());
        Self { size, tiles }
    }

    /// Its shape.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order; the blank is 0.
    #[inline]
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.tiles.chunks(self.size.width())
    }

    /// The blank's cell.
    pub fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a board has a blank")
    }

    /// Plays `steps` until one would leave the board, and returns how many were played.
    pub fn play(&mut self, steps: &[Move]) -> usize {
        let mut blank = self.blank();
        steps.iter().take_while(|&&step| self.step(&mut blank, step).is_some()).count()
    }

    /// Moves the blank, which is at `blank`, and returns the tile that takes its cell.
    #[inline]
    pub(crate) fn step(&mut self, blank: &mut usize, step: Move) -> Option<u16> {
        let next = self.size.neighbour(*blank, step)?;
        self.tiles.swap(*blank, next);
        Some(self.tiles[std::mem::replace(blank, next)])
    }

    /// Adds the JSON fields that read back as this puzzle.
    #[doc(hidden)]
    #[inline(always)] // so that the names are known when they are escaped
    pub fn serialize_with<M: SerializeMap>(
        &self,
        goal: &Self,
        metric: Metric,
        fields: &mut M,
    ) -> Result<(), M::Error> {
        self.with_text(|text| fields.serialize_entry("board", text))?;
        if self.size.height() == 1 {
            fields.serialize_entry("size", &self.size.to_string())?;
        }
        goal.with_text(|text| fields.serialize_entry("goal", text))?;
        fields.serialize_entry("metric", &metric)
    }

    /// Lends `read` the board as one line, with rows joined by `/`.
    pub(crate) fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        let mut room: SmallVec<u8, 128> =
            std::iter::repeat_n(0, "65535 ".len() * self.tiles.len()).collect();
        let (text, mut end) = (&mut room[..], 0);
        for row in self.rows() {
            for &tile in row {
                if self.tiles.len() <= 10 {
                    text[end] = b'0' + tile as u8;
                    end += 1;
                } else if tile < 100 {
                    // Whether there are tens is as good as random, so it takes no branch.
                    text[end] = b'0' + (tile / 10) as u8;
                    end += usize::from(tile >= 10);
                    text[end] = b'0' + (tile % 10) as u8;
                    end += 1;
                } else {
                    let digits = tile.ilog10() as usize + 1;
                    text[end..][..digits]
                        .copy_from_slice(itoa::Buffer::new().format(tile).as_bytes());
                    end += digits;
                }
                text[end] = b' ';
                end += 1;
            }
            text[end - 1] = b'/';
        }
        read(str::from_utf8(&text[..end - 1]).expect("digits are ASCII"))
    }
}

/// One line, with rows joined by `/`. A single row ends with one, which tells it from a flat list.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.write_str(text))?;
        f.write_str(if self.size.height() == 1 { "/" } else { "" })
    }
}

impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
