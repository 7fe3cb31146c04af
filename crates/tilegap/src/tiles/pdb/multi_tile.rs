//! Pattern databases in multi-tile moves, also at one bit an entry.
//!
//! The blank's *lane* is the row or column along which it slides next. Where it stands in the lane
//! does not matter, so an entry is a lane and the pattern's placement with the blank slid to the
//! lane's start. Its distance is the number of slides that must follow the one along the lane, if
//! they alternate between the axes and the last is horizontal. Rows thus lie at even distances and
//! columns at odd ones: each slide changes the distance by exactly one, and bit 1 tells which way.
//!
//! A slide moves tiles of several patterns, so these distances do not add up.

use tilegap_search::{Control, Progress, Stop, simd};

use super::Pattern;
use super::grid::Grid;
use super::moves::Moves;
use super::ranks::Ranks;
use crate::bits::{Bits, ordinal, reorder};
use crate::parallel::in_parallel;
use crate::tiles::bitset_bfs::{Axis, BitSet, MultiTileBfs};

impl Pattern {
    /// The first slot of the lane along `axis` through `cell`. Rows come before columns.
    pub fn first_slot(self, axis: Axis, cell: usize) -> usize {
        let earlier = if axis == Axis::Vertical { self.size.height() } else { 0 };
        (earlier + axis.other().coordinate(self.size, cell)) * self.sets()
    }

    /// The slot of the goal's row, whose first entry is at distance 0.
    pub fn goal_slot(self, ranks: &Ranks) -> usize {
        self.first_slot(Axis::Horizontal, self.blank_home) + ranks.of_set(self.goal_set())
    }

    /// The homes, counted without the blank's.
    fn goal_set(self) -> u64 {
        (reorder::<1>(self.homes as u32, self.blank_home as u32, 0) >> 1).into()
    }
}

/// Bit 1 of every entry's distance, slot after slot.
pub(super) fn build(pattern: Pattern, control: &Control) -> Result<Bits, Stop> {
    let (size, sets, slot_bytes) = (pattern.size, pattern.sets(), pattern.slot_bits() / 8);
    let ranks = Ranks::new(size.cells() - 1, pattern.tiles());
    let steps = Axis::BOTH.map(|axis| steps(pattern, &ranks, axis));
    let mut seen = BitSet::new(size.cells() * sets, pattern.orders())?;
    seen.insert(pattern.blank_home * sets + ranks.of_set(pattern.goal_set()), 0);
    let mut bfs = MultiTileBfs::new(seen, size, Axis::Horizontal);
    let mut bits = Bits::zeroed(pattern.bytes() as usize)?;
    let name = format!("building {pattern}");
    let (total, mut done) = ((size.cells() * sets * pattern.orders()) as u64, 0);
    // Each pass flips every entry seen so far on its axis, so an entry is flipped at its own
    // distance and at every second one after it. Stopping at a multiple of four therefore leaves
    // bit 1 of that distance.
    for distances in 1.. {
        let axis = bfs.axis;
        bfs.add_level(&steps[axis as usize], control)?;
        let (rows, columns) = bits.split_at_mut(size.height() * sets * slot_bytes);
        let slots = if axis == Axis::Horizontal { rows } else { columns };
        let row_of = |slot| slot / sets * axis.other().stride(size) * sets + slot % sets;
        flip(slots, slot_bytes, |slot| bfs.seen.row_if_any(row_of(slot)), control)?;
        let before = std::mem::replace(&mut done, bfs.seen.len());
        control.report(Progress::Job { name: &name, done, total });
        if done == before && distances % 4 == 0 {
            break;
        }
    }
    Ok(bits)
}

/// XORs each slot with the bits that `flips` gives for it.
fn flip<'a>(
    slots: &mut [u8],
    slot_bytes: usize,
    flips: impl Fn(usize) -> Option<&'a [u8]> + Sync,
    control: &Control,
) -> Result<(), Stop> {
    let share = (1usize << 20).div_ceil(slot_bytes);
    let shares = slots.chunks_mut(share * slot_bytes).zip((0..).step_by(share));
    in_parallel(shares, control, |(slots, first)| {
        simd::accelerated(
            #[inline(always)]
            || {
                for (bits, slot) in slots.chunks_exact_mut(slot_bytes).zip(first..) {
                    let flips = flips(slot).unwrap_or_default();
                    bits.iter_mut().zip(flips).for_each(|(bits, flips)| *bits ^= flips);
                }
            },
        );
        Ok(())
    })
    .map(drop)
}

/// The single steps along `axis`. A row is the blank's cell and a set of the other cells, counted
/// without it, so that a sideways step changes neither the set nor the order.
fn steps(pattern: Pattern, ranks: &Ranks, axis: Axis) -> Moves {
    let (size, sets, mut steps) = (pattern.size, pattern.sets(), Moves::new(pattern, ranks));
    for cell in 0..size.cells() {
        let is_next = |&end: &usize| end.abs_diff(cell) == axis.stride(size);
        let ends: Vec<_> = axis.lane(size, cell).filter(is_next).collect();
        for set in Grid::new(size).sets(pattern.tiles()).take(sets) {
            for &end in &ends {
                let (from, to) = if cell < end { (end - 1, cell) } else { (end, cell - 1) };
                let moved = reorder::<1>(set as u32, from as u32, to as u32).into();
                let is_ours = set >> from & 1 == 1;
                let (from, to) =
                    if is_ours { (ordinal(set, from), ordinal(moved, to)) } else { (0, 0) };
                steps.push(end * sets + ranks.of_set(moved), from, to);
            }
            steps.end_row();
        }
    }
    steps
}
