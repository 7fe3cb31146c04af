//! The breadth-first search over ranks.

use bytemuck::Pod;

use crate::ranked::Ranked;
use crate::{Control, Pages, Stop, prefetch, simd};

/// The states that are expanded together, between two looks at the limits.
const BATCH: usize = 256;

/// A value for each state, handed on move by move from the goals: the search behind
/// [`DistanceTable`](crate::ranked::DistanceTable), for tables that keep more than a distance.
pub struct Labels<L> {
    by_rank: Pages<L>,
    counts: Vec<u64>,
}

impl<L: Pod + Ord> Labels<L> {
    /// Gives `goals` the label `at_goal`. Each move then offers the state that it reaches
    /// `farther(label, move)`, and a state keeps the greatest label that it is offered.
    ///
    /// A label must be greater than those of all farther states. Zero marks the states that were
    /// not reached, so running down to it gives [`Stop::Memory`].
    pub fn spread<P: Ranked>(
        puzzle: &P,
        goals: impl IntoIterator<Item = P::State>,
        at_goal: L,
        farther: impl Fn(L, P::Move) -> L,
        control: &Control,
    ) -> Result<Self, Stop> {
        let table_bytes = (puzzle.ranks() as u64).saturating_mul(size_of::<L>() as u64);
        let spare_bytes = control.memory().checked_sub(table_bytes).ok_or(Stop::Memory)?;
        let mut labels = Self { by_rank: Pages::zeroed(puzzle.ranks())?, counts: Vec::new() };
        let (mut layer, mut next) = (Vec::new(), Vec::new());
        for goal in goals {
            offer(&mut labels.by_rank[puzzle.rank(&goal)], at_goal, goal, &mut layer);
        }
        let (mut offers, mut widest) = (Vec::new(), 0);
        while !layer.is_empty() {
            labels.counts.push(layer.len() as u64);
            for states in layer.chunks(BATCH) {
                control.check()?;
                simd::accelerated(
                    #[inline(always)]
                    || {
                        labels.list_offers(puzzle, states, &farther, &mut offers);
                        for (rank, label, state) in offers.drain(..) {
                            offer(&mut labels.by_rank[rank], label, state, &mut next);
                        }
                    },
                );
                widest = widest.max(next.len());
                if 2 * widest as u64 * size_of::<P::State>() as u64 > spare_bytes {
                    return Err(Stop::Memory);
                }
            }
            if next.first().is_some_and(|state| labels.by_rank[puzzle.rank(state)] == L::zeroed()) {
                return Err(Stop::Memory);
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(labels)
    }

    /// Lists the rank, label and state at the end of each move from `states`. Reading the table
    /// in passes of its own lets the cache misses overlap.
    #[inline(always)]
    fn list_offers<P: Ranked>(
        &self,
        puzzle: &P,
        states: &[P::State],
        farther: impl Fn(L, P::Move) -> L,
        offers: &mut Vec<(usize, L, P::State)>,
    ) {
        let (table, mut labels) = (self.by_rank(), [L::zeroed(); BATCH]);
        for (label, state) in labels.iter_mut().zip(states) {
            *label = table[puzzle.rank(state)];
        }
        for (&label, state) in labels.iter().zip(states) {
            puzzle.moves(
                state,
                #[inline(always)]
                |step, child| {
                    let rank = puzzle.rank(&child);
                    prefetch(table, rank);
                    offers.push((rank, farther(label, step), child));
                },
            );
        }
    }

    /// Each rank's label.
    #[inline]
    pub fn by_rank(&self) -> &[L] {
        &self.by_rank
    }

    /// The number of states at each distance, from 0.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }
}

/// Keeps the greater label, and adds a state that had none to `layer`. A branch on that would be
/// mispredicted often, so this always pushes the state, and takes it back if it had a label.
#[inline(always)]
fn offer<L: Pod + Ord, S>(slot: &mut L, label: L, state: S, layer: &mut Vec<S>) {
    let old = *slot;
    *slot = old.max(label);
    let kept = layer.len() + usize::from(old == L::zeroed());
    layer.push(state);
    layer.truncate(kept);
}
