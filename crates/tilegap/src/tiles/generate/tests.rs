use std::collections::HashMap;
use std::time::Duration;

use tilegap_search::{Control, Stop};

use super::*;
use crate::cache::Cache;
use crate::tiles::{Board, Goal, Metric, Move, Options, Solver};

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

fn goal(size: &str, goal: Goal) -> Board {
    goal.board(size.parse().unwrap()).unwrap()
}

/// Every board within `depth` of `goal`, with its distance.
fn naive_distances(goal: &Board, metric: Metric, depth: u32) -> HashMap<Board, u32> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut layer = vec![goal.clone()];
    for distance in 1..=depth {
        for (board, step) in
            std::mem::take(&mut layer).iter().flat_map(|b| Move::ALL.map(|s| (b, s)))
        {
            for count in 1..if metric == Metric::Stm { 2 } else { goal.size().cells() } {
                let mut next = board.clone();
                if next.play(&vec![step; count]) == count && !distances.contains_key(&next) {
                    distances.insert(next.clone(), distance);
                    layer.push(next);
                }
            }
        }
    }
    distances
}

fn draw(goal: &Board, metric: Metric, distance: u32, count: u64) -> Result<Vec<Board>, NoBoard> {
    let (solver, control) = (Solver::with_cache(Cache::none()), Control::new());
    let generator = Generator::new(&solver, goal.clone(), metric, Some(distance), &control)?;
    (0..count).map(|index| generator.board(1, index, &control)).collect()
}

/// Asserts that `drawn` holds only `expected` boards, each within five deviations of its share.
fn assert_uniform<'a>(drawn: &[Board], expected: impl Iterator<Item = &'a Board>) {
    let mut counts: HashMap<_, _> = expected.map(|board| (board, 0.0)).collect();
    drawn.iter().for_each(|board| *counts.get_mut(board).expect("an expected board") += 1.0);
    let share = drawn.len() as f64 / counts.len() as f64;
    assert!(counts.values().all(|count: &f64| (count - share).abs() <= 5.0 * share.sqrt()));
}

#[test]
fn uniform_boards_cover_the_solvable_ones_evenly() {
    for size in ["1x1", "5x1", "1x4", "2x2", "3x2", "2x3"] {
        let goal = goal(size, Goal::Snail);
        let drawn: Vec<_> = (0..36_000).map(|index| generate(&goal, 5, index)).collect();
        assert_uniform(&drawn, naive_distances(&goal, Metric::Stm, 30).keys());
    }
}

#[test]
fn small_boards_are_uniform_at_each_distance_and_refused_beyond() {
    for (size, metric) in
        ["1x1", "1x5", "2x2", "3x2"].into_iter().flat_map(|s| METRICS.map(|m| (s, m)))
    {
        let goal = goal(size, Goal::Snail);
        let distances = naive_distances(&goal, metric, 30);
        let farthest = *distances.values().max().unwrap();
        for distance in 0..=farthest {
            let layer = distances.keys().filter(|&board| distances[board] == distance);
            assert_uniform(&draw(&goal, metric, distance, 4000).unwrap(), layer);
        }
        let refusal = draw(&goal, metric, farthest + 1, 1).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("more than {farthest}")), "{refusal}");
    }
}

#[test]
fn climbs_and_walks_end_at_the_true_distance() {
    let cases = [("2x6", 20, 12), ("5x4", 11, 6), ("2x9", 19, 7), ("7x7", 9, 4)];
    for (size, steps, slides) in cases {
        for (metric, distance) in METRICS.into_iter().zip([steps, slides]) {
            let goal = goal(size, Goal::Snail);
            let distances = naive_distances(&goal, metric, distance);
            for board in draw(&goal, metric, distance, 10).unwrap() {
                assert_eq!(distances.get(&board), Some(&distance), "{board} in {metric:?}");
            }
        }
    }
}

#[test]
fn far_boards_have_the_distance_asked_for() {
    let solver = Solver::with_cache(Cache::none());
    for (size, distance) in [("4x3", 47), ("5x5", 50), ("30x30", 40)] {
        for board in draw(&goal(size, Goal::Last), Metric::Stm, distance, 3).unwrap() {
            let options = Options { optimal: true, ..Options::default() };
            let answer = solver.solve(&board, &options, &Control::new()).unwrap();
            assert_eq!((answer.length(), answer.lower_bound), (Some(distance), distance));
        }
    }
}

#[test]
fn impossible_distances_are_refused_and_rare_ones_stopped() {
    let fifteen = goal("4x4", Goal::Last);
    for (metric, distance) in METRICS.into_iter().zip([81, 44]) {
        assert!(matches!(draw(&fifteen, metric, distance, 1), Err(NoBoard::Impossible(_))));
    }
    let largest = goal("256x256", Goal::Last);
    assert!(matches!(draw(&largest, Metric::Stm, u32::MAX, 1), Err(NoBoard::Impossible(_))));

    let solver = Solver::with_cache(Cache::none());
    let control = Control::new().with_time_limit(Duration::from_millis(20));
    for (goal, distance) in [(fifteen, 80), (largest, 100_000_000)] {
        let rare = Generator::new(&solver, goal, Metric::Stm, Some(distance), &control).unwrap();
        assert_eq!(rare.board(1, 0, &control), Err(NoBoard::Stopped(Stop::Time)));
    }
}
