use std::collections::{HashMap, VecDeque};

use tilegap_search::{Control, permutation};

use super::*;
use crate::cache::Cache;
use crate::random::Random;
use crate::tiles::heuristic::manhattan;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Board, Goal, Move, Notation, Size, Solver};

fn neighbours(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    Move::ALL.into_iter().filter_map(|step| {
        let mut next = board.clone();
        (next.play(&[step]) == 1).then_some((step, next))
    })
}

/// Each solvable board's first shortest solution, by a search on whole boards.
fn naive_solutions(goal: &Board) -> HashMap<Board, Vec<Move>> {
    let mut solutions = HashMap::from([(goal.clone(), Vec::new())]);
    let mut queue: VecDeque<_> = neighbours(goal).map(|(_, next)| next).collect();
    while let Some(board) = queue.pop_front() {
        if solutions.contains_key(&board) {
            continue;
        }
        let through = |(step, next)| Some([&[step], &solutions.get(&next)?[..]].concat());
        let best = neighbours(&board).filter_map(through).min_by_key(Vec::len).unwrap();
        queue.extend(neighbours(&board).map(|(_, next)| next));
        solutions.insert(board, best);
    }
    solutions
}

fn board(size: Size, tiles: &[u8]) -> Board {
    Board::new(size, &tiles.iter().map(|&tile| tile.into()).collect::<Vec<_>>()).unwrap()
}

fn every_arrangement(cells: usize) -> Vec<u8> {
    let mut tiles = vec![0; cells * permutation::count(cells) as usize];
    tiles.chunks_mut(cells).zip(0..).for_each(|(board, rank)| permutation::unrank(rank, board));
    tiles
}

fn assert_agrees_with_naive_search(goal: &Board) {
    let (size, control) = (goal.size(), Control::new());
    let solver = Solver::with_cache(Cache::none());
    let solutions = naive_solutions(goal);
    let tiles = every_arrangement(size.cells());
    let mut boards = tiles.chunks(size.cells()).map(|tiles| board(size, tiles));
    let mut random = Random::new(1, 0);
    let check = |entry: TableEntry<'_>| {
        let board = boards.next().unwrap();
        let expected = solutions.get(&board);
        assert_eq!(entry.steps().as_ref(), expected, "{board} to {goal}");
        assert_eq!(entry.length(), expected.map(|steps| steps.len() as u32));
        let Some(steps) = expected else { return };
        let mut letters = [0; TableEntry::MAX_LENGTH];
        entry.spell(&mut letters);
        assert!(letters.starts_with(Notation::Blank.write(&board, steps).as_bytes()));
        let alone = solver.distance_tables.solve(&Task::new(&board, goal), 0, &control).unwrap();
        assert_eq!(alone.moves(), Some(&steps[..]));
        if goal.size().cells() <= manhattan::MAX_CELLS
            && (steps.len() > 30 || random.below(100) == 0)
        {
            let searched = manhattan::solve(&Task::new(&board, goal), &control);
            assert_eq!(searched.moves(), Some(&steps[..]));
        }
    };
    solver.distance_table(goal, usize::MAX, &control).unwrap().solve_all(&tiles, check).unwrap();
    assert_eq!(boards.next(), None);
}

fn random_goal(size: Size, blank_home: usize) -> Board {
    let mut tiles: Vec<u8> = (1..size.cells() as u8).collect();
    Random::new(1, blank_home as u64).shuffle(&mut tiles);
    tiles.insert(blank_home, 0);
    board(size, &tiles)
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

#[test]
fn all_arrangements_of_eight_get_the_first_shortest_solution() {
    assert_agrees_with_naive_search(&Goal::Last.board(size("3x3")).unwrap());
}

#[test]
fn any_goal_works_with_the_blank_anywhere() {
    for size in ["2x2", "2x3", "3x2", "2x4", "4x2"].map(size) {
        for blank_home in 0..size.cells() {
            assert_agrees_with_naive_search(&random_goal(size, blank_home));
        }
    }
}

#[test]
#[ignore = "takes half a minute"]
fn ten_cells_agree_with_a_naive_search() {
    assert_agrees_with_naive_search(&random_goal(size("5x2"), 7));
    assert_agrees_with_naive_search(&random_goal(size("2x5"), 0));
}

/// Mirror images and transposes have the same distances, so these homes stand for all.
#[test]
fn the_longest_solutions_fit_in_two_words() {
    let tiles = every_arrangement(10);
    let longest = [0, 1, 2].map(|blank_home| {
        let solver = Solver::with_cache(Cache::none());
        let table =
            solver.distance_table(&random_goal(size("5x2"), blank_home), 1000, &Control::new());
        let mut longest = None;
        table.unwrap().solve_all(&tiles, |entry| longest = longest.max(entry.length())).unwrap();
        longest.unwrap() as usize
    });
    assert_eq!(longest[0], 55);
    assert!(longest.iter().all(|&length| length <= TableEntry::MAX_LENGTH), "{longest:?}");
}

#[test]
fn the_first_false_board_is_named() {
    let solver = Solver::with_cache(Cache::none());
    let table =
        solver.distance_table(&Goal::Last.board(size("2x2")).unwrap(), 1000, &Control::new());
    let table = table.unwrap();
    for bad in [&[1, 1, 2, 0][..], &[1, 2, 3, 4], &[0, 1, 2, 0], &[255, 1, 2, 0], &[1, 2, 3]] {
        let mut visited = 0;
        let tiles = [&[1, 2, 3, 0].repeat(40), bad].concat();
        assert_eq!(table.solve_all(&tiles, |_| visited += 1), Err(40));
        assert_eq!(visited, 40);
    }
}

#[test]
fn a_table_waits_until_boards_pay_and_memory_allows() {
    let goal = Goal::Last.board(size("3x3")).unwrap();
    let earns = |distance_tables: &DistanceTables, waiting, memory| {
        let control = Control::new().with_memory(memory);
        distance_tables.earn(goal.size(), goal.blank(), 1, waiting, &control).is_some()
    };
    let distance_tables = DistanceTables::default();
    assert!(!earns(&distance_tables, 0, 1 << 30));
    assert!((0..100).any(|_| earns(&distance_tables, 0, 1 << 30)));
    assert!(earns(&DistanceTables::default(), 100, 1 << 30));
    assert!(!earns(&DistanceTables::default(), 100, 1 << 20));
}
