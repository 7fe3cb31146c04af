//! The positions of a small board as numbers, and moves as arithmetic on them.

use std::ops::Range;

use arrayvec::ArrayVec;
use tilegap_search::ranked::Ranked;
use tilegap_search::{Puzzle, permutation};

use crate::tiles::{Move, Size};

/// The next shape, 3×4, has 240 million positions.
pub const MAX_CELLS: usize = 10;

/// The blank's cell, and the rank of the tiles' homes in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PackedBoard(u32);

impl PackedBoard {
    #[inline(always)]
    pub const fn new(blank: u8, order: u32) -> Self {
        Self(order << 4 | blank as u32)
    }

    /// Orders 2k and 2k + 1 differ by one swap, so just one of them is solvable.
    #[inline(always)]
    pub fn rank(self, cells: usize) -> u32 {
        self.order() / 2 * cells as u32 + self.blank() as u32
    }

    #[inline(always)]
    fn blank(self) -> usize {
        self.0 as usize & 15
    }

    #[inline(always)]
    fn order(self) -> u32 {
        self.0 >> 4
    }
}

/// The positions that can reach a goal whose blank is at `blank_home`.
pub(super) struct Space {
    pub size: Size,
    blank_home: usize,
    /// A bit for each cell of the blank with which a solvable order has an odd number of
    /// inversions: a vertical move carries a tile past width − 1 others, and a sideways one past none.
    pub odd_blanks: u32,
    /// A rank that no position has.
    pub spare_rank: u32,
    /// For each cell of the blank, its moves in order.
    slides: Vec<ArrayVec<Slide, 4>>,
}

/// One move from one cell of the blank.
///
/// A sideways move keeps the tiles' order, and a vertical one rotates a run of them. That changes
/// only the run's digits of the rank, in a way that depends on those digits alone.
struct Slide {
    step: Move,
    /// 2^64 over the weight of the digit before the run, rounded up. Multiplying a rank by it
    /// drops the earlier digits, and leaves the others as a fraction.
    reciprocal: u64,
    /// For each value of the run's digits, what to add to the position.
    changes: Box<[u32]>,
}

impl Slide {
    fn new(size: Size, from: usize, step: Move, to: usize) -> Self {
        let tiles = size.cells() - 1;
        let run = from.min(to)..from.max(to);
        let blank_change = (to as u32).wrapping_sub(from as u32);
        if run.len() == 1 {
            return Self { step, reciprocal: 0, changes: [blank_change].into() };
        }
        let ranks = permutation::count(tiles - run.start);
        let weight = permutation::count(tiles - run.end);
        let change = |rank: u64| {
            let moved = rotated(rank, tiles, run.clone(), step);
            ((moved.wrapping_sub(rank) as u32) << 4).wrapping_add(blank_change)
        };
        let changes = (0..ranks).step_by(weight as usize).map(change).collect();
        Self { step, reciprocal: u64::MAX / ranks + 1, changes }
    }

    #[inline(always)]
    fn apply(&self, position: PackedBoard) -> PackedBoard {
        let fraction = self.reciprocal.wrapping_mul(position.order().into());
        let digits = (u128::from(fraction) * self.changes.len() as u128) >> 64;
        PackedBoard(position.0.wrapping_add(self.changes[digits as usize]))
    }
}

/// The rank of an order of `tiles` after the blank's vertical `step` across `run`.
fn rotated(rank: u64, tiles: usize, run: Range<usize>, step: Move) -> u64 {
    let order = &mut [0; MAX_CELLS][..tiles];
    permutation::unrank(rank, order);
    match step {
        Move::Down => order[run].rotate_right(1),
        _ => order[run].rotate_left(1),
    }
    permutation::rank(order)
}

impl Space {
    pub fn new(size: Size, blank_home: usize) -> Self {
        let slides_from = |from| {
            let slide = |step| Some(Slide::new(size, from, step, size.neighbour(from, step)?));
            Move::ALL.into_iter().filter_map(slide).collect()
        };
        let (cells, width) = (0..size.cells(), size.width());
        let is_odd = |cell: &usize| (cell / width + blank_home / width) * (width - 1) % 2 == 1;
        Self {
            size,
            blank_home,
            odd_blanks: cells.clone().filter(is_odd).map(|cell| 1 << cell).sum(),
            spare_rank: permutation::count(size.cells()) as u32 / 2,
            slides: cells.map(slides_from).collect(),
        }
    }

    pub fn goal(&self) -> PackedBoard {
        PackedBoard::new(self.blank_home as u8, 0)
    }

    /// The position after `step`, which must be legal.
    pub fn after(&self, position: PackedBoard, step: Move) -> PackedBoard {
        let slide = self.slides[position.blank()].iter().find(|slide| slide.step == step);
        slide.expect("the step is legal").apply(position)
    }
}

impl Puzzle for Space {
    type State = PackedBoard;
    type Move = Move;

    #[inline(always)]
    fn moves(&self, &position: &PackedBoard, mut visit: impl FnMut(Move, PackedBoard)) {
        for slide in &self.slides[position.blank()] {
            visit(slide.step, slide.apply(position));
        }
    }

    fn is_goal(&self, &position: &PackedBoard) -> bool {
        position == self.goal()
    }
}

impl Ranked for Space {
    fn ranks(&self) -> usize {
        self.spare_rank as usize + 1
    }

    #[inline(always)]
    fn rank(&self, position: &PackedBoard) -> usize {
        position.rank(self.slides.len()) as usize
    }
}
