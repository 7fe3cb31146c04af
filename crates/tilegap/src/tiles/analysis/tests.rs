use std::collections::HashMap;
use std::time::Duration;

use tilegap_search::{Control, Stop};

use super::{Distance, Hint, Review};
use crate::cache::Cache;
use crate::tiles::puzzle::task::Task;
use crate::tiles::testing::{naive, size};
use crate::tiles::{Board, Goal, Metric, Move, Notation, Options, Solver, check, generate};
use crate::{Random, Status};

fn played(board: &Board, steps: &[Move]) -> Option<Board> {
    let mut board = board.clone();
    (board.play(steps) == steps.len()).then_some(board)
}

/// Each legal move and where it leads, in the order of the moves.
fn neighbours(board: &Board, metric: Metric) -> Vec<(Vec<Move>, Board)> {
    let reach = if metric == Metric::Stm { 1 } else { board.size().cells() };
    let slides = Move::ALL.into_iter().flat_map(|step| (1..=reach).map(move |n| vec![step; n]));
    slides.filter_map(|slide| played(board, &slide).map(|next| (slide, next))).collect()
}

/// The distance of every position within `depth` of `goal`, by plain breadth-first search.
fn breadth_first(goal: &Board, metric: Metric, depth: u32) -> HashMap<Board, u32> {
    let (mut distances, mut layer) = (HashMap::from([(goal.clone(), 0)]), vec![goal.clone()]);
    for distance in 1..=depth {
        let next = layer.iter().flat_map(|board| neighbours(board, metric)).map(|(_, next)| next);
        layer = next
            .filter(|next| *distances.entry(next.clone()).or_insert(distance) == distance)
            .collect();
        layer.sort_by(|a, b| a.tiles().cmp(b.tiles()));
        layer.dedup();
    }
    distances
}

/// A random walk of so many moves, which turns back now and then.
fn walk(start: &Board, metric: Metric, moves: usize, random: &mut Random) -> (Vec<Move>, Board) {
    let (mut steps, mut board) = (Vec::<Move>::new(), start.clone());
    while (metric.length(&steps) as usize) < moves && board.size().cells() > 1 {
        let mut all = neighbours(&board, metric);
        let (slide, next) = all.swap_remove(random.below(all.len()));
        if steps.last() != Some(&slide[0].opposite()) || random.below(4) == 0 {
            steps.extend(slide);
            board = next;
        }
    }
    (steps, board)
}

fn review(solver: &Solver, board: &Board, steps: &[Move], options: &Options) -> Review {
    let check = check(board, &Notation::Blank.write(board, steps), options).unwrap();
    solver.review(check, options, &Control::new())
}

fn assert_within(found: Distance, truth: u32, is_proved: bool) {
    assert!((found.lower_bound..=found.length).contains(&truth), "{found:?} is not {truth}");
    assert!(!is_proved || found.status() == Status::Optimal, "{found:?} is not proved");
}

fn assert_hint(hint: &Hint, truth: impl Fn(&Board) -> u32) {
    let Hint { answer, options } = hint;
    let (board, is_proved) = (&answer.board, answer.stop.is_none());
    let own = Distance { lower_bound: answer.lower_bound, length: answer.length().unwrap() };
    assert_within(own, truth(board), is_proved);
    let legal = neighbours(board, answer.metric);
    assert_eq!(options.len(), legal.len());
    for (slide, next) in legal {
        let option = options.iter().find(|option| option.steps == slide).unwrap();
        assert_eq!(option.tile, board.tiles()[next.blank()]);
        assert_within(option.distance.unwrap(), truth(&next), is_proved);
    }
    assert!(options.is_sorted_by_key(|option| option.distance.unwrap().length));
    if let Some(first) = answer.metric.moves(answer.steps.as_ref().unwrap()).next() {
        assert_eq!(options[0].steps, first);
    }
}

fn assert_review(review: &Review, truth: impl Fn(&Board) -> u32) {
    let (check, is_proved) = (&review.check, review.stop.is_none());
    let mut boards = vec![check.board.clone()];
    for slide in check.metric.moves(&check.steps) {
        boards.push(played(boards.last().unwrap(), slide).unwrap());
    }
    let truths: Vec<_> = boards.iter().map(truth).collect();
    assert_eq!(review.distances.len(), truths.len());
    for (&found, &truth) in review.distances.iter().zip(&truths) {
        assert_within(found, truth, is_proved);
    }
    if let Some(ending) = &review.ending {
        assert_eq!(played(&boards[ending.after], &ending.steps).unwrap(), check.goal);
        assert_eq!(check.metric.length(&ending.steps), review.distances[ending.after].length);
    }
    let mistakes: Vec<_> = (1..truths.len()).filter(|&n| truths[n] >= truths[n - 1]).collect();
    assert!(review.mistakes().all(|number| mistakes.contains(&number)));
    if is_proved {
        let (count, left) = (truths.len() - 1, truths[truths.len() - 1]);
        assert_eq!(Vec::from_iter(review.mistakes()), mistakes);
        assert_eq!(review.wasted(), Some(count as u32 + left - truths[0]));
        let after = mistakes.first().map(|number| number - 1).or((left > 0).then_some(count));
        assert_eq!(review.ending.as_ref().map(|ending| ending.after), after);
    }
}

