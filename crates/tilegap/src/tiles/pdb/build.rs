//! Builds a database by breadth-first search from the pattern's goal, with a row of bits for each
//! slot.

use tilegap_search::{Control, Progress, Stop, simd};

use super::Pattern;
use super::grid::Grid;
use super::index::Index;
use super::moves::Moves;
use crate::bits::{Bits, ordinal};
use crate::tiles::bitset_bfs::{BitSet, BitsetBfs};

/// Bit 1 of every entry's distance, order after order.
pub(super) fn build(pattern: Pattern, index: &Index, control: &Control) -> Result<Bits, Stop> {
    let orders = pattern.orders();
    let moves = moves(pattern, index, control)?;
    let (mut seen, mut marks) =
        (BitSet::new(index.len(), orders)?, BitSet::new(index.len(), orders)?);
    let goal = index.slot(pattern.homes, pattern.blank_home);
    seen.insert(goal, 0);
    let mut bfs = BitsetBfs::new(seen, moves.distances(goal, control)?);
    let (name, total) = (format!("building {pattern}"), index.len() as u64 * orders as u64);
    loop {
        let marks_now = (bfs.next_depth() & 2 != 0).then_some(&mut marks);
        if !bfs.add_level(&moves, marks_now, control)? {
            control.report(Progress::Job { name: &name, done: total, total });
            drop(bfs);
            return marks.columns(control);
        }
        control.report(Progress::Job { name: &name, done: bfs.seen.len(), total });
    }
}

/// The moves out of every slot.
fn moves(pattern: Pattern, index: &Index, control: &Control) -> Result<Moves, Stop> {
    let grid = Grid::new(pattern.size);
    let mut moves = Moves::new(pattern, &index.ranks);
    simd::accelerated(
        #[inline(always)]
        || {
            for (slot, (cells, region)) in index.slots().enumerate() {
                if slot % (1 << 14) == 0 {
                    control.check()?;
                }
                grid.moves(cells, region).for_each(|(from, to)| {
                    let others = cells ^ 1 << from;
                    let slot = index.slot(others | 1 << to, from);
                    moves.push(slot, ordinal(others, from), ordinal(others, to));
                });
                moves.end_row();
            }
            Ok(moves)
        },
    )
}
