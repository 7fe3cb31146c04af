use tilegap_search::{Control, Nodes, Stop};

use super::effort::{Effort, Tally};
use super::{beam, construct, insertion, learned, shortcut};
use crate::cache::Cache;
use crate::random::Random;
use crate::tiles::clock::Clock;
use crate::tiles::plan::{Request, Run, Store};
use crate::tiles::puzzle::task::Task;
use crate::tiles::testing::assert_solves;
use crate::tiles::{Metric, Move, Size};

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

/// The goal after a random walk that never turns back.
pub fn scrambled(size: Size, blank_home: usize, steps: usize, random: &mut Random) -> Task {
    let homes = (0..size.cells()).map(|cell| cell as u16).collect();
    let mut task = Task { size, homes, blank: blank_home };
    let mut last = None;
    for _ in 0..steps {
        let step = Move::ALL[random.below(4)];
        if let Some(next) = size.neighbour(task.blank, step)
            && last != Some(step.opposite())
        {
            task.homes.swap(task.blank, next);
            (task.blank, last) = (next, Some(step));
        }
    }
    task
}

/// A uniform solvable task, with the blank's home anywhere.
fn shuffled(width: usize, height: usize, random: &mut Random) -> Task {
    let mut task = scrambled(Size::new(width, height).unwrap(), 0, 0, random);
    loop {
        random.shuffle(&mut task.homes);
        task.blank = random.below(width * height);
        if task.is_solvable() {
            return task;
        }
    }
}

