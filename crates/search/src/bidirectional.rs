//! Breadth-first search from both ends, which sees about the square root of the states.

use crate::layers::{Children, Layers};
use crate::puzzle::moves_to;
use crate::{Control, Nodes, Reversible, Search, Stop, simd};

/// A shortest way from `start` to the one state `goal`. [`is_goal`](crate::Puzzle::is_goal) is not
/// asked.
///
/// ```
/// use tilegap_search::{Control, Puzzle, Reversible, bidirectional};
///
/// /// Lights in a ring of 16. A press switches a light and its two neighbours.
/// struct Lights;
///
/// impl Puzzle for Lights {
///     type State = u16;
///     type Move = u32;
///
///     fn moves(&self, lit: &u16, mut visit: impl FnMut(u32, u16)) {
///         (0..16).for_each(|light| visit(light, lit ^ 0x8003_u16.rotate_left(light)));
///     }
///
///     fn is_goal(&self, lit: &u16) -> bool {
///         *lit == 0
///     }
/// }
///
/// // A second press undoes the first.
/// impl Reversible for Lights {}
///
/// let found = bidirectional::search(&Lights, &1, &0, &Control::new());
/// assert_eq!(found.moves().unwrap().len(), 11);
/// ```
pub fn search<P: Reversible>(
    puzzle: &P,
    start: &P::State,
    goal: &P::State,
    control: &Control,
) -> Search<P::Move> {
    if start == goal {
        return Search::shortest(Ok(Some(Vec::new())), 0, Nodes::default(), 0);
    }
    let mut trees = Trees { puzzle, forward: Layers::default(), backward: Layers::default() };
    let meeting = simd::accelerated(
        #[inline(always)]
        || trees.meet(start, goal, control),
    );
    let moves = meeting.map(|meeting| meeting.map(|meeting| trees.moves_through(meeting)));
    let bytes = trees.forward.bytes() + trees.backward.bytes();
    Search::shortest(moves, trees.lower_bound(), trees.cost(), bytes)
}

struct Trees<'a, P: Reversible> {
    puzzle: &'a P,
    forward: Layers<P::State>,
    backward: Layers<P::State>,
}

/// One state's numbers in the forward and the backward tree.
type Meeting = (u32, u32);

impl<P: Reversible> Trees<'_, P> {
    /// A way no longer than the two depths together would have a state in both trees. So the first
    /// meeting, one layer further, is shortest.
    fn lower_bound(&self) -> u32 {
        self.forward.depth() + self.backward.depth() + 1
    }

    fn cost(&self) -> Nodes {
        self.forward.cost() + self.backward.cost()
    }

    #[inline(always)]
    fn meet(
        &mut self,
        start: &P::State,
        goal: &P::State,
        control: &Control,
    ) -> Result<Option<Meeting>, Stop> {
        self.forward.plant(start, control)?;
        self.backward.plant(goal, control)?;
        while self.forward.width() > 0 && self.backward.width() > 0 {
            if let Some(meeting) = self.grow_narrower(control)? {
                return Ok(Some(meeting));
            }
            control.report_bound(self.lower_bound(), self.cost().generated);
        }
        Ok(None)
    }

    #[inline(always)]
    fn grow_narrower(&mut self, control: &Control) -> Result<Option<Meeting>, Stop> {
        let Self { puzzle, forward, backward } = self;
        let is_forward = forward.width() <= backward.width();
        let (tree, other) = if is_forward { (forward, backward) } else { (backward, forward) };
        let mut there = 0;
        let here = tree.grow(
            #[inline(always)]
            |state, children: &mut Children<'_, P::State>| match is_forward {
                true => puzzle.moves(state, |_, child| children.push(child)),
                false => puzzle.predecessors(state, |parent| children.push(parent)),
            },
            |new| {
                let place;
                (place, there) = other.store().find_any(new)?;
                Some(place)
            },
            other.bytes(),
            control,
        )?;
        Ok(here.map(|here| if is_forward { (here, there) } else { (there, here) }))
    }

    fn moves_through(&self, (forward, backward): Meeting) -> Vec<P::Move> {
        let onward: Vec<_> = self.backward.ancestry(backward).skip(1).collect();
        moves_to(self.puzzle, onward.into_iter().rev().chain(self.forward.ancestry(forward)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Endless, Graph, keeps_to_limits};

    #[test]
    fn finds_shortest_solutions_along_one_way_moves() {
        for graph in Graph::samples() {
            graph.assert_shortest(&search(&graph, &0, &graph.goal, &Control::new()));
        }
    }

    #[test]
    fn stops_at_each_limit() {
        keeps_to_limits(|control| search(&Endless, &1, &u64::MAX, control));
    }
}
