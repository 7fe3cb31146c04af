//! Linear conflict: the table-free heuristic in single-tile moves, for boards of any size.
//!
//! Tiles that stand in their home row cannot pass each other there. All but an increasing
//! subsequence of them must leave the row and come back, at two vertical moves each that Manhattan
//! distance does not count. Columns add horizontal moves in the same way (Hansson, Mayer and Yung).

use smallvec::SmallVec;
use tilegap_search::ida::{Batch, Level, Tree};
use tilegap_search::simd::accelerated;

use crate::tiles::Move;
use crate::tiles::puzzle::task::Task;

/// A cell's column and row.
type Point = [u16; 2];
/// The blank's home on a [`Grid`]: in no line.
const NOWHERE: Point = [u16::MAX; 2];
/// Conflicts count only between tiles whose homes lie in the same run of this many cells, so that
/// a subsequence fits a word.
const RUN: u16 = 64;

/// The home of the tile in each cell.
#[derive(Clone)]
struct Grid {
    homes: SmallVec<Point, 64>,
    /// The width and the height.
    sides: [usize; 2],
}

impl Grid {
    #[inline(always)]
    fn cell(&self, [column, row]: Point) -> usize {
        usize::from(row) * self.sides[0] + usize::from(column)
    }

    /// The cells of the row (`along` 0) or the column (`along` 1) that has this `number`.
    #[inline(always)]
    fn line(&self, along: usize, number: u16) -> impl Iterator<Item = usize> + use<> {
        let strides = [1, self.sides[0]];
        let (first, stride) = (usize::from(number) * strides[1 - along], strides[along]);
        (0..self.sides[along]).map(move |place| first + place * stride)
    }

    /// The number of tiles that must leave one line.
    fn conflicts(&self, along: usize, number: u16) -> u32 {
        let mut runs: SmallVec<u64, 4> =
            std::iter::repeat_n(0, self.sides[along].div_ceil(RUN.into())).collect();
        let mut residents = 0;
        for home in self.line(along, number).map(|cell| self.homes[cell]) {
            if home[1 - along] == number {
                let ends = &mut runs[usize::from(home[along] / RUN)];
                *ends = extended(*ends, 1 << (home[along] % RUN));
                residents += 1;
            }
        }
        residents - runs.iter().map(|ends| ends.count_ones()).sum::<u32>()
    }

    /// Whether the tile with this `home`, standing at `place` in its home line, adds a conflict.
    #[inline(always)]
    fn adds_conflict(&self, along: usize, home: Point, place: u16) -> bool {
        let (mut with, mut without) = (0, 0);
        let number = home[1 - along];
        for (at, cell) in self.line(along, number).enumerate() {
            let is_it = at == usize::from(place);
            let other = if is_it { home } else { self.homes[cell] };
            let counts = (other[1 - along] == number) & (other[along] / RUN == home[along] / RUN);
            let bit = u64::from(counts) << (other[along] % RUN);
            with = extended(with, bit);
            without = extended(without, if is_it { 0 } else { bit });
        }
        with.count_ones() == without.count_ones()
    }

    /// Whether the bound rises by one, or else falls by one, as a tile goes `from` a cell `to` the
    /// blank's along `axis`. The order of the tiles in that line stays as it was.
    #[inline(always)]
    fn rises(&self, from: Point, to: Point, axis: usize) -> bool {
        let (home, across) = (self.homes[self.cell(from)], 1 - axis);
        let is_away = to[axis].abs_diff(home[axis]) > from[axis].abs_diff(home[axis]);
        let meets_home_line = home[axis] == from[axis] || home[axis] == to[axis];
        is_away != (meets_home_line && self.adds_conflict(across, home, from[across]))
    }
}

/// Patience sorting: `ends` has the least last value of an increasing subsequence of each length,
/// and `bit` is the next value, or 0 for none.
#[inline(always)]
fn extended(ends: u64, bit: u64) -> u64 {
    let greater = ends & bit.wrapping_neg();
    ends ^ greater.isolate_lowest_one() | bit
}

/// The tree of one task under linear conflict. It prunes no sequence but a move and its undoing.
pub struct LinearConflictTree {
    grid: Grid,
    blank: Point,
    bound: u32,
}

