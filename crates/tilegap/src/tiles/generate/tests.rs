use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use tilegap_search::{Control, Stop};

use super::target::Target;
use super::uniform_walk::UniformWalk;
use super::*;
use crate::cache::Cache;
use crate::random::Random;
use crate::tiles::census::CensusLayers;
use crate::tiles::puzzle::task::Task;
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
fn every_method_ends_at_the_true_distance() {
    let cases = [("2x6", 20, 12), ("7x2", 19, 11), ("5x4", 11, 6), ("2x9", 19, 7), ("7x7", 9, 4)];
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
    for (size, distance) in [("4x3", 47), ("4x4", 26), ("3x5", 50), ("5x5", 50), ("30x30", 40)] {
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

#[test]
fn kept_walks_are_uniform_where_boards_have_several_shortest_solutions() {
    let (solver, control) = (Solver::with_cache(Cache::none()), Control::new());
    for (size, metric, distance) in [("3x2", Metric::Stm, 19), ("3x2", Metric::Mtm, 13)] {
        let target = Target { solver: &solver, goal: goal(size, Goal::Snail), metric, distance };
        let walk = UniformWalk::new(&target).unwrap();
        let draw = |index| walk.draw(&target, &mut Random::new(1, index), &control).unwrap();
        let distances = naive_distances(&target.goal, metric, distance);
        let layer = distances.keys().filter(|&board| distances[board] == distance);
        assert_uniform(&Vec::from_iter((0..3000).map(draw)), layer);
    }
}

#[test]
fn census_layers_hold_exactly_the_boards_at_their_distance() {
    for (size, metric, depths) in
        [("4x3", Metric::Stm, [1, 2, 13]), ("2x5", Metric::Mtm, [3, 9, 10])]
    {
        let (goal, control) = (goal(size, Goal::Snail), Control::new());
        let distances = naive_distances(&goal, metric, depths[2]);
        let mut layers = CensusLayers::new(&goal, metric, &control).unwrap();
        for depth in depths {
            assert_eq!(layers.go_to(depth, &control), Ok(depth));
            let listed: HashSet<_> = (0..layers.len()).map(|rank| layers.board(rank)).collect();
            let naive = distances.keys().filter(|&board| distances[board] == depth).cloned();
            assert_eq!((listed.len(), &listed), (layers.len(), &naive.collect()));
        }
    }
}

#[test]
fn quotas_are_even_and_add_up() {
    let mut random = Random::new(4, 0);
    for _ in 0..2000 {
        let (first, span, count) = (random.below(5), random.below(8), random.below_u64(60));
        let most: Vec<_> = (0..random.below(14)).map(|_| 1 + random.below_u64(12)).collect();
        let range = first as u32..=(first + span) as u32;
        let found: HashMap<_, _> =
            quotas::quotas(range.clone(), most.clone(), count, &mut random).collect();
        let limit = |distance: u32| most.get(distance as usize).map_or(1000, |&limit| limit);
        assert_eq!(found.values().sum::<u64>(), count.min(range.clone().map(limit).sum()));
        let greatest = found.values().copied().max().unwrap_or(0);
        for distance in range {
            let quota = found.get(&distance).copied().unwrap_or(0);
            assert!(quota == limit(distance) || quota < limit(distance) && quota + 1 >= greatest);
        }
    }
}

#[test]
fn unique_sets_take_all_of_a_scarce_distance_at_any_thread_count() {
    let solver = Solver::with_cache(Cache::none());
    let cases =
        [("7x1", 9, 20), ("3x2", 40, 300), ("4x3", 8, 200), ("4x4", 6, 90), ("5x5", 7, 150)];
    for ((size, last, count), metric) in cases.into_iter().flat_map(|c| METRICS.map(|m| (c, m))) {
        let (goal, distances) = (goal(size, Goal::Last), Some(1..=last));
        let naive = naive_distances(&goal, metric, last);
        let set = DataSet { metric, distances, unique: true, ..DataSet::new(goal, count, 3) };
        let [boards, again] =
            [1, 2].map(|threads| set.boards(&solver, &Control::new().with_threads(threads)));
        assert_eq!(boards, again);
        let boards = boards.unwrap();
        assert_eq!(HashSet::<&_>::from_iter(&boards).len(), (naive.len() - 1).min(count as usize));
        // For each distance, the boards that were taken and those that there are.
        let mut tally = BTreeMap::<u32, [usize; 2]>::new();
        naive.values().for_each(|&distance| tally.entry(distance).or_default()[1] += 1);
        for (board, distance) in &boards {
            assert_eq!(*distance, Some(naive[board]));
            tally.entry(naive[board]).or_default()[0] += 1;
        }
        let most = tally.values().map(|[taken, _]| *taken).max().unwrap();
        let is_even = |&[taken, all]: &[usize; 2]| taken == all || taken + 1 >= most;
        assert!(tally.values().skip(1).all(is_even), "{size} {metric:?}: {tally:?}");
    }
    let all = DataSet { unique: true, ..DataSet::new(goal("3x2", Goal::Last), 999, 3) };
    let boards = all.boards(&solver, &Control::new()).unwrap();
    assert_eq!((boards.len(), HashSet::<&_>::from_iter(&boards).len()), (360, 360));
}

/// Hill climbing is not uniform. This prints by how much, where the census gives every board.
#[test]
#[ignore = "takes minutes"]
fn hill_climbing_beside_the_census() {
    const DRAWS: u64 = 100_000;
    let (solver, control) = (Solver::with_cache(Cache::none()), Control::new());
    let (goal, metric) = (goal("3x4", Goal::Last), Metric::Stm);
    let mut layers = CensusLayers::new(&goal, metric, &control).unwrap();
    println!("distance | crowding | mean Manhattan distance | if uniform | total variation");
    for distance in [22, 28, 35, 40] {
        let target = Target { solver: &solver, goal: goal.clone(), metric, distance };
        let climb = |index| hill_climbing::draw(&target, &mut Random::new(1, index), &control);
        let drawn: Vec<_> = (0..DRAWS).map(|index| climb(index).unwrap()).collect();
        layers.go_to(distance, &control).unwrap();
        let histogram = |boards: &mut dyn ExactSizeIterator<Item = Board>| {
            let (mut shares, each) = ([0.0; 54], 1.0 / boards.len() as f64);
            boards.for_each(|board| shares[Task::new(&board, &goal).manhattan() as usize] += each);
            shares
        };
        let ours = histogram(&mut drawn.iter().cloned());
        let exact = histogram(&mut (0..layers.len()).map(|rank| layers.board(rank)));
        let mean = |shares: [f64; 54]| (0..).zip(shares).map(|(at, share)| at as f64 * share).sum();
        let [mean, uniform_mean]: [f64; 2] = [ours, exact].map(mean);
        let variation = ours.iter().zip(exact).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0;
        // How many times likelier than under a uniform draw it is that two boards are the same.
        let (mut counts, mut pairs) = (HashMap::<_, u64>::new(), 0);
        for board in &drawn {
            let earlier = counts.entry(board).or_default();
            (pairs, *earlier) = (pairs + *earlier, *earlier + 1);
        }
        let crowding = (2 * pairs * layers.len() as u64) as f64 / (DRAWS * (DRAWS - 1)) as f64;
        println!("{distance} | {crowding:.1} | {mean:.1} | {uniform_mean:.1} | {variation:.2}");
        assert!(variation < 0.5);
    }
}
