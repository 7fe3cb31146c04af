use std::collections::HashSet;

use super::*;
use crate::Cancel;

/// A pseudo-random graph on `0..size`, with a score that says nothing.
struct Maze<const REMEMBER: bool> {
    size: u64,
    goal: u64,
}

fn scramble(value: u64) -> u64 {
    let value = (value + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 20
}

impl<const REMEMBER: bool> Puzzle for Maze<REMEMBER> {
    type State = u64;
    type Move = u64;

    fn moves(&self, state: &u64, mut visit: impl FnMut(u64, u64)) {
        (0..2).for_each(|door| visit(door, scramble(state * 2 + door) % self.size));
    }

    fn is_goal(&self, state: &u64) -> bool {
        *state == self.goal
    }
}

impl<const REMEMBER: bool> Scored for Maze<REMEMBER> {
    const REMEMBER: bool = REMEMBER;

    fn score(&self, state: &u64) -> i32 {
        (scramble(*state) % 50) as i32 - 25
    }
}

fn distance(maze: &Maze<true>) -> Option<u32> {
    let (mut layer, mut seen, mut depth) = (vec![0], HashSet::from([0]), 0);
    while !layer.is_empty() && !layer.contains(&maze.goal) {
        for state in std::mem::take(&mut layer) {
            maze.moves(&state, |_, next| layer.extend(seen.insert(next).then_some(next)));
        }
        depth += 1;
    }
    (!layer.is_empty()).then_some(depth)
}

fn end_of(maze: &impl Scored<State = u64, Move = u64>, doors: &[u64]) -> u64 {
    doors.iter().fold(0, |state, &door| maze.play(&state, door))
}

#[test]
fn widening_agrees_with_breadth_first_search() {
    let mut unsolvable = 0;
    for goal in 0..40 {
        let maze = Maze::<true> { size: 20_000, goal };
        let found = widening(&maze, &0, &Control::new().with_threads(1 + goal as usize % 3));
        if let Some(length) = distance(&maze) {
            let Outcome::Solved(doors) = found.outcome else { panic!("{goal} is reachable") };
            assert_eq!((doors.len() as u32, found.lower_bound), (length, length));
            assert_eq!(end_of(&maze, &doors), goal);
        } else {
            assert_eq!(found.outcome, Outcome::Unsolvable);
            unsolvable += 1;
        }
    }
    assert!(unsolvable > 0);
}

#[test]
fn a_narrow_beam_claims_only_what_it_proved() {
    for goal in 0..200 {
        let maze = Maze::<true> { size: 500, goal };
        let found = search(&maze, &0, 4, &Control::new());
        assert_ne!(found.outcome, Outcome::Unsolvable);
        assert!(distance(&maze).is_none_or(|length| found.lower_bound <= length));
        assert!(found.moves().is_none_or(|doors| end_of(&maze, doors) == goal));
    }
}

#[test]
fn deep_layers_are_distinct_near_their_width_and_keep_their_paths() {
    let maze = Maze::<false> { size: 30_000, goal: u64::MAX };
    let control = Control::new().with_threads(3).with_memory(8 << 20);
    let mut beam = Beam::new(&maze, 0);
    for depth in (50..400).step_by(50) {
        assert_eq!(beam.run(3000, depth, &control), Ok(Layer::Open));
        let distinct: HashSet<_> = beam.states().collect();
        assert_eq!(distinct.len(), beam.states().count());
        assert!((2250..3750).contains(&distinct.len()), "{} states", distinct.len());
        assert_eq!(Some(&end_of(&maze, &beam.path())), beam.best());
    }
}

#[test]
fn limits_stop_an_endless_search() {
    let maze = Maze::<true> { size: 1 << 40, goal: u64::MAX };
    let cancel = Cancel::default();
    cancel.cancel();
    for (control, reason) in [
        (Control::new().with_memory(2 << 20), Stop::Memory),
        (Control::new().with_cancel(cancel), Stop::Cancelled),
    ] {
        assert_eq!(widening(&maze, &0, &control).outcome, Outcome::Stopped { reason, best: None });
    }
}

/// A binary tree, in which each node's path gives it a score of its own.
struct Tree {
    node: u64,
    goal: u64,
}

fn merit(node: u64) -> i32 {
    (scramble(node) % (1 << 29)) as i32
}

impl Reversible for Tree {
    type Move = u64;

    fn make(&mut self, door: u64) {
        self.node = 2 * self.node + door;
    }

    fn unmake(&mut self, door: u64) {
        assert_eq!(self.node % 2, door);
        self.node /= 2;
    }

    fn is_goal(&self) -> bool {
        self.node == self.goal
    }

    fn score_moves(&mut self, _: Option<u64>, mut visit: impl FnMut(u64, i32, u32)) {
        for door in 0..2 {
            let child = 2 * self.node + door;
            visit(door, merit(child) - merit(self.node), child as u32);
        }
    }
}

#[test]
fn an_in_place_beam_follows_one_that_copies_its_states() {
    for (root, width) in (1..40).zip([1, 2, 3, 7, 50].into_iter().cycle()) {
        let end = |path: &[u64]| path.iter().fold(root, |node, door| 2 * node + door);
        let mut beam = InPlaceBeam::new(Tree { node: root, goal: 0 });
        let (mut layer, mut best) = (vec![root], root);
        for _ in 0..30 {
            layer = layer.iter().flat_map(|node| [2 * node, 2 * node + 1]).collect();
            layer.sort_by_key(|&node| merit(node));
            layer.truncate(width);
            best = std::cmp::min_by_key(best, layer[0], |&node| merit(node));
            assert_eq!(beam.advance(width, &Control::new()), Ok(Layer::Open));
            assert!(layer.contains(&beam.state().node));
            assert_eq!(end(beam.path()), best);
        }
        let goal = layer[width - 1];
        let mut beam = InPlaceBeam::new(Tree { node: root, goal });
        while beam.depth() < 30 && beam.advance(width, &Control::new()) == Ok(Layer::Open) {}
        assert_eq!(end(beam.path()), goal);
    }
}
