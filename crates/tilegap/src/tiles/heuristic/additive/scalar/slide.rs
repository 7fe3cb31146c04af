//! A tile's move as one PDB sees it, worked out ahead so that the search makes it without a branch.

use super::GroupState;
use crate::tiles::fsm_pruning::Edge;
use crate::tiles::pdb::symmetry::Symmetry;
use crate::tiles::{Move, Size};

/// Every move of a board, by [`Edge::arrival`], in the cells of one of its symmetric images.
pub type Slides = [Slide; Edge::ARRIVALS];

#[derive(Clone, Copy, Default)]
pub struct Slide {
    /// The cell that the tile leaves and the one that it enters, and the other cells before each.
    ends: u32,
    before_from: u32,
    before_to: u32,
    /// The blank's new cell.
    pub blank: u32,
}

pub fn slides(size: Size, map: Symmetry) -> Slides {
    let mut slides = [Slide::default(); _];
    for (cell, step) in (0..size.cells()).flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
        if let Some(next) = size.neighbour(cell, step) {
            let (from, to) = (1 << map.cell(next), 1 << map.cell(cell));
            slides[Edge::new(step, next).arrival()] = Slide {
                ends: from | to,
                before_from: from - 1,
                before_to: (to - 1) & !from,
                blank: map.cell(next) as u32,
            };
        }
    }
    slides
}

/// For a tile that goes from one place in an order to another: the fields that change, and a factor
/// that rotates them. It makes two copies end to end, and the rotation is a window on those.
static ROTATIONS: [(u32, u64); 64] = {
    let (mut rotations, mut number) = ([(0, 0); 64], 0usize);
    while number < 64 {
        let (from, to) = (number / 8, number % 8);
        let width = 3 * (from.abs_diff(to) + 1);
        let (lowest, left) = if from <= to { (from, width - 3) } else { (to, 3) };
        let factor = 1 << (24 + left) | 1 << (24 + left - width);
        rotations[number] = (((1 << width) - 1) << (3 * lowest), factor);
        number += 1;
    }
    rotations
};

impl Slide {
    /// The group's state after the move, were that to lower its distance.
    #[inline(always)]
    pub(super) fn make(&self, state: GroupState) -> GroupState {
        let from = (state.cells & self.before_from).count_ones();
        let to = (state.cells & self.before_to).count_ones();
        let (fields, factor) = ROTATIONS[(8 * from + to) as usize % 64];
        let passed = state.order & fields;
        let rotated = (u64::from(passed).wrapping_mul(factor) >> 24) as u32 & fields;
        let order = (state.order ^ passed ^ rotated).wrapping_sub(1 << 30);
        GroupState { cells: state.cells ^ self.ends, order }
    }
}
