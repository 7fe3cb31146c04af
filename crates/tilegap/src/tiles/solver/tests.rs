use super::*;
use crate::tiles::testing::{scrambled, size};
use crate::tiles::{Goal, generate};

fn solve(solver: &Solver, board: &Board, options: &Options) -> Answer {
    solver.solve(board, options, &Control::new().with_memory(32 << 20)).unwrap()
}

fn random_board(shape: &str, index: u64) -> Board {
    generate(&Goal::Last.board(size(shape)).unwrap(), 1, index)
}

#[test]
fn a_true_bound_from_the_caller_changes_only_the_summary() {
    let (solver, board) = (Solver::with_cache(Cache::none()), random_board("4", 0));
    let unaided = solve(&solver, &board, &Options::default());
    for bound in [unaided.lower_bound - 1, unaided.lower_bound] {
        let aided =
            solve(&solver, &board, &Options { lower_bound: Some(bound), ..Options::default() });
        assert_eq!(aided.steps, unaided.steps);
        let note = format!(", assuming the given lower bound of {bound}");
        assert_eq!(aided.summary(), unaided.summary() + &note);
    }
}

#[test]
fn a_false_bound_from_the_caller_is_dropped_or_owned_up_to() {
    let solver = Solver::with_cache(Cache::none());
    let large =
        Board::new(size("6x3"), &[7, 1, 2, 4, 5, 6, 13, 8, 3, 10, 11, 12, 14, 0, 9, 15, 16, 17]);
    let boards =
        [random_board("3", 0), random_board("3x4", 0), random_board("4", 0), large.unwrap()];
    for (board, metric) in boards.iter().flat_map(|one| [(one, Metric::Stm), (one, Metric::Mtm)]) {
        let options = Options { metric, optimal: true, ..Options::default() };
        let least = solve(&solver, board, &options).lower_bound;
        for (excess, all) in [(1, None), (2, None), (2, Some(3)), (999, None), (999, Some(3))] {
            let lower_bound = Some(least + excess);
            let answer = solve(&solver, board, &Options { lower_bound, all, ..options.clone() });
            if answer.assumed_lower_bound.is_none() {
                assert_eq!((answer.length(), answer.lower_bound), (Some(least), least));
            } else {
                assert!(excess < 999 && answer.summary().contains("assuming"));
            }
        }
    }
}

#[test]
fn a_false_bound_that_a_detour_meets_never_lists_longer_solutions() {
    let (solver, control) = (Solver::with_cache(Cache::none()), Control::new().with_threads(1));
    let mut random = crate::Random::new(3, 0);
    for case in 0..100 {
        let task = scrambled(size("6x3"), 17, 4 + case % 8, &mut random);
        let tiles: Vec<_> = task.homes.iter().map(|home| (home + 1) % 18).collect();
        let board = Board::new(task.size, &tiles).unwrap();
        let options = Options { all: Some(3), ..Options::default() };
        let mut steps = solve(&solver, &board, &options).steps.unwrap();
        steps.extend([Move::Up, Move::Down]);
        let options = Options { lower_bound: Some(steps.len() as u32), ..options };
        let answer = solver.shorten(&board, &steps, &options, &control).unwrap();
        assert!(answer.listed().all(|one| Some(one.len() as u32) == answer.length()));
        assert!(answer.length() < options.lower_bound || answer.assumed_lower_bound.is_some());
    }
}

#[test]
fn replay_accepts_exactly_what_playing_on_the_board_does() {
    let mut random = crate::Random::new(1, 0);
    for case in 0..2000 {
        let (board, count) =
            (random_board(["3x2", "2x3", "1x4", "5x4"][case % 4], 0), case / 4 % 5);
        let steps: Vec<_> = (0..count).map(|_| Move::ALL[random.below(4)]).collect();
        let mut end = board.clone();
        let is_legal = end.play(&steps) == count;
        assert_eq!(solves(&board, &end, &steps), is_legal);
        assert_eq!(solves(&board, &board, &steps), is_legal && end == board);
    }
}

fn listed_answer() -> Answer {
    let options = Options { all: Some(9), ..Options::default() };
    solve(&Solver::with_cache(Cache::none()), &random_board("3", 0), &options)
}

#[test]
#[should_panic(expected = "internal error: the moves found do not solve")]
fn a_wrong_solution_is_an_internal_error() {
    let mut answer = listed_answer();
    answer.steps.as_mut().unwrap().pop();
    answer.verify();
}

#[test]
#[should_panic(expected = "internal error: the moves found do not solve")]
fn a_wrong_listed_solution_is_an_internal_error() {
    let mut answer = listed_answer();
    answer.solutions.as_mut().unwrap().found[0].reverse();
    answer.verify();
}

/// Found by plain IDA\* under Manhattan distance, which takes too long to repeat here.
const KNOWN_LENGTHS: [u32; 8] = [55, 49, 58, 54, 53, 44, 62, 61];

#[test]
fn random_fifteen_puzzles_have_their_known_lengths() {
    let solver = Solver::with_cache(Cache::none());
    for (length, index) in KNOWN_LENGTHS.into_iter().zip(0..) {
        let answer = solve(&solver, &random_board("4", index), &Options::default());
        assert_eq!((answer.status, answer.length()), (Status::Optimal, Some(length)));
    }
}

/// Solves those boards of a public set that `wanted` picks by number.
fn check_published(file: &str, side: &str, goal: Goal, wanted: impl Fn(u16) -> bool) {
    let path = format!("{}/../../../shared/data/tiles/{file}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).expect(&path);
    let solver = Solver::with_cache(Cache::none());
    let (options, mut checked) = (Options { goal, optimal: true, ..Options::default() }, 0);
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<u16> =
            line.split_whitespace().map(|field| field.parse().unwrap()).collect();
        if wanted(fields[0]) {
            let board = Board::new(size(side), &fields[2..]).unwrap();
            let answer = solver.solve(&board, &options, &Control::new()).unwrap();
            assert_eq!((answer.status, answer.length()), (Status::Optimal, Some(fields[1].into())));
            checked += 1;
        }
    }
    assert!(checked > 0, "{path} has no boards");
}

#[test]
#[ignore = "needs ../shared"]
fn shared_lengths_equal_korfs() {
    check_published("korf100", "4", Goal::First, |_| true);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_lengths_equal_the_published_ones_on_hard_boards() {
    check_published("antipodes80", "4", Goal::Last, |_| true);
    check_published("deepcubea15", "4", Goal::Last, |_| true);
    check_published("korf_felner50", "5", Goal::First, |id| [25, 32, 38, 40, 44].contains(&id));
}
