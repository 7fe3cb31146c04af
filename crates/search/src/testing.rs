//! Random puzzles with a naive oracle, for every search's tests.

use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{Bounded, Cancel, Control, DEAD_END, Outcome, Puzzle, Reversible, Search, Stop};

/// A directed graph to cross from state 0 to `goal`. A move is an edge's place in its state's
/// list. The bound is true but erratic.
pub struct Graph {
    pub goal: usize,
    pub edges: Vec<Vec<usize>>,
    reversed: Vec<Vec<usize>>,
    distances: Vec<Option<u32>>,
    bounds: Vec<u32>,
}

impl Graph {
    /// Graphs from one state to a hundred thousand, shallow and deep, with and without a solution.
    pub fn samples() -> impl Iterator<Item = Self> {
        let small = (0..600).map(|seed| Self::random(seed, 1 + seed as usize, seed % 3 == 0));
        small.chain((0..4).map(|seed| Self::random(seed, 100_000, false)))
    }

    /// In a `deep` graph, edges join only states with near numbers.
    pub fn random(seed: u64, states: usize, deep: bool) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
        let (mut edges, mut reversed) = (vec![vec![]; states], vec![vec![]; states]);
        for (from, edges) in edges.iter_mut().enumerate() {
            for _ in 0..below(5) + if deep { 3 } else { 0 } {
                let to = if deep { (from + below(9)).saturating_sub(2) } else { below(states) };
                edges.push(to.min(states - 1));
                reversed[to.min(states - 1)].push(from);
            }
        }
        let goal = below(states);
        let distances = relax(&edges, goal);
        let bounds = distances.iter().map(|distance| match distance {
            Some(distance) => below(*distance as usize + 1) as u32,
            None => [0, 3, 1000, DEAD_END][below(4)],
        });
        Self { goal, edges, reversed, bounds: bounds.collect(), distances }
    }

    /// One path of `length` moves, with no bound to help.
    pub fn chain(length: usize) -> Self {
        let states = 0..=length;
        Self {
            goal: length,
            edges: states
                .clone()
                .map(|state| Vec::from_iter(state + 1..=length.min(state + 1)))
                .collect(),
            reversed: states.clone().map(|state| Vec::from_iter(state.checked_sub(1))).collect(),
            distances: states.map(|state| Some((length - state) as u32)).collect(),
            bounds: vec![0; length + 1],
        }
    }

    /// The shortest solution that is first in the order of moves.
    pub fn first_shortest(&self) -> Option<Vec<usize>> {
        let mut state = 0;
        let step = |left| {
            let edges = &self.edges[state];
            let edge = edges.iter().position(|&to| self.distances[to] == Some(left)).unwrap();
            state = edges[edge];
            edge
        };
        Some((0..self.distances[0]?).rev().map(step).collect())
    }

    /// Asserts that `found` is a proved shortest solution, or a true proof that there is none.
    pub fn assert_shortest(&self, found: &Search<usize>) {
        let Some(distance) = self.distances[0] else {
            return assert_eq!(found.outcome, Outcome::Unsolvable);
        };
        let Outcome::Solved(moves) = &found.outcome else { panic!("not solved: {found:?}") };
        assert_eq!(moves.iter().fold(0, |state, &edge| self.edges[state][edge]), self.goal);
        assert_eq!((moves.len() as u32, found.lower_bound), (distance, distance));
        // Every state on the way was expanded, and had a child.
        assert!(found.expanded.min(found.nodes) >= distance.into(), "{found:?}");
    }
}

/// Each state's distance to `goal`, by improving estimates until none changes.
fn relax(edges: &[Vec<usize>], goal: usize) -> Vec<Option<u32>> {
    let mut distances = vec![None; edges.len()];
    distances[goal] = Some(0);
    loop {
        let before = distances.clone();
        for (from, edges) in edges.iter().enumerate().rev().filter(|&(from, _)| from != goal) {
            distances[from] = edges.iter().filter_map(|&to| Some(distances[to]? + 1)).min();
        }
        if distances == before {
            return distances;
        }
    }
}

impl Puzzle for Graph {
    type State = usize;
    type Move = usize;

    fn moves(&self, &state: &usize, mut visit: impl FnMut(usize, usize)) {
        self.edges[state].iter().enumerate().for_each(|(edge, &to)| visit(edge, to));
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == self.goal
    }
}

impl Bounded for Graph {
    fn lower_bound(&self, &state: &usize) -> u32 {
        self.bounds[state]
    }
}

impl Reversible for Graph {
    fn predecessors(&self, &state: &usize, visit: impl FnMut(usize)) {
        self.reversed[state].iter().copied().for_each(visit);
    }
}

/// A tree with no goal and no end, but for a second tree under the top bit.
pub struct Endless;

impl Puzzle for Endless {
    type State = u64;
    type Move = u64;

    fn moves(&self, &state: &u64, mut visit: impl FnMut(u64, u64)) {
        const TOP: u64 = 1 << 63;
        (0..2).for_each(|bit| visit(bit, state & TOP | (state << 1 | bit) & !TOP));
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

impl Bounded for Endless {
    fn lower_bound(&self, _: &u64) -> u32 {
        1
    }
}

impl Reversible for Endless {}

/// Asserts that a `search` that cannot finish ends at each kind of limit, and names it.
pub fn keeps_to_limits(search: impl Fn(&Control) -> Search<u64>) {
    let stopped = |reason| Outcome::Stopped { reason, best: None };
    let timed = search(&Control::new().with_time_limit(Duration::from_millis(10)));
    assert_eq!(timed.outcome, stopped(Stop::Time));

    let memory = 4 << 20;
    let full = search(&Control::new().with_memory(memory));
    assert_eq!(full.outcome, stopped(Stop::Memory));
    assert!((memory / 64..memory / 12).contains(&full.nodes), "{} nodes", full.nodes);
    assert!(full.lower_bound > 10);

    let cancel = Cancel::default();
    let control = Control::new().with_cancel(cancel.clone());
    let cancelled = search(&control.with_observer(move |_| cancel.cancel()));
    assert_eq!(cancelled.outcome, stopped(Stop::Cancelled));
}
