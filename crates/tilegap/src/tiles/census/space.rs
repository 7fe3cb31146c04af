//! Every position of a board, as rows of bits.
//!
//! A position is the blank's cell and the order of the tiles, read without the blank. A sideways
//! move keeps that order, and a vertical one rotates a short *window* of it. The blank's cell fixes
//! the order's parity, so half of the order's lexicographic rank is index enough. The last eight
//! places of an order are its *tail*, and the others its *head*. A row holds the orders that share
//! a head.

use std::iter::repeat_n;

use tilegap_search::{Stop, permutation};

use crate::tiles::bitset_bfs::{BitSet, Gather, Graph, Shuffle};
use crate::tiles::{Move, Size};

/// The length of a tail.
const ROW_PLACES: usize = 8;

/// The positions that can reach one goal, on a board two or three cells wide.
pub(super) struct Space {
    pub size: Size,
    blank_home: usize,
    /// The number of heads, and so of rows for each cell of the blank.
    heads: usize,
    /// For each cell, where its vertical moves lead.
    vertical_moves: Vec<Vec<VerticalMove>>,
    shuffles: Vec<Shuffle>,
    /// For each head, whether its tiles begin an odd number of inversions.
    is_head_odd: Vec<bool>,
}

struct VerticalMove {
    /// The first row of the cell that the blank reaches.
    first_row: usize,
    effect: RowEffect,
}

/// What a vertical move does to a row, which depends on where its window lies.
enum RowEffect {
    /// In the tail: the bits are permuted, by this shuffle for even tails and the next for odd
    /// ones.
    Shuffle(usize),
    /// In the head: rows move whole, this many together.
    Rows(Rotation, usize),
    /// Across both: a row moves in this many runs of bits. On so narrow a board a run is at least
    /// half the orders of six tiles, which is whole bytes.
    Runs(Rotation, usize),
}

/// What rotating a window of an order does to its rank. Only the window's Lehmer digits change.
struct Rotation {
    digits: Vec<u16>,
    /// The number of orders of the places after the window.
    run: usize,
}

impl Rotation {
    /// Takes the tile in place `from` of `tiles` to place `to`.
    fn new(tiles: usize, from: usize, to: usize) -> Self {
        let (mut order, window) = (vec![0; tiles - from.min(to)], from.abs_diff(to) + 1);
        let run = permutation::count(order.len() - window);
        let rotate = |digits| {
            permutation::unrank(digits * run, &mut order);
            order[..window].rotate_left(if from < to { 1 } else { window - 1 });
            (permutation::rank(&order) / run) as u16
        };
        let span = permutation::count(tiles - from.min(to)) / run;
        Self { digits: (0..span).map(rotate).collect(), run: run as usize }
    }

    /// The new number of a `unit` of consecutive ranks, where `in_run` such units make a run.
    #[inline(always)]
    fn apply(&self, unit: usize, in_run: usize) -> usize {
        let digits = unit / in_run % self.digits.len();
        unit - digits * in_run + usize::from(self.digits[digits]) * in_run
    }
}

impl Space {
    /// The rows for each cell of the blank, and the bits in a row.
    pub fn shape(size: Size) -> (u64, usize) {
        let tiles = size.cells() - 1;
        let tails = permutation::count(tiles.min(ROW_PLACES));
        (permutation::count(tiles) / tails, tails as usize / 2)
    }

    pub fn new(size: Size, blank_home: usize) -> Self {
        let (tiles, heads) = (size.cells() - 1, Self::shape(size).0 as usize);
        let is_head_odd = parities(tiles.min(ROW_PLACES) + 1, tiles);
        let (vertical_moves, shuffles) = (Vec::new(), vec![Shuffle::default()]);
        let mut space = Self { size, blank_home, heads, vertical_moves, shuffles, is_head_odd };
        for cell in 0..size.cells() {
            let ends = [Move::Up, Move::Down].map(|step| size.neighbour(cell, step));
            let vertical_moves =
                ends.into_iter().flatten().map(|end| space.vertical_move(cell, end)).collect();
            space.vertical_moves.push(vertical_moves);
        }
        space
    }

