//! Breadth-first search: shortest solutions from the moves alone.

use crate::layers::{Children, Layers};
use crate::puzzle::moves_to;
use crate::{Control, Nodes, Puzzle, Search, Stop, simd};

/// The shortest solution that comes first in the order of [`Puzzle::moves`].
///
/// Every state seen is kept, at its own size and 6 to 11 bytes more.
///
/// ```
/// use tilegap_search::{Control, Puzzle, bfs};
///
/// /// Reach a number by adding one and doubling.
/// struct Reach(u32);
///
/// impl Puzzle for Reach {
///     type State = u32;
///     type Move = &'static str;
///
///     fn moves(&self, &number: &u32, mut visit: impl FnMut(&'static str, u32)) {
///         if number < self.0 {
///             visit("+1", number + 1);
///             visit("×2", number * 2);
///         }
///     }
///
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == self.0
///     }
/// }
///
/// let found = bfs::search(&Reach(10), &1, &Control::new());
/// assert_eq!(found.moves().unwrap(), ["+1", "×2", "+1", "×2"]);
/// ```
pub fn search<P: Puzzle>(puzzle: &P, start: &P::State, control: &Control) -> Search<P::Move> {
    Searcher::default().search(puzzle, start, control)
}

/// [`search`] with memory that is kept from one call to the next, for many small searches.
pub struct Searcher<S> {
    layers: Layers<S>,
}

impl<S> Default for Searcher<S> {
    fn default() -> Self {
        Self { layers: Layers::default() }
    }
}

impl<S: Clone + Eq + std::hash::Hash> Searcher<S> {
    /// See [`search`].
    pub fn search<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        start: &S,
        control: &Control,
    ) -> Search<P::Move> {
        if puzzle.is_goal(start) {
            return Search::shortest(Ok(Some(Vec::new())), 0, Nodes::default(), 0);
        }
        let goal = simd::accelerated(
            #[inline(always)]
            || self.find_goal(puzzle, start, control),
        );
        let layers = &self.layers;
        let moves = goal.map(|goal| goal.map(|goal| moves_to(puzzle, layers.ancestry(goal))));
        Search::shortest(moves, layers.depth() + 1, layers.cost(), layers.bytes())
    }

    #[inline(always)]
    fn find_goal<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        start: &S,
        control: &Control,
    ) -> Result<Option<u32>, Stop> {
        let layers = &mut self.layers;
        layers.plant(start, control)?;
        while layers.width() > 0 {
            let goal = layers.grow(
                #[inline(always)]
                |state, children: &mut Children<'_, S>| {
                    puzzle.moves(state, |_, child| children.push(child));
                },
                |new| new.iter().position(|state| puzzle.is_goal(state)),
                0,
                control,
            )?;
            if goal.is_some() {
                return Ok(goal);
            }
            control.report_bound(layers.depth() + 1, layers.store().offers());
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Endless, Graph, keeps_to_limits};

    #[test]
    fn finds_the_first_shortest_solution() {
        let mut searcher = Searcher::default();
        for graph in Graph::samples() {
            let found = searcher.search(&graph, &0, &Control::new());
            graph.assert_shortest(&found);
            assert_eq!(found.moves(), graph.first_shortest().as_deref());
        }
    }

    #[test]
    fn counts_each_reachable_state_and_move_of_an_unsolvable_puzzle() {
        struct Ring;
        impl Puzzle for Ring {
            type State = u8;
            type Move = ();
            fn moves(&self, &place: &u8, mut visit: impl FnMut((), u8)) {
                [1, 2, 3].into_iter().for_each(|step| visit((), (place + step) % 10));
            }
            fn is_goal(&self, _: &u8) -> bool {
                false
            }
        }
        let found = search(&Ring, &0, &Control::new());
        assert_eq!((found.expanded, found.nodes), (10, 1 + 30));
    }

    #[test]
    fn stops_at_each_limit() {
        keeps_to_limits(|control| search(&Endless, &1, control));
    }
}
