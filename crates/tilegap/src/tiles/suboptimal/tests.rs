use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilegap_search::{Cancel, Control, Outcome, Progress, Stop};

use super::effort::{Effort, News};
use super::{Race, construction, first_solution, learned, pass, shortcuts};
use crate::cache::Cache;
use crate::random::Random;
use crate::tiles::plan::{Exact, Request};
use crate::tiles::puzzle::task::Task;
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

fn assert_solves(task: &Task, steps: &[Move]) {
    let Task { size, mut homes, mut blank } = task.clone();
    for &step in steps {
        let next = size.neighbour(blank, step).expect("a legal step");
        homes.swap(blank, next);
        blank = next;
    }
    assert!(homes.is_sorted(), "{task:?}");
}

/// With no time to aim for, every beam has its least width.
fn hurried<T>(work: impl FnOnce(&mut Effort<'_>) -> T) -> T {
    given(Duration::ZERO, work)
}

fn given<T>(time: Duration, work: impl FnOnce(&mut Effort<'_>) -> T) -> T {
    work(&mut Effort::new(time, &mut News::default(), &Control::new().with_threads(1)))
}

#[test]
fn the_first_solution_solves_every_shape_and_goal() {
    let mut random = Random::new(1, 0);
    let small = (0..5000).map(|case| (2 + case % 7, 2 + case / 7 % 7));
    for (width, height) in small.chain([(2, 300), (300, 2), (3, 100), (61, 40)]) {
        let task = shuffled(width, height, &mut random);
        let steps = first_solution(&task, &Control::new()).unwrap();
        assert_solves(&task, &steps);
        assert!(steps.len() <= 6 * task.manhattan() as usize + 8 * task.size.cells());
    }
}

#[test]
fn a_solution_that_cannot_fit_in_memory_is_refused() {
    let task = shuffled(2, 32768, &mut Random::new(1, 0));
    assert_eq!(first_solution(&task, &Control::new().with_memory(1 << 30)), Err(Stop::Memory));
}

#[test]
fn a_pass_leaves_any_board_solvable_in_any_time() {
    let mut random = Random::new(2, 0);
    let shapes = [(2, 9), (40, 2), (3, 30), (5, 5), (10, 11), (13, 12), (17, 4), (8, 23)];
    for (case, (width, height)) in shapes.into_iter().cycle().take(32).enumerate() {
        let task = shuffled(width, height, &mut random);
        let time = Duration::from_millis(30 * (case / 16) as u64);
        let field = given(time, |effort| pass::pass(&task, METRICS[case / 8 % 2], 9999, effort));
        assert_solves(&task, &construction::finish(field, &Control::new()).unwrap());
    }
}

#[test]
fn the_narrowest_sweep_beats_the_first_solution_in_each_metric() {
    let task = scrambled(Size::new(20, 20).unwrap(), 0, 8000, &mut Random::new(3, 0));
    for metric in METRICS {
        let field = hurried(|effort| pass::pass(&task, metric, u32::MAX, effort));
        let steps = construction::finish(field, &Control::new()).unwrap();
        assert_solves(&task, &steps);
        let first = first_solution(&task, &Control::new()).unwrap();
        assert!(metric.length(&steps) < metric.length(&first));
    }
}

#[test]
fn a_narrow_beam_comes_near_the_optimum() {
    let (exact, mut random) = (Exact::new(Cache::none()), Random::new(4, 0));
    let (mut found, mut least) = (0, 0);
    for _ in 0..20 {
        let task = scrambled(Size::new(5, 5).unwrap(), 24, 70, &mut random);
        let course = hurried(|effort| learned::solve(&task, Metric::Stm, 200, effort, |_, _| 300));
        let steps = course.unwrap().steps;
        assert_solves(&task, &steps);
        found += steps.len() as u32;
        least += exact.solve(&task, Request::default(), &Control::new()).lower_bound;
    }
    assert!(least <= found && found * 100 <= least * 103, "{found} against {least}");
}

#[test]
fn polishing_shortens_a_long_solution() {
    let task = shuffled(12, 9, &mut Random::new(5, 0));
    let first = first_solution(&task, &Control::new()).unwrap();
    for metric in METRICS {
        let steps = hurried(|effort| shortcuts::shortcut(&task, &first, metric, effort));
        assert_solves(&task, &steps);
        assert!(metric.length(&steps) < metric.length(&first));
    }
}

#[test]
fn both_schedules_prove_what_the_exact_search_does() {
    let (exact, mut random) = (Exact::new(Cache::none()), Random::new(6, 0));
    let control = Control::new().with_threads(1);
    for case in 0..24 {
        let size = Size::new(5 + case % 3, 4 + case % 4).unwrap();
        let request = Request { metric: METRICS[case % 2], ..Request::default() };
        let task = scrambled(size, random.below(size.cells()), [60, 20][case % 2], &mut random);
        let least = exact.solve(&task, request, &control).lower_bound;
        for schedule in [Race::shorten, Race::prove] {
            let search = Race::run(&task, None, request, &exact, &control, schedule);
            let Outcome::Solved(steps) = search.outcome else { panic!("no proof for {task:?}") };
            assert_solves(&task, &steps);
            assert_eq!((request.metric.length(&steps), search.lower_bound), (least, least));
        }
    }
}

#[test]
fn a_cancelled_race_returns_the_best_that_it_reported() {
    let task = shuffled(8, 8, &mut Random::new(7, 0));
    let (cancel, reported) = (Cancel::default(), Arc::new(Mutex::new(Vec::new())));
    let lengths = reported.clone();
    let control = Control::new().with_cancel(cancel.clone()).with_observer(move |progress| {
        let Progress::Search { best, .. } = progress else { return };
        let mut lengths = lengths.lock().unwrap();
        lengths.push(best.expect("a solution from the start"));
        if lengths.last() < lengths.first() {
            cancel.cancel();
        }
    });
    let exact = Exact::new(Cache::none());
    let search = Race::run(&task, None, Request::default(), &exact, &control, Race::shorten);
    let Outcome::Stopped { reason: Stop::Cancelled, best: Some(steps) } = search.outcome else {
        panic!("not cancelled");
    };
    assert_solves(&task, &steps);
    assert_eq!(reported.lock().unwrap().last(), Some(&(steps.len() as u32)));
    assert!((task.manhattan()..steps.len() as u32).contains(&search.lower_bound));
}
