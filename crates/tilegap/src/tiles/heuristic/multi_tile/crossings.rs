//! The crossings bound: the table-free heuristic in multi-tile moves, for boards of any size.
//!
//! A slide takes at most one tile across the border between two rows, and all its tiles go the same
//! way. So there are at least as many downward slides as tiles that must go down across any one
//! border, and likewise for the other three ways. Between two slides along one axis lies one along
//! the other, so `n` vertical slides make `2n - 1` moves, or `2n` if the next is horizontal.

use tilegap_search::ida::{Batch, Level, Tree};

use crate::tiles::Size;
use crate::tiles::bitset_bfs::Axis;
use crate::tiles::puzzle::task::Task;

/// The slides from a start, pruned by the tiles that must cross each border.
pub struct CrossingsTree {
    start: CrossingsState,
}

/// A board that follows the search. Nodes hold only the blank's cell, since boards may be huge.
#[derive(Clone)]
pub struct CrossingsState {
    size: Size,
    homes: Vec<u16>,
    /// The blank's cell at the start and after each slide.
    trail: Vec<usize>,
    /// For each axis, the tiles that must cross each border along it forwards, and backwards.
    crossings: [[Counts; 2]; 2],
}

/// A count for each border, with a histogram that gives their maximum in constant time.
#[derive(Clone)]
struct Counts {
    of_border: Vec<u16>,
    /// The number of borders with each count.
    borders: Vec<u32>,
}

impl Counts {
    fn new(changes: impl Iterator<Item = i32>) -> Self {
        let add = |sum: &mut i32, change| {
            *sum += change;
            Some(*sum as u16)
        };
        let of_border: Vec<_> = changes.scan(0, add).collect();
        let mut borders = vec![0; usize::from(of_border.iter().copied().fold(0, u16::max)) + 1];
        of_border.iter().for_each(|&count| borders[usize::from(count)] += 1);
        Self { of_border, borders }
    }

    fn greatest(&self) -> u32 {
        self.borders.len() as u32 - 1
    }

    fn step(&mut self, border: usize, rises: bool) {
        let count = &mut self.of_border[border];
        self.borders[usize::from(*count)] -= 1;
        *count = if rises { *count + 1 } else { *count - 1 };
        match self.borders.get_mut(usize::from(*count)) {
            Some(borders) => *borders += 1,
            None => self.borders.push(1),
        }
        self.borders.pop_if(|borders| *borders == 0);
    }
}

impl CrossingsTree {
    pub fn new(task: &Task) -> Self {
        let size = task.size;
        let crossings = Axis::BOTH.map(|axis| {
            let mut changes = vec![[0; 2]; axis.extent(size)];
            for (cell, home) in task.tiles() {
                let [from, to] = [cell, home].map(|cell| axis.coordinate(size, cell));
                changes[from.min(to)][usize::from(to < from)] += 1;
                changes[from.max(to)][usize::from(to < from)] -= 1;
            }
            [0, 1].map(|way| Counts::new(changes.iter().map(|change| change[way])))
        });
        let (homes, trail) = (task.homes.to_vec(), vec![task.blank]);
        Self { start: CrossingsState { size, homes, trail, crossings } }
    }
}

impl CrossingsState {
    /// The slides that are needed along `axis`.
    fn slides(&self, axis: Axis) -> u32 {
        self.crossings[axis as usize].iter().map(Counts::greatest).sum()
    }

    /// Moves the blank between two cells of a row or a column.
    fn slide(&mut self, mut blank: usize, end: usize) {
        let axis = Axis::between(self.size, blank, end);
        let stride = axis.stride(self.size);
        let mut place = axis.coordinate(self.size, blank);
        while blank != end {
            let is_back = blank < end;
            let (from, border) =
                if is_back { (blank + stride, place) } else { (blank - stride, place - 1) };
            let is_home_ahead = axis.coordinate(self.size, self.homes[from].into()) > border;
            self.crossings[axis as usize][usize::from(!is_home_ahead)]
                .step(border, is_home_ahead == is_back);
            self.homes.swap(blank, from);
            (blank, place) = (from, border + usize::from(is_back));
        }
    }

    /// Takes back the slides that are not on `trail`, and makes the rest of it.
    fn follow(&mut self, trail: &[usize]) {
        let shared = self.trail.iter().zip(trail).take_while(|(a, b)| a == b).count();
        for depth in (shared..self.trail.len()).rev() {
            self.slide(self.trail[depth], self.trail[depth - 1]);
        }
        for depth in shared..trail.len() {
            self.slide(trail[depth - 1], trail[depth]);
        }
        self.trail.truncate(shared);
        self.trail.extend(&trail[shared..]);
    }
}

/// The moves that hold `first` slides along the first axis and `second` along the other.
fn moves(first: u32, second: u32) -> u32 {
    (2 * first).saturating_sub(1).max(2 * second)
}

impl Tree for CrossingsTree {
    type Node = u16;
    type Move = u16;
    type Scratch = CrossingsState;

    fn lower_bound(&self) -> u32 {
        let [across, down] = Axis::BOTH.map(|axis| self.start.slides(axis));
        moves(across, down).min(moves(down, across))
    }

    fn root(&self, _length: u32) -> (u16, CrossingsState) {
        (self.start.trail[0] as u16, self.start.clone())
    }

    fn expand(
        &self,
        batch: Batch<'_, u16, u16>,
        position: &mut CrossingsState,
        children: &mut Level<u16, u16>,
    ) -> u64 {
        let (size, mut trail, mut generated) = (position.size, Vec::new(), 0);
        for parent in 0..batch.nodes.len() {
            trail.clear();
            trail.extend(batch.lineage(parent).map(|&cell| usize::from(cell)));
            let blank = trail[0];
            let last = trail.get(1).map(|&before| Axis::between(size, before, blank));
            trail.reverse();
            position.follow(&trail);
            for axis in Axis::BOTH.into_iter().filter(|&axis| Some(axis) != last) {
                let (other, mut at) = (position.slides(axis.other()), blank);
                if moves(position.slides(axis), other) > batch.moves_left + 1 {
                    continue;
                }
                for end in axis.lane(size, blank).filter(|&end| end != blank) {
                    position.slide(std::mem::replace(&mut at, end), end);
                    generated += 1;
                    if moves(other, position.slides(axis)) <= batch.moves_left {
                        children.push(parent, end as u16, end as u16);
                    }
                }
                position.slide(at, blank);
            }
        }
        generated
    }
}