    /// The move of the blank from `cell` to `end`.
    fn vertical_move(&mut self, cell: usize, end: usize) -> VerticalMove {
        let tiles = self.size.cells() - 1;
        let (from, to) = if cell < end { (end - 1, cell) } else { (end, cell - 1) };
        let rotation = Rotation::new(tiles, from, to);
        let (tail, orders) = (tiles.min(ROW_PLACES), 2 * Self::shape(self.size).1);
        let effect = if from.min(to) >= tiles - tail {
            let is_odd = parities(2, tail);
            self.shuffles.extend([false, true].map(|parity| {
                let ranks =
                    (0..orders / 2).map(|bit| 2 * bit + usize::from(is_odd[2 * bit] != parity));
                Shuffle::new(ranks.map(|rank| rotation.apply(rank, rotation.run) / 2))
            }));
            RowEffect::Shuffle(self.shuffles.len() - 2)
        } else if rotation.run >= orders {
            let rows = rotation.run / orders;
            RowEffect::Rows(rotation, rows)
        } else {
            let runs = orders / rotation.run;
            RowEffect::Runs(rotation, runs)
        };
        VerticalMove { first_row: end * self.heads, effect }
    }

    /// The number of positions.
    pub fn len(&self) -> u64 {
        permutation::count(self.size.cells()) / 2
    }

    /// The set that holds only the goal.
    pub fn goal(&self) -> Result<BitSet, Stop> {
        let mut set = BitSet::new(self.size.cells() * self.heads, Self::shape(self.size).1)?;
        set.insert(self.blank_home * self.heads, 0);
        Ok(set)
    }

    /// For each row, the single-tile moves that take its blank home.
    pub fn nearest(&self) -> Vec<u8> {
        let distance = |cell| self.size.distance(cell, self.blank_home) as u8;
        (0..self.size.cells()).flat_map(|cell| repeat_n(distance(cell), self.heads)).collect()
    }

    /// Whether the orders with the blank in `cell` are odd. A vertical move passes `width - 1` tiles.
    #[inline(always)]
    fn is_odd_order(&self, cell: usize) -> bool {
        let width = self.size.width();
        (cell / width).abs_diff(self.blank_home / width) * (width - 1) % 2 == 1
    }

    /// For each cell of a position, the goal cell of what lies there.
    pub fn homes(&self, row: usize, bit: usize) -> Vec<usize> {
        let (blank, head, tiles) = (row / self.heads, row % self.heads, self.size.cells() - 1);
        let mut order = vec![0; tiles];
        permutation::unrank(
            2 * (head as u64 * Self::shape(self.size).1 as u64 + bit as u64),
            &mut order,
        );
        let smaller_after = |i: usize| order[i..].iter().filter(|&&tile| tile < order[i]).count();
        if ((0..tiles).map(smaller_after).sum::<usize>() % 2 == 1) != self.is_odd_order(blank) {
            order.swap(tiles - 2, tiles - 1);
        }
        let home = |tile: u8| usize::from(tile) + usize::from(usize::from(tile) >= self.blank_home);
        let mut homes: Vec<usize> = order.into_iter().map(home).collect();
        homes.insert(blank, self.blank_home);
        homes
    }
}

/// Whether each number has an odd sum of digits, in the radices from `most` down to `least`.
/// The digits of a rank add up to the inversions of its order.
fn parities(least: usize, most: usize) -> Vec<bool> {
    (least..=most).fold(vec![false], |lower, radix| {
        (0..radix).flat_map(|digit| lower.iter().map(move |&odd| odd != (digit % 2 == 1))).collect()
    })
}

impl Graph for Space {
    fn shuffles(&self) -> &[Shuffle] {
        &self.shuffles
    }

    #[inline(always)]
    fn neighbours(&self, row: usize, gather: &mut Gather<'_>) {
        let (cell, head) = (row / self.heads, row % self.heads);
        for step in [Move::Left, Move::Right] {
            if let Some(beside) = self.size.neighbour(cell, step) {
                gather.take(beside * self.heads + head, 0);
            }
        }
        for VerticalMove { first_row, effect } in &self.vertical_moves[cell] {
            match *effect {
                RowEffect::Shuffle(even) => {
                    let is_tail_odd = self.is_odd_order(cell) != self.is_head_odd[head];
                    gather.take(first_row + head, even + usize::from(is_tail_odd));
                }
                RowEffect::Rows(ref rotation, rows_in_run) => {
                    gather.take(first_row + rotation.apply(head, rows_in_run), 0);
                }
                RowEffect::Runs(ref rotation, runs) => {
                    let sources = (0..runs).map(|run| rotation.apply(head * runs + run, 1));
                    gather.runs(
                        rotation.run / 16,
                        sources.map(|run| (first_row + run / runs, run % runs)),
                    );
                }
            }
        }
    }
}
