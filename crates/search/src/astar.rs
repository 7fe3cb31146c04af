//! A*: shortest solutions, guided by a lower bound.

use std::hash::Hash;

use crate::open::Open;
use crate::puzzle::moves_to;
use crate::{Bounded, Control, DEAD_END, Nodes, Search, Stop, Store, simd};

/// A shortest solution. The bound need not be consistent, and is asked only of states that are
/// new or newly reached in fewer moves.
///
/// Every state seen is kept, at its own size and 11 to 20 bytes more. A path of over 32,767 moves
/// does not fit, and ends the search with [`Stop::Memory`].
///
/// ```
/// use tilegap_search::{Bounded, Control, Puzzle, astar};
///
/// /// Take a knight to the origin of an endless board.
/// struct Knight;
///
/// impl Puzzle for Knight {
///     type State = (i32, i32);
///     type Move = (i32, i32);
///
///     fn moves(&self, &(x, y): &(i32, i32), mut visit: impl FnMut((i32, i32), (i32, i32))) {
///         for (a, b) in [(1, 2), (2, 1), (-1, 2), (-2, 1)] {
///             visit((a, b), (x + a, y + b));
///             visit((-a, -b), (x - a, y - b));
///         }
///     }
///
///     fn is_goal(&self, square: &(i32, i32)) -> bool {
///         *square == (0, 0)
///     }
/// }
///
/// impl Bounded for Knight {
///     fn lower_bound(&self, (x, y): &(i32, i32)) -> u32 {
///         (x.unsigned_abs() + y.unsigned_abs()).div_ceil(3)
///     }
/// }
///
/// let found = astar::search(&Knight, &(7, 7), &Control::new());
/// assert_eq!(found.moves().unwrap().len(), 6);
/// ```
pub fn search<P: Bounded>(puzzle: &P, start: &P::State, control: &Control) -> Search<P::Move> {
    Searcher::default().search(puzzle, start, control)
}

/// [`search`] with memory that is kept from one call to the next, for many small searches.
pub struct Searcher<S> {
    store: Store<S, Link>,
    open: Open,
}

/// The shortest known way to a state.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Link {
    parent: u32,
    /// Twice the number of moves, plus one until the state is expanded at that depth.
    mark: u16,
}

impl Link {
    const MAX_DEPTH: u32 = (u16::MAX >> 1) as u32;

    #[inline]
    fn open(parent: u32, depth: u32) -> Self {
        Self { parent, mark: (depth as u16) << 1 | 1 }
    }

    #[inline]
    fn depth(self) -> u32 {
        u32::from(self.mark >> 1)
    }

    /// Marks the state as expanded, and says whether it was still open.
    #[inline]
    fn close(&mut self) -> bool {
        let was_open = self.mark & 1 == 1;
        self.mark &= !1;
        was_open
    }
}

impl<S> Default for Searcher<S> {
    fn default() -> Self {
        Self { store: Store::default(), open: Open::default() }
    }
}

impl<S: Clone + Eq + Hash> Searcher<S> {
    /// See [`search`].
    pub fn search<P: Bounded<State = S>>(
        &mut self,
        puzzle: &P,
        start: &S,
        control: &Control,
    ) -> Search<P::Move> {
        self.store.clear();
        self.open.restart(puzzle.lower_bound(start));
        self.store.offer(start.clone(), Link::open(0, 0));
        let mut expanded = 0;
        let goal = simd::accelerated(
            #[inline(always)]
            || self.find_goal(puzzle, &mut expanded, control),
        );
        let moves = goal.map(|goal| goal.map(|goal| moves_to(puzzle, self.ancestry(goal))));
        Search::shortest(
            moves,
            self.open.bound(),
            Nodes { generated: self.store.offers(), expanded },
            self.store.bytes() + self.open.bytes(),
        )
    }

    #[inline(always)]
    fn find_goal<P: Bounded<State = S>>(
        &mut self,
        puzzle: &P,
        expanded: &mut u64,
        control: &Control,
    ) -> Result<Option<u32>, Stop> {
        loop {
            self.admit_children(puzzle, control)?;
            if self.open.is_empty() {
                return Ok(None);
            }
            if self.open.needs_advance() {
                self.open.advance(|number| self.store.values()[number as usize].depth());
                control.report_bound(self.open.bound(), self.store.offers());
            }
            // Batches hide cache misses, but one state at a time dives to a goal soonest.
            for _ in 0..if self.store.is_large() { 16 } else { 1 } {
                let Some(number) = self.open.pop() else { break };
                let link = &mut self.store.values_mut()[number as usize];
                if !link.close() {
                    continue;
                }
                let depth = link.depth();
                let state = self.store.states()[number as usize].clone();
                if puzzle.is_goal(&state) {
                    return Ok(Some(number));
                }
                if depth == Link::MAX_DEPTH {
                    return Err(Stop::Memory);
                }
                *expanded += 1;
                let link = Link::open(number, depth + 1);
                puzzle.moves(&state, |_, child| self.store.offer(child, link));
            }
        }
    }

    /// Opens the offered states that are new, or nearer the start than they were.
    #[inline(always)]
    fn admit_children<P: Bounded<State = S>>(
        &mut self,
        puzzle: &P,
        control: &Control,
    ) -> Result<(), Stop> {
        let open = &mut self.open;
        self.store.admit(
            open.bytes(),
            control,
            #[inline(always)]
            |number, state, link, again| {
                match again {
                    Some(again) if again.depth() >= link.depth() => return,
                    Some(again) => *link = again,
                    None => {}
                }
                let rest = puzzle.lower_bound(state);
                if rest != DEAD_END {
                    open.push(number, link.depth().saturating_add(rest));
                }
            },
        )
    }

    /// State `number`, its parent, and so on to the start.
    fn ancestry(&self, number: u32) -> impl Iterator<Item = &S> {
        let parent = |&child: &u32| (child > 0).then(|| self.store.values()[child as usize].parent);
        std::iter::successors(Some(number), parent)
            .map(|number| &self.store.states()[number as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Outcome;
    use crate::testing::{Endless, Graph, keeps_to_limits};

    #[test]
    fn finds_shortest_solutions_with_inconsistent_bounds() {
        let mut searcher = Searcher::default();
        for graph in Graph::samples() {
            graph.assert_shortest(&searcher.search(&graph, &0, &Control::new()));
        }
    }

    #[test]
    fn refuses_paths_too_long_to_record() {
        let longest = Graph::chain(32_767);
        longest.assert_shortest(&search(&longest, &0, &Control::new()));
        let found = search(&Graph::chain(32_768), &0, &Control::new());
        assert_eq!(found.outcome, Outcome::Stopped { reason: Stop::Memory, best: None });
    }

    #[test]
    fn stops_at_each_limit() {
        keeps_to_limits(|control| search(&Endless, &1, control));
    }
}
