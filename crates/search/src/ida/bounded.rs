//! IDA* for any puzzle with a lower bound.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashSet;

use super::{Batch, Deepening, Level, Objective, Tree};
use crate::{Bounded, Control, DEAD_END, Nodes, Outcome, Puzzle, Search};

/// Each thread's table of recent states stays within the processor's own cache.
const RECENT_BYTES: u64 = 1 << 19;
/// IDA* cannot prove that there is no solution, so a flood fill of the space runs beside it. That
/// visits one state for this many nodes of the search, which hides its cost.
const NODES_PER_FLOODED: u64 = 64;
const FLOOD_BYTES: u64 = 1 << 26;

/// The first shortest solution in the order of the puzzle's moves, by iterative-deepening A* on
/// all cores. It suits spaces too large to store. In one small enough to store in 64 MB, it also
/// proves that there is no solution.
///
/// ```
/// use tilegap_search::{Bounded, Control, Puzzle, ida};
///
/// /// Reach 100 by adding 1 and by doubling.
/// struct Hundred;
///
/// impl Puzzle for Hundred {
///     type State = u32;
///     type Move = char;
///     fn moves(&self, &n: &u32, mut visit: impl FnMut(char, u32)) {
///         visit('+', n + 1);
///         visit('*', n * 2);
///     }
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == 100
///     }
/// }
///
/// impl Bounded for Hundred {
///     fn lower_bound(&self, &n: &u32) -> u32 {
///         (100 / n).max(1).ilog2()
///     }
/// }
///
/// let search = ida::search(&Hundred, &1, &Control::new());
/// assert_eq!(String::from_iter(search.moves().unwrap()), "++***+**");
/// ```
pub fn search<P>(puzzle: &P, start: &P::State, control: &Control) -> Search<P::Move>
where
    P: Bounded + Sync,
    P::State: Sync,
    P::Move: Send,
{
    if puzzle.lower_bound(start) == DEAD_END {
        return Search::new(Outcome::Unsolvable, 0, Nodes::default());
    }
    let mut search = Deepening::new(Objective::default());
    let mut flood = Flood::new(start);
    let mut recent_bytes = 0;
    while search.is_open() {
        // Even an iteration of no nodes takes the flood a step further.
        let quota = search.nodes() / NODES_PER_FLOODED + u64::from(search.lower_bound());
        if flood.finds_no_goal(puzzle, quota, control) {
            return Search::shortest(Ok(None), 0, search.cost(), recent_bytes + flood.bytes());
        }
        let slots = (search.expected_nodes() / 4)
            .clamp(64, (RECENT_BYTES / size_of::<Recent<P::State>>() as u64).max(64));
        let slots = 1 << slots.ilog2();
        search.iterate(&Paths { puzzle, start, slots }, control);
        recent_bytes = (search.threads() * slots * size_of::<Recent<P::State>>()) as u64;
    }
    Search { bytes: recent_bytes + flood.bytes(), ..search.finish() }
}

/// A state that this iteration has reached, and the moves that it then had left.
type Recent<S> = Option<(S, u32)>;

struct Paths<'a, P: Puzzle> {
    puzzle: &'a P,
    start: &'a P::State,
    /// A power of two.
    slots: usize,
}

impl<P: Bounded> Paths<'_, P> {
    #[inline]
    fn slot(&self, state: &P::State) -> usize {
        FixedState::default().hash_one(state) as usize & (self.slots - 1)
    }
}

impl<P> Tree for Paths<'_, P>
where
    P: Bounded + Sync,
    P::State: Sync,
    P::Move: Send,
{
    type Node = P::State;
    type Move = P::Move;
    type Scratch = Vec<Recent<P::State>>;

    fn lower_bound(&self) -> u32 {
        self.puzzle.lower_bound(self.start).max(u32::from(!self.puzzle.is_goal(self.start)))
    }

    fn root(&self, _: u32) -> (P::State, Self::Scratch) {
        (self.start.clone(), vec![None; self.slots])
    }

    /// A state that was reached before with as many moves left is dropped: the other path is
    /// shorter, or as short and earlier, so this one does not begin the first shortest solution.
    fn expand(
        &self,
        batch: Batch<'_, P::State, P::Move>,
        recent: &mut Self::Scratch,
        children: &mut Level<P::State, P::Move>,
    ) -> u64 {
        let (left, mut generated) = (batch.moves_left, 0);
        for (parent, state) in batch.nodes.iter().enumerate() {
            let came_from = batch.lineage(parent).nth(1);
            self.puzzle.moves(state, |step, child| {
                if came_from == Some(&child) {
                    return;
                }
                generated += 1;
                if self.puzzle.lower_bound(&child) > left
                    || left == 0 && !self.puzzle.is_goal(&child)
                {
                    return;
                }
                match &mut recent[self.slot(&child)] {
                    Some((seen, had_left)) if *seen == child && *had_left >= left => return,
                    Some((seen, had_left)) => {
                        seen.clone_from(&child);
                        *had_left = left;
                    }
                    empty => *empty = Some((child.clone(), left)),
                }
                children.push(parent, step, child);
            });
        }
        generated
    }
}

/// A slow visit to every reachable state. Deepening alone would go round their cycles for ever.
struct Flood<S> {
    seen: HashSet<S, FixedState>,
    waiting: Vec<S>,
}

impl<S: Clone + Eq + std::hash::Hash> Flood<S> {
    fn new(start: &S) -> Self {
        Self { seen: HashSet::from_iter([start.clone()]), waiting: vec![start.clone()] }
    }

    fn bytes(&self) -> u64 {
        (self.seen.allocation_size() + size_of_val(&self.waiting[..])) as u64
    }

    /// Goes on until it has seen `quota` states. True if there are no more, and none is a goal.
    fn finds_no_goal(
        &mut self,
        puzzle: &impl Bounded<State = S>,
        quota: u64,
        control: &Control,
    ) -> bool {
        // A state stands in the set and on the stack, and each has room to spare.
        let room = |bytes: u64| bytes / (4 * size_of::<S>() as u64 + 4);
        let quota = match quota > room(RECENT_BYTES) {
            true => quota.min(room(FLOOD_BYTES.min(control.memory() / 2))),
            false => quota,
        };
        while (self.seen.len() as u64) < quota && control.check().is_ok() {
            // A goal stays on top of the stack, and so ends the flood for good.
            let Some(state) = self.waiting.pop_if(|state| !puzzle.is_goal(state)) else { break };
            puzzle.moves(&state, |_, child| {
                if self.seen.insert(child.clone()) && puzzle.lower_bound(&child) != DEAD_END {
                    self.waiting.push(child);
                }
            });
        }
        self.waiting.is_empty()
    }
}