impl LinearConflictTree {
    pub fn new(task: &Task) -> Self {
        let sides = [task.size.width(), task.size.height()];
        let point = |cell: u16| [cell % sides[0] as u16, cell / sides[0] as u16];
        let mut grid = Grid { homes: task.homes.iter().map(|&home| point(home)).collect(), sides };
        grid.homes[task.blank] = NOWHERE;
        let lines = (0..2).flat_map(|along| (0..sides[1 - along]).map(move |n| (along, n as u16)));
        let conflicts: u32 = lines.map(|(along, number)| grid.conflicts(along, number)).sum();
        Self { grid, blank: point(task.blank as u16), bound: task.manhattan() + 2 * conflicts }
    }
}

/// A node holds no board, since boards may be huge. Each thread plays moves on one [`Cursor`].
#[derive(Clone, Copy)]
pub struct Node {
    /// Tells it from every other node of this thread.
    serial: u64,
    blank: Point,
    came_from: Point,
    /// The moves to spare beyond the bound.
    slack: u32,
}

/// One thread's board, and the nodes from the root to where it stands.
pub struct Cursor {
    grid: Grid,
    path: Vec<Node>,
    /// The part of the way to the next node that is still to be played, last move first.
    ahead: Vec<Node>,
    serials: u64,
}

impl Cursor {
    /// Goes to the first node of `lineage`, at `depth`, by way of their last common ancestor.
    #[inline(always)]
    fn seek<'a>(&mut self, lineage: impl Iterator<Item = &'a Node>, depth: usize) {
        let mut shared = depth + 1;
        for node in lineage {
            if self.path.get(shared - 1).is_some_and(|here| here.serial == node.serial) {
                break;
            }
            self.ahead.push(*node);
            shared -= 1;
        }
        let grid = &mut self.grid;
        let mut slide = |node: &Node| {
            let cells = (grid.cell(node.blank), grid.cell(node.came_from));
            grid.homes.swap(cells.0, cells.1);
        };
        self.path.drain(shared..).rev().for_each(|node| slide(&node));
        self.path.extend(self.ahead.drain(..).rev().inspect(slide));
    }
}

impl Tree for LinearConflictTree {
    type Node = Node;
    type Move = Move;
    type Scratch = Cursor;

    const STRIDE: u32 = 2;

    fn lower_bound(&self) -> u32 {
        self.bound
    }

    fn root(&self, length: u32) -> (Node, Cursor) {
        let slack = length - self.bound;
        let root = Node { serial: 0, blank: self.blank, came_from: NOWHERE, slack };
        (root, Cursor { grid: self.grid.clone(), path: vec![root], ahead: Vec::new(), serials: 0 })
    }

    fn expand(
        &self,
        batch: Batch<'_, Node, Move>,
        cursor: &mut Cursor,
        children: &mut Level<Node, Move>,
    ) -> u64 {
        accelerated(
            #[inline(always)]
            || {
                let mut generated = 0;
                for (parent, node) in batch.nodes.iter().enumerate() {
                    cursor.seek(batch.lineage(parent), batch.depth());
                    for (step, axis, change) in STEPS {
                        let mut blank = node.blank;
                        blank[axis] = blank[axis].wrapping_add_signed(change);
                        if usize::from(blank[axis]) >= self.grid.sides[axis]
                            || blank == node.came_from
                        {
                            continue;
                        }
                        generated += 1;
                        let cost = 2 * u32::from(cursor.grid.rises(blank, node.blank, axis));
                        if let Some(slack) = node.slack.checked_sub(cost) {
                            cursor.serials += 1;
                            let (serial, came_from) = (cursor.serials, node.blank);
                            children.push(parent, step, Node { serial, blank, came_from, slack });
                        }
                    }
                }
                generated
            },
        )
    }
}

/// Each move, the coordinate of the blank that it changes, and the change.
const STEPS: [(Move, usize, i16); 4] =
    [(Move::Down, 1, 1), (Move::Left, 0, -1), (Move::Right, 0, 1), (Move::Up, 1, -1)];
