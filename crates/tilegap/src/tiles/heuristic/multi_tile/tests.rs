use std::collections::HashMap;
use std::sync::Arc;

use tilegap_search::Control;
use tilegap_search::ida::{Deepening, Objective, Tree};

use super::*;
use crate::random::Random;
use crate::tiles::pdb::Pdb;
use crate::tiles::{Board, Goal, Metric, Size, generate};

/// Each board that one slide reaches, with the cell where the blank lands.
fn slides(board: &Board) -> Vec<(u16, Board)> {
    let mut found = Vec::new();
    for step in Move::ALL {
        let mut board = board.clone();
        while board.play(&[step]) == 1 {
            found.push((board.blank() as u16, board.clone()));
        }
    }
    let row = |cell: usize| cell / board.size().width();
    found.sort_by_key(|&(cell, _)| (row(cell.into()) != row(board.blank()), cell));
    found
}

/// The distances of the `most` or so boards that are nearest to `goal`, and those boards in order.
fn naive_distances(goal: &Board, most: usize) -> (HashMap<Board, u32>, Vec<Board>) {
    let (mut distances, mut boards) = (HashMap::from([(goal.clone(), 0)]), vec![goal.clone()]);
    let mut next = 0;
    while next < boards.len() && boards.len() < most {
        let distance = distances[&boards[next]] + 1;
        for (_, board) in slides(&boards[next]) {
            distances.entry(board.clone()).or_insert_with(|| {
                boards.push(board);
                distance
            });
        }
        next += 1;
    }
    (distances, boards)
}

/// Every shortest solution, in order.
fn naive_solutions(board: &Board, distances: &HashMap<Board, u32>) -> Vec<Vec<u16>> {
    let Some(left) = distances[board].checked_sub(1) else { return vec![Vec::new()] };
    let nearer = slides(board).into_iter().filter(|(_, next)| distances.get(next) == Some(&left));
    let through = |(cell, next)| {
        naive_solutions(&next, distances).into_iter().map(move |rest| [vec![cell], rest].concat())
    };
    nearer.flat_map(through).collect()
}

fn solutions(tree: &impl Tree<Move = u16>) -> Vec<Vec<u16>> {
    let mut search = Deepening::new(Objective { solutions: usize::MAX, ..Objective::default() });
    while search.is_open() {
        search.iterate(tree, &Control::new().with_threads(2));
    }
    search.solutions().to_vec()
}

fn random_goal(size: &str, random: &mut Random) -> Board {
    let size: Size = size.parse().unwrap();
    let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
    random.shuffle(&mut tiles);
    Board::new(size, &tiles).unwrap()
}

fn collection(design: &Design) -> Arc<MaxPdbs> {
    let table = |pattern| Pdb::build(pattern, &Control::new()).map(Arc::new);
    Arc::new(MaxPdbs::new(design, table).unwrap())
}

#[test]
fn every_bound_finds_the_solutions_of_a_naive_search() {
    let mut random = Random::new(4, 0);
    let small = ["2x2", "3x2", "2x3", "4x2", "2x4", "3x3", "3x3", "3x3"].map(|size| (size, 8));
    let large =
        ["5x2", "3x4", "4x4", "4x4", "5x3", "2x8", "7x2", "5x5", "3x9"].map(|size| (size, 1));
    for (size, most_designs) in small.into_iter().chain(large) {
        let goal = random_goal(size, &mut random);
        let (distances, boards) = naive_distances(&goal, 30_000);
        let designs = designs(goal.size(), goal.blank());
        let collections: Vec<_> = designs.iter().take(most_designs).map(collection).collect();
        let drawn = (0..25).map(|_| &boards[random.below(boards.len())]);
        for board in drawn.chain(&boards[..8]).chain(boards.last()) {
            let (task, expected) = (Task::new(board, &goal), naive_solutions(board, &distances));
            assert_eq!(solutions(&CrossingsTree::new(&task)), expected, "{board} to {goal}");
            for collection in &collections {
                assert_eq!(
                    solutions(&MaxPdbTree::new(&task, collection.clone())),
                    expected,
                    "{board} to {goal}"
                );
            }
            let (mut played, steps) = (board.clone(), steps(&task, &expected[0]));
            played.play(&steps);
            assert_eq!((played, Metric::Mtm.length(&steps)), (goal.clone(), distances[board]));
        }
    }
}

#[test]
fn a_table_of_all_tiles_but_one_is_exact() {
    for size in ["4x2", "3x3"] {
        let goal = random_goal(size, &mut Random::new(5, 0));
        let collection = collection(designs(goal.size(), goal.blank()).last().unwrap());
        let (distances, boards) = naive_distances(&goal, usize::MAX);
        for board in boards.iter().rev().step_by(37) {
            let bound = MaxPdbTree::new(&Task::new(board, &goal), collection.clone()).lower_bound();
            assert_eq!(bound, distances[board], "{board} to {goal}");
        }
    }
}

#[test]
fn every_design_sees_all_tiles_but_one() {
    for size in (2..=8).flat_map(|w| (2..=16 / w).map(move |h| Size::new(w, h).unwrap())) {
        for design in (0..size.cells()).flat_map(|home| designs(size, home)) {
            for views in &design.views {
                let seen = views.iter().fold(0, |seen, view| seen | view.homes());
                assert!(seen.count_ones() as usize + 2 >= size.cells(), "{size}");
            }
        }
    }
}

/// Change these numbers only with a deliberate change to the search or its patterns.
#[test]
fn node_counts_keep_their_signature() {
    let goal = Goal::First.board("4x4".parse().unwrap()).unwrap();
    let collection = collection(&designs(goal.size(), 0)[2]);
    let searches = [0, 1, 2].map(|number| {
        let tree =
            MaxPdbTree::new(&Task::new(&generate(&goal, 1, number), &goal), collection.clone());
        let mut search = Deepening::new(Objective::default());
        while search.is_open() {
            search.iterate(&tree, &Control::new().with_threads(1));
        }
        (search.lower_bound(), search.nodes())
    });
    assert_eq!(searches, [(34, 223_201), (33, 152_663), (33, 196_529)]);
}