/// Hints and reviews within `moves` of the goal, with no limit and with no time at all.
fn assert_agrees(goal: &Board, metric: Metric, moves: usize, truth: impl Fn(&Board) -> u32) {
    let (solver, mut random) = (Solver::with_cache(Cache::none()), Random::new(16, moves as u64));
    for case in 0..60 {
        let time_limit = Some(if case % 5 == 4 { Duration::ZERO } else { Duration::MAX });
        let (goal, optimal) = (goal.clone(), case % 3 == 0);
        let (steps, board) = walk(&goal, metric, random.below(moves + 1), &mut random);
        let options =
            Options { goal: Goal::Board(goal), metric, optimal, time_limit, ..Options::default() };
        let hint = solver.hint(&board, &options, &Control::new()).unwrap();
        assert!(case % 5 == 4 || hint.answer.stop.is_none());
        assert_hint(&hint, &truth);

        let mut attempt = Move::undoing(&steps);
        attempt.truncate(if case % 2 == 0 { random.below(steps.len() + 1) } else { steps.len() });
        let review = review(&solver, &board, &attempt, &options);
        assert!(case % 5 == 4 || review.status == Status::Optimal);
        assert_review(&review, &truth);
    }
}

#[test]
fn hints_and_reviews_agree_with_breadth_first_search() {
    let small = ["1x1", "5x1", "1x3", "2x2", "3x2", "2x4"].map(|shape| (shape, [80, 80]));
    let large = [("4x4", [12, 6]), ("3x6", [12, 6])];
    for ((shape, depths), index) in small.into_iter().chain(large).zip(0..) {
        let goal = generate(&Goal::Last.board(size(shape)).unwrap(), 2, index);
        for (metric, depth) in [Metric::Stm, Metric::Mtm].into_iter().zip(depths) {
            let truth = breadth_first(&goal, metric, depth);
            assert_agrees(&goal, metric, depth as usize - 1, |board| truth[board]);
        }
    }
}

#[test]
fn hints_and_reviews_agree_with_plain_deepening_far_from_the_goal() {
    for shape in ["3x4", "4x4", "5x5"] {
        let goal = Goal::Snail.board(size(shape)).unwrap();
        assert_agrees(&goal, Metric::Stm, 34, |board| {
            naive(&Task::new(board, &goal))[0].len() as u32
        });
    }
}

#[test]
fn multi_tile_hints_agree_with_solving_each_neighbour_under_tables() {
    let (solver, goal) =
        (Solver::with_cache(Cache::none()), Goal::Last.board(size("4x3")).unwrap());
    let (options, control) =
        (Options { metric: Metric::Mtm, ..Options::default() }, Control::new());
    for index in 0..30 {
        let hint = solver.hint(&generate(&goal, 3, index), &options, &control).unwrap();
        assert_hint(&hint, |board| solver.solve(board, &options, &control).unwrap().lower_bound);
    }
}

#[test]
fn an_unsolvable_board_has_moves_and_no_distances() {
    let (solver, options) = (Solver::with_cache(Cache::none()), Options::default());
    let board = "2 1 3/4 0 5".parse().unwrap();
    let hint = solver.hint(&board, &options, &Control::new()).unwrap();
    assert_eq!((hint.answer.status, hint.options.len()), (Status::Unsolvable, 3));
    assert!(hint.options.iter().all(|option| option.distance.is_none()));
    let review = review(&solver, &board, &[Move::Up], &options);
    assert_eq!((review.status, review.wasted(), review.ending), (Status::Unsolvable, None, None));
}

#[test]
fn beyond_a_proof_the_distances_still_fit_together() {
    let (solver, goal) = (Solver::with_cache(Cache::none()), Goal::Last.board(size("7")).unwrap());
    for metric in [Metric::Stm, Metric::Mtm] {
        let time_limit = Some(Duration::from_millis(60));
        let options = Options { metric, time_limit, ..Options::default() };
        let (steps, board) = walk(&goal, metric, 2000, &mut Random::new(1, 0));
        let Hint { answer, options: moves } =
            solver.hint(&board, &options, &Control::new()).unwrap();
        assert_eq!((answer.status, answer.stop), (Status::Solved, Some(Stop::Time)));
        let lengths: Vec<_> = moves.iter().map(|one| one.distance.unwrap().length).collect();
        assert_eq!(Some(lengths[0] + 1), answer.length());
        assert!(lengths.iter().all(|&length| length <= lengths[0] + 2));

        let review = review(&solver, &board, &Move::undoing(&steps), &options);
        assert_eq!((review.status, review.stop), (Status::Solved, Some(Stop::Time)));
        assert!(review.distances.windows(2).all(|two| two[0].length.abs_diff(two[1].length) <= 1));
        let ending = review.ending.unwrap();
        assert_eq!(played(&ending.board, &ending.steps), Some(goal.clone()));
        assert_eq!(ending.after as u32 + metric.length(&ending.steps), review.distances[0].length);
    }
}

#[test]
fn a_stopped_review_keeps_the_solution_from_its_start() {
    let board: Board = "3 8 2 9/15 1 0 11/12 10 13 5/4 14 7 6".parse().unwrap();
    let (solver, options) = (Solver::with_cache(Cache::none()), Options::default());
    let raw = solver.solve(&board, &options, &Control::new().with_time_limit(Duration::ZERO));
    let raw = raw.unwrap();
    let attempt = check(&board, &raw.moves().unwrap(), &options).unwrap();
    let cancel = tilegap_search::Cancel::default();
    cancel.cancel();
    let review = solver.review(attempt, &options, &Control::new().with_cancel(cancel));
    let ending = review.ending.unwrap();
    assert!(review.distances[0].length < raw.length().unwrap());
    assert_eq!(played(&ending.board, &ending.steps), Some(raw.goal));
}