/// With no time to aim for, every beam has its least width.
fn hurried<T>(work: impl FnOnce(&mut Effort<'_>) -> T) -> T {
    given(0.0, work)
}

fn given<T>(seconds: f64, work: impl FnOnce(&mut Effort<'_>) -> T) -> T {
    on_threads(1, seconds, work)
}

fn on_threads<T>(threads: usize, seconds: f64, work: impl FnOnce(&mut Effort<'_>) -> T) -> T {
    let (none, clock) = (Nodes::default(), Clock::Nodes { node_seconds: 1e-7, limit: seconds });
    let mut tally =
        Tally { lower_bound: 0, best: None, proof_nodes: none, beam_nodes: none, clock };
    work(&mut Effort::new(seconds, &mut tally, &Control::new().with_threads(threads)))
}

#[test]
fn the_first_solution_solves_every_shape_and_goal() {
    let mut random = Random::new(1, 0);
    let small = (0..5000).map(|case| (2 + case % 7, 2 + case / 7 % 7));
    for (width, height) in small.chain([(2, 300), (300, 2), (3, 100), (61, 40)]) {
        let task = shuffled(width, height, &mut random);
        let steps = construct(&task, &Control::new()).unwrap();
        assert_solves(&task, &steps);
        assert!(steps.len() <= 6 * task.manhattan() as usize + 8 * task.size.cells());
    }
}

#[test]
fn a_solution_that_cannot_fit_in_memory_is_refused() {
    let task = shuffled(2, 32768, &mut Random::new(1, 0));
    assert_eq!(construct(&task, &Control::new().with_memory(1 << 30)), Err(Stop::Memory));
}

#[test]
fn a_pass_leaves_any_board_solvable_in_any_time() {
    let mut random = Random::new(2, 0);
    let shapes = [(2, 9), (40, 2), (3, 30), (5, 5), (10, 11), (13, 12), (17, 4), (8, 23)];
    for (case, (width, height)) in shapes.into_iter().cycle().take(32).enumerate() {
        let task = shuffled(width, height, &mut random);
        let (seconds, metric) = (0.03 * (case / 16) as f64, METRICS[case / 8 % 2]);
        let steps = given(seconds, |effort| beam(&task, metric, effort, &Control::new()));
        assert_solves(&task, &steps.unwrap().unwrap());
    }
}

#[test]
fn the_narrowest_window_beam_beats_the_first_solution_in_each_metric() {
    let task = scrambled(Size::new(20, 20).unwrap(), 0, 8000, &mut Random::new(3, 0));
    for metric in METRICS {
        let steps =
            hurried(|effort| beam(&task, metric, effort, &Control::new())).unwrap().unwrap();
        assert_solves(&task, &steps);
        let first = construct(&task, &Control::new()).unwrap();
        assert!(metric.length(&steps) < metric.length(&first));
    }
}

#[test]
fn a_narrow_beam_comes_near_the_optimum() {
    let (store, mut random) = (Store::new(Cache::none()), Random::new(4, 0));
    let (mut found, mut least) = (0, 0);
    for _ in 0..20 {
        let task = scrambled(Size::new(5, 5).unwrap(), 24, 70, &mut random);
        let course = hurried(|effort| learned::solve(&task, Metric::Stm, 200, effort, |_, _| 300));
        let steps = course.unwrap().steps;
        assert_solves(&task, &steps);
        found += steps.len() as u32;
        least +=
            Run::new(&store, &task, None, Request::default(), &Control::new()).solve().lower_bound;
    }
    assert!(least <= found && found * 100 <= least * 103, "{found} against {least}");
}

#[test]
fn shortcuts_shorten_a_long_solution() {
    let task = shuffled(12, 9, &mut Random::new(5, 0));
    let first = construct(&task, &Control::new()).unwrap();
    for metric in METRICS {
        let steps = hurried(|effort| shortcut(&task, &first, metric, effort));
        assert_solves(&task, &steps);
        assert!(metric.length(&steps) < metric.length(&first));
    }
}

/// The goal, but for so many cycles of three tiles.
fn cycled(size: Size, cycles: usize, random: &mut Random) -> Task {
    let mut task = scrambled(size, random.below(size.cells()), 0, random);
    for _ in 0..cycles {
        let mut cells: Vec<usize> = (0..size.cells()).filter(|&cell| cell != task.blank).collect();
        random.shuffle(&mut cells);
        task.homes.swap(cells[0], cells[1]);
        task.homes.swap(cells[1], cells[2]);
    }
    task
}

#[test]
fn insertion_solves_every_shape_and_goal() {
    let mut random = Random::new(6, 0);
    for case in 0..60 {
        let size = Size::new(2 + random.below(4) * random.below(8), 2 + random.below(16)).unwrap();
        let task = match case % 3 {
            0 => cycled(size, 1 + random.below(4), &mut random),
            _ => scrambled(size, random.below(size.cells()), random.below(400), &mut random),
        };
        let (metric, variant) = (METRICS[case % 2], random.below(insertion::VARIANTS));
        let steps =
            given(0.02, |effort| insertion::solve(&task, metric, variant, u32::MAX, effort));
        assert_solves(&task, &steps.unwrap());
    }
}

#[test]
fn a_short_scramble_of_a_large_board_is_undone_in_no_more_moves() {
    let mut random = Random::new(7, 0);
    for (side, metric) in [(20, Metric::Stm), (45, Metric::Stm), (30, Metric::Mtm)] {
        let task = scrambled(Size::new(side, side).unwrap(), 0, 300, &mut random);
        let steps = given(0.1, |effort| beam(&task, metric, effort, &Control::new()));
        let steps = steps.unwrap().unwrap();
        assert_solves(&task, &steps);
        assert!(metric.length(&steps) <= 300, "{side}: {}", metric.length(&steps));
    }
}

/// Fetching a tile takes five steps a cell, and it goes there and back.
#[test]
fn three_far_tiles_are_cycled_in_moves_that_follow_the_side() {
    let mut task = scrambled(Size::new(60, 60).unwrap(), 3599, 0, &mut Random::new(0, 0));
    (task.homes[0], task.homes[59], task.homes[3540]) = (59, 3540, 0);
    let steps = hurried(|effort| beam(&task, Metric::Stm, effort, &Control::new()));
    let steps = steps.unwrap().unwrap();
    assert_solves(&task, &steps);
    assert!(steps.len() < 26 * 60, "{}", steps.len());
}

#[test]
fn two_cores_share_a_large_board() {
    let mut random = Random::new(9, 0);
    for (width, height, most) in [(130, 128, 1.7), (70, 40, 2.0), (9, 280, 2.5)] {
        let task = shuffled(width, height, &mut random);
        let steps = on_threads(2, 0.0, |effort| beam(&task, Metric::Stm, effort, &Control::new()));
        let steps = steps.unwrap().unwrap();
        assert_solves(&task, &steps);
        let ratio = steps.len() as f64 / f64::from(task.manhattan());
        assert!(ratio < most, "{width}x{height}: {ratio}");
    }
}

/// A change to these numbers is a change to the beams or to their pacing: make it on purpose.
#[test]
fn node_signature() {
    let signatures =
        [(7, Metric::Stm), (7, Metric::Mtm), (16, Metric::Stm)].map(|(side, metric)| {
            let task = shuffled(side, side, &mut Random::new(8, 0));
            given(0.1, |effort| {
                let steps = beam(&task, metric, effort, &Control::new()).unwrap().unwrap();
                (metric.length(&steps), effort.tally.beam_nodes.generated)
            })
        });
    assert_eq!(signatures, [(310, 816_161), (133, 635_118), (4419, 887_076)]);
}
