//! The graph that a build searches: the moves between its rows, and what each does to the order of
//! the tiles.

use tilegap_search::{Control, Stop};

use super::Pattern;
use super::ranks::Ranks;
use crate::bits::reorder;
use crate::tiles::bitset_bfs::{Gather, Graph, Shuffle};

/// The moves out of every row, listed once for all the levels of a build.
pub(super) struct Moves {
    /// Each move as 64 times the row that it leads to, plus its [`shuffle_number`].
    edges: Vec<u32>,
    /// Where each row's edges start, and where the last one's end.
    starts: Vec<u32>,
    shuffles: Vec<Shuffle>,
}

impl Moves {
    pub fn new(pattern: Pattern, ranks: &Ranks) -> Self {
        let shuffles = shuffles(pattern.tiles(), pattern.size.width(), ranks);
        Self { edges: Vec::new(), starts: vec![0], shuffles }
    }

    /// Adds a move to `row` that takes a tile from one place in the order to another.
    #[inline(always)]
    pub fn push(&mut self, row: usize, from: u32, to: u32) {
        self.edges.push((row as u32) << 6 | shuffle_number(from, to));
    }

    /// The fewest moves from `start` to each row, whatever they do to the order.
    pub fn distances(&self, start: usize, control: &Control) -> Result<Vec<u8>, Stop> {
        let (mut distances, mut queue) = (vec![u8::MAX; self.starts.len() - 1], vec![start as u32]);
        distances[start] = 0;
        for next in 0.. {
            let Some(&row) = queue.get(next) else { break };
            if next % (1 << 16) == 0 {
                control.check()?;
            }
            for &edge in self.of(row as usize) {
                if distances[edge as usize >> 6] == u8::MAX {
                    distances[edge as usize >> 6] = distances[row as usize] + 1;
                    queue.push(edge >> 6);
                }
            }
        }
        Ok(distances)
    }

    #[inline(always)]
    fn of(&self, row: usize) -> &[u32] {
        &self.edges[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// Ends the list of one row's moves, and starts the next row's.
    #[inline(always)]
    pub fn end_row(&mut self) {
        self.starts.push(self.edges.len() as u32);
    }
}

impl Graph for Moves {
    fn shuffles(&self) -> &[Shuffle] {
        &self.shuffles
    }

    #[inline(always)]
    fn neighbours(&self, row: usize, gather: &mut Gather<'_>) {
        for &edge in self.of(row) {
            gather.take(edge as usize >> 6, edge as usize & 63);
        }
    }
}

/// Numbers the change of order when a tile goes from one place in it to another. 0 is no change.
#[inline(always)]
fn shuffle_number(from: u32, to: u32) -> u32 {
    match from.abs_diff(to) {
        0 => 0,
        // Passing one tile is the same swap in either direction.
        1 => 8 * from.min(to) + from.max(to),
        _ => 8 * from + to,
    }
}

/// The shuffles by their numbers. Those that no move on a board this wide needs are empty.
fn shuffles(tiles: usize, width: usize, ranks: &Ranks) -> Vec<Shuffle> {
    let mut orders = vec![0];
    for tile in 0..tiles as u32 {
        let insertions = |order| (0..=tile).map(move |to| reorder::<3>(order << 3 | tile, 0, to));
        orders = orders.into_iter().flat_map(insertions).collect();
    }
    orders.sort_unstable_by_key(|&order| ranks.of_order(order));
    let shuffle = |number: u32| {
        let (from, to) = (number / 8, number % 8);
        let is_possible = from.max(to) < tiles as u32 && from.abs_diff(to) < width as u32;
        if is_possible && number != 0 && shuffle_number(from, to) == number {
            Shuffle::new(orders.iter().map(|&order| ranks.of_order(reorder::<3>(order, from, to))))
        } else {
            Shuffle::default()
        }
    };
    (0..64).map(shuffle).collect()
}
