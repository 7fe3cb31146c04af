//! A board and its goal as one permutation: the form that every solver works on.

use super::board::Cells;
use super::{Board, Size};

/// A puzzle with each tile named after its goal cell, so that only the blank's home tells one
/// goal from another. It is solved when `homes[cell] == cell` everywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    pub size: Size,
    /// For each cell, the goal cell of what lies there, be it a tile or the blank.
    pub homes: Cells,
    /// Where the blank is now.
    pub blank: usize,
}

impl Task {
    /// `start` and `goal` must have the same size.
    pub fn new(start: &Board, goal: &Board) -> Self {
        let (mut home_of, mut homes) = (Cells::from(goal.tiles()), Cells::from(start.tiles()));
        let home_of = &mut home_of[..];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            home_of[usize::from(tile)] = cell as u16;
        }
        homes.iter_mut().for_each(|tile| *tile = home_of[usize::from(*tile)]);
        Self { size: start.size(), homes, blank: start.blank() }
    }

    /// The task of getting from the goal to the start.
    pub fn reversed(&self) -> Self {
        let mut homes = self.homes.clone();
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[usize::from(home)] = cell as u16;
        }
        Self { size: self.size, homes, blank: self.blank_home() }
    }

    pub fn blank_home(&self) -> usize {
        usize::from(self.homes[self.blank])
    }

    /// Each tile's cell and home, in reading order, without the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let homes = self.homes.iter().map(|&home| usize::from(home));
        homes.enumerate().filter(|&(cell, _)| cell != self.blank)
    }

    /// The sum of the tiles' distances from home. A step moves one tile by one cell, so this is
    /// a lower bound in single-tile moves, of the same parity as every solution.
    pub fn manhattan(&self) -> u32 {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home)).sum()
    }

    /// A step is one swap and moves the blank one cell, so the parity of the swaps still needed
    /// must equal that of the blank's distance from home. From 2×2 up that also suffices
    /// (Johnson and Story, 1879). In a single line, tiles keep their order.
    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        self.swaps() % 2 == self.size.distance(self.blank, self.blank_home()) % 2
    }

    /// The number of swaps in some way of sorting `homes`.
    fn swaps(&self) -> u32 {
        if self.homes.len() <= 64 {
            // Inversions, which a small board counts without a branch.
            let count = |(seen, swaps): (u64, u32), &home: &u16| {
                (seen | 1 << home, swaps + (seen >> home).count_ones())
            };
            return self.homes.iter().fold((0, 0), count).1;
        }
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = usize::from(homes[cell]);
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }
}
