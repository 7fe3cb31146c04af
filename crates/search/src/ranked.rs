//! One breadth-first search back from the goals, which then answers any number of queries.

pub use crate::labels::Labels;
use crate::{Control, Nodes, Outcome, Puzzle, Reversible, Search, Stop};

/// A puzzle whose states have dense ranks.
pub trait Ranked: Puzzle {
    /// The number of ranks.
    fn ranks(&self) -> usize;

    /// A number below [`ranks`](Self::ranks) that no other state has.
    fn rank(&self, state: &Self::State) -> usize;
}

/// Every state's distance from the nearest goal, in two bytes a rank.
///
/// ```
/// use tilegap_search::ranked::{DistanceTable, Ranked};
/// use tilegap_search::{Control, Puzzle, Reversible, permutation};
///
/// /// Sorts six pancakes by turning the top few over.
/// struct Pancakes;
///
/// impl Puzzle for Pancakes {
///     type State = [u8; 6];
///     type Move = usize;
///
///     fn moves(&self, stack: &[u8; 6], mut visit: impl FnMut(usize, [u8; 6])) {
///         for top in 2..=6 {
///             let mut next = *stack;
///             next[..top].reverse();
///             visit(top, next);
///         }
///     }
///
///     fn is_goal(&self, stack: &[u8; 6]) -> bool {
///         stack.is_sorted()
///     }
/// }
///
/// impl Reversible for Pancakes {}
///
/// impl Ranked for Pancakes {
///     fn ranks(&self) -> usize {
///         permutation::count(6) as usize
///     }
///
///     fn rank(&self, stack: &[u8; 6]) -> usize {
///         permutation::rank(stack) as usize
///     }
/// }
///
/// let table = DistanceTable::new(Pancakes, [[1, 2, 3, 4, 5, 6]], &Control::new())?;
/// assert_eq!(table.counts(), [1, 5, 20, 79, 199, 281, 133, 2]);
/// assert_eq!(table.distance(&[5, 3, 6, 1, 4, 2]), Some(7));
/// assert_eq!(table.solve(&[2, 3, 1, 4, 5, 6]).moves(), Some(&[2, 3][..]));
/// # Ok::<(), tilegap_search::Stop>(())
/// ```
pub struct DistanceTable<P> {
    puzzle: P,
    /// `u16::MAX` less the distance.
    nearness: Labels<u16>,
}

impl<P: Ranked + Reversible> DistanceTable<P> {
    /// Searches back from `goals`. A state that is 65,535 moves away does not fit in the table,
    /// and gives [`Stop::Memory`].
    pub fn new(
        puzzle: P,
        goals: impl IntoIterator<Item = P::State>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let farther = |nearness: u16, ()| nearness.saturating_sub(1);
        let nearness = Labels::spread(&Backward(&puzzle), goals, u16::MAX, farther, control)?;
        Ok(Self { puzzle, nearness })
    }

    /// The fewest moves from `state` to a goal, or `None` if it reaches none.
    #[inline]
    pub fn distance(&self, state: &P::State) -> Option<u32> {
        let nearness = self.nearness.by_rank()[self.puzzle.rank(state)];
        (nearness != 0).then(|| u32::from(!nearness))
    }

    /// The first shortest solution in the puzzle's order of moves, or the proof that there is none.
    pub fn solve(&self, start: &P::State) -> Search<P::Move> {
        let Some(distance) = self.distance(start) else {
            return Search::new(Outcome::Unsolvable, 0, Nodes::default());
        };
        let (mut state, mut moves, mut generated) = (start.clone(), Vec::new(), 0);
        for left in (0..distance).rev() {
            let mut nearer = None;
            self.puzzle.moves(&state, |step, next| {
                generated += 1;
                if nearer.is_none() && self.distance(&next) == Some(left) {
                    moves.push(step);
                    nearer = Some(next);
                }
            });
            state = nearer.expect("`predecessors` agrees with `moves`");
        }
        Search::new(
            Outcome::Solved(moves),
            distance,
            Nodes { generated, expanded: distance.into() },
        )
    }

    /// The number of states at each distance, from 0.
    pub fn counts(&self) -> &[u64] {
        self.nearness.counts()
    }
}

/// A puzzle with its moves turned round.
struct Backward<'a, P>(&'a P);

impl<P: Reversible> Puzzle for Backward<'_, P> {
    type State = P::State;
    type Move = ();

    #[inline(always)]
    fn moves(&self, state: &P::State, mut visit: impl FnMut((), P::State)) {
        self.0.predecessors(state, |predecessor| visit((), predecessor));
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }
}

impl<P: Ranked + Reversible> Ranked for Backward<'_, P> {
    fn ranks(&self) -> usize {
        self.0.ranks()
    }

    #[inline(always)]
    fn rank(&self, state: &P::State) -> usize {
        self.0.rank(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cancel;
    use crate::testing::Graph;

    /// Steps either way round a ring of this many states.
    struct Ring(usize);

    impl Puzzle for Ring {
        type State = usize;
        type Move = char;

        fn moves(&self, &at: &usize, mut visit: impl FnMut(char, usize)) {
            visit('+', (at + 1) % self.0);
            visit('-', (at + self.0 - 1) % self.0);
        }

        fn is_goal(&self, &at: &usize) -> bool {
            at == 0
        }
    }

    impl Reversible for Ring {}

    impl Ranked for Ring {
        fn ranks(&self) -> usize {
            self.0
        }

        fn rank(&self, &at: &usize) -> usize {
            at
        }
    }

    impl Ranked for Graph {
        fn ranks(&self) -> usize {
            self.edges.len()
        }

        fn rank(&self, &state: &usize) -> usize {
            state
        }
    }

    fn ring(len: usize, control: &Control) -> Result<DistanceTable<Ring>, Stop> {
        DistanceTable::new(Ring(len), [0], control)
    }

    #[test]
    fn solutions_are_the_first_shortest_or_proved_absent() {
        for graph in Graph::samples() {
            let goal = graph.goal;
            let table = DistanceTable::new(graph, [goal], &Control::new()).unwrap();
            let found = table.solve(&0);
            table.puzzle.assert_shortest(&found);
            assert_eq!(found.moves(), table.puzzle.first_shortest().as_deref());
        }
    }

    #[test]
    fn the_nearest_of_several_goals_counts() {
        let table = DistanceTable::new(Ring(10), [0, 4, 4], &Control::new());
        let table = table.unwrap();
        assert_eq!(table.counts(), [2, 4, 3, 1]);
        assert_eq!(table.distance(&5), Some(1));
    }

    #[test]
    fn the_greatest_distance_fits_and_no_more() {
        let table = ring(2 * 65_534, &Control::new()).unwrap();
        assert_eq!(table.distance(&65_534), Some(65_534));
        assert_eq!(ring(2 * 65_535, &Control::new()).err(), Some(Stop::Memory));
    }

    #[test]
    fn limits_stop_the_build() {
        let stop = |control: Control| ring(1000, &control).err();
        assert_eq!(stop(Control::new().with_memory(1999)), Some(Stop::Memory));
        assert_eq!(stop(Control::new().with_memory(2008)), Some(Stop::Memory));
        assert_eq!(stop(Control::new().with_time_limit(Default::default())), Some(Stop::Time));
        let cancel = Cancel::default();
        cancel.cancel();
        assert_eq!(stop(Control::new().with_cancel(cancel)), Some(Stop::Cancelled));
    }
}
