//! Every board at one distance, numbered, so that a uniform draw is one random number.

use std::hash::Hash;
use std::ops::Range;

use tilegap_search::{Control, Stop, Store};

use super::target::destinations;
use super::uniform::line_with_blank_at;
use crate::tiles::puzzle::board::Cells;
use crate::tiles::{Board, Metric, Move, Size};

/// The layers of a breadth-first search from the goal, one at a time.
pub(in crate::tiles) trait Layers: Send + Sync {
    /// Goes on to the layer at `distance`, which is past every earlier one, and returns that
    /// distance. If no board is so far, it returns the greatest, and has no layer.
    fn go_to(&mut self, distance: u32, control: &Control) -> Result<u32, Stop>;

    /// The number of boards in the layer.
    fn len(&self) -> usize;

    /// One of them. Seeded boards depend on their order.
    fn board(&self, rank: usize) -> Board;
}

/// In a single row or column, a board is just the blank's cell.
pub(super) struct Line {
    pub goal: Board,
    pub metric: Metric,
    pub blanks: Vec<usize>,
}

impl Layers for Line {
    fn go_to(&mut self, distance: u32, _: &Control) -> Result<u32, Stop> {
        let (home, cells) = (self.goal.blank(), self.goal.size().cells());
        let moves = |cell: usize| match self.metric {
            Metric::Stm => cell.abs_diff(home) as u32,
            Metric::Mtm => u32::from(cell != home),
        };
        self.blanks.clear();
        (0..cells).filter(|&cell| moves(cell) == distance).for_each(|cell| self.blanks.push(cell));
        Ok(moves(0).max(moves(cells - 1)).min(distance))
    }

    fn len(&self) -> usize {
        self.blanks.len()
    }

    fn board(&self, rank: usize) -> Board {
        line_with_blank_at(self.blanks[rank], &self.goal)
    }
}

/// A board's tiles, as a search stores them.
pub(super) trait Tiles: Clone + Eq + Hash + Send + Sync {
    /// The bytes that each cell takes outside the value itself.
    const HEAP_BYTES: usize;
    fn pack(tiles: &[u16]) -> Self;
    fn unpack(&self, cells: usize) -> Cells;
    /// Moves the tile in `cell` to the `blank`'s.
    fn slide(&mut self, cell: usize, blank: usize);
}

/// The most cells that fit a `u64`, at four bits each.
pub(super) const PACKED_CELLS: usize = 16;

impl Tiles for u64 {
    const HEAP_BYTES: usize = 0;

    fn pack(tiles: &[u16]) -> Self {
        tiles.iter().rfold(0, |rest, &tile| rest << 4 | Self::from(tile))
    }

    fn unpack(&self, cells: usize) -> Cells {
        let all: [_; PACKED_CELLS] = std::array::from_fn(|cell| (self >> (4 * cell) & 15) as u16);
        Cells::from(&all[..cells])
    }

    fn slide(&mut self, cell: usize, blank: usize) {
        let tile = *self >> (4 * cell) & 15;
        *self ^= tile << (4 * cell) | tile << (4 * blank);
    }
}

impl Tiles for Box<[u16]> {
    const HEAP_BYTES: usize = size_of::<u16>();

    fn pack(tiles: &[u16]) -> Self {
        tiles.into()
    }

    fn unpack(&self, _: usize) -> Cells {
        Cells::from(&self[..])
    }

    fn slide(&mut self, cell: usize, blank: usize) {
        self.swap(cell, blank);
    }
}

/// A plain breadth-first search.
pub(super) struct Bfs<T> {
    size: Size,
    metric: Metric,
    /// Each board so far, with its blank's cell.
    seen: Store<T, u16>,
    layer: Range<usize>,
    distance: u32,
}

impl<T: Tiles> Bfs<T> {
    pub fn new(goal: &Board, metric: Metric) -> Self {
        let mut seen = Store::new();
        seen.offer(T::pack(goal.tiles()), goal.blank() as u16);
        Self { size: goal.size(), metric, seen, layer: 0..1, distance: 0 }
    }

    /// Offers each board one move from board `number`.
    fn expand(&mut self, number: usize) {
        for step in Move::ALL {
            let mut tiles = self.seen.states()[number].clone();
            let mut blank = usize::from(self.seen.values()[number]);
            for cell in destinations(self.size, blank, step, self.metric) {
                tiles.slide(cell, blank);
                blank = cell;
                self.seen.offer(tiles.clone(), blank as u16);
            }
        }
    }

    fn admit(&mut self, control: &Control) -> Result<(), Stop> {
        let heap = self.seen.states().len() * self.size.cells() * T::HEAP_BYTES;
        self.seen.admit(heap as u64, control, |_, _, _, _| {})
    }
}

impl<T: Tiles> Layers for Bfs<T> {
    fn go_to(&mut self, distance: u32, control: &Control) -> Result<u32, Stop> {
        // Small boards are admitted many at a time, so that their cache misses overlap.
        let batch = if T::HEAP_BYTES == 0 { 32 } else { 1 };
        self.admit(control)?;
        while self.distance < distance {
            for number in self.layer.clone() {
                self.expand(number);
                if number % batch == 0 || number + 1 == self.layer.end {
                    self.admit(control)?;
                }
            }
            self.layer = self.layer.end..self.seen.states().len();
            if self.layer.is_empty() {
                break;
            }
            self.distance += 1;
        }
        Ok(self.distance)
    }

    fn len(&self) -> usize {
        self.layer.len()
    }

    fn board(&self, rank: usize) -> Board {
        let tiles = &self.seen.states()[self.layer.start + rank];
        Board::from_permutation(self.size, tiles.unpack(self.size.cells()))
    }
}
