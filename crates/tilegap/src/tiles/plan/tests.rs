use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilegap_search::{Cancel, Control, Outcome, Progress, Search, Stop};

use super::cost::{Rate, Rates};
use super::planner::Thresholds;
use super::state::{Method, Proof, ProofStep, Step};
use super::{Aim, Request, Run, Store};
use crate::cache::Cache;
use crate::random::Random;
use crate::tiles::clock::Clock;
use crate::tiles::puzzle::task::Task;
use crate::tiles::testing::{assert_solves, naive, random_task, scrambled, size};
use crate::tiles::{Metric, Move};

/// No optional step is taken, and the proof keeps its first slice to the end.
const NEVER: Thresholds = Thresholds {
    first_slice_seconds: 1e30,
    compare_seconds: f64::INFINITY,
    probe_nodes: f64::INFINITY,
    select_seconds: f64::INFINITY,
    reverse_share: 0.0,
};

/// A solver whose rates and clock do not depend on the machine.
struct Bench {
    store: Store,
    thresholds: Thresholds,
    control: Control,
    limit: f64,
}

impl Bench {
    /// Searching takes `slowness` times its nominal time, and tables take theirs.
    fn new(slowness: f64, thresholds: Thresholds, memory: u64) -> Self {
        let (store, nominal) = (Store::new(Cache::none()), Rate::fixed(1.0));
        *store.rates.lock() =
            Rates { search: [Rate::fixed(slowness); 2], build: nominal, load: nominal };
        let control = Control::new().with_threads(1).with_memory(memory);
        Self { store, thresholds, control, limit: f64::INFINITY }
    }

    fn nominal() -> Self {
        Self::new(1.0, Thresholds::DEFAULT, 64 << 20)
    }

    /// The result, and the steps that led to it.
    fn solve(&self, task: &Task, request: Request) -> (Search<Move>, Vec<Step>) {
        let mut run = Run::new(&self.store, task, None, request, &self.control);
        run.thresholds = self.thresholds;
        run.clock = Clock::Nodes { node_seconds: 1e-7, limit: self.limit };
        let steps = std::iter::repeat_with(|| run.advance());
        let steps = steps.take_while(|&step| step != Step::Finish).collect();
        (run.solve(), steps)
    }
}

fn aiming(aim: Aim) -> Request {
    Request { aim, ..Request::default() }
}

fn count(steps: &[Step], is_wanted: fn(&ProofStep) -> bool) -> usize {
    steps.iter().filter(|step| matches!(step, Step::Prove(step) if is_wanted(step))).count()
}

/// Proves seeded boards on a machine so slow that every step pays, checks them against the naive
/// search, and returns all the steps taken.
fn forced(thresholds: Thresholds) -> Vec<Step> {
    let (bench, mut random) = (Bench::new(1e9, thresholds, 10 << 20), Random::new(7, 0));
    let mut all = Vec::new();
    for (size, steps) in [(size("3x6"), 40), (size("5x4"), 42), (size("5"), 44)] {
        for steps in [0, 1, steps - 9, steps - 1, steps] {
            let task = scrambled(size, random.below(size.cells()), steps, &mut random);
            let (search, steps) = bench.solve(&task, aiming(Aim::Prove));
            assert_proved(&task, Metric::Stm, &search, naive(&task)[0].len() as u32);
            all.extend(steps);
        }
    }
    all
}

fn assert_proved(task: &Task, metric: Metric, search: &Search<Move>, length: u32) {
    let Outcome::Solved(steps) = &search.outcome else { panic!("no proof for {task:?}") };
    assert_solves(task, steps);
    assert_eq!((metric.length(steps), search.lower_bound), (length, length), "{task:?}");
}

const REVERSING: Thresholds = Thresholds { compare_seconds: 1e-9, reverse_share: 1e30, ..NEVER };

#[test]
fn reversing_before_every_iteration_proves_the_naive_length() {
    let steps = forced(REVERSING);
    let reversals = count(&steps, |step| *step == ProofStep::Reverse);
    // The first iteration on each board has no estimate of its size, so nothing prepares for it.
    let boards = steps.iter().filter(|step| matches!(step, Step::Slice { .. })).count();
    // New tables bring a new comparison, so there may be more reversals.
    assert!(reversals + boards >= count(&steps, |step| *step == ProofStep::Iterate));
    assert!(reversals >= 15, "{reversals}");
}

#[test]
fn probing_before_every_iteration_proves_the_naive_length() {
    let steps = forced(Thresholds { probe_nodes: 0.0, ..NEVER });
    assert!(count(&steps, |step| matches!(step, ProofStep::Probe { nodes: 1.. })) >= 15);
}

#[test]
fn selecting_before_every_iteration_proves_the_naive_length() {
    let steps = forced(Thresholds { select_seconds: 1e-9, ..NEVER });
    assert!(count(&steps, |step| matches!(step, ProofStep::Select { .. })) >= 15);
}

#[test]
fn every_step_together_proves_the_naive_length() {
    let first_slice_seconds = 1e-6;
    let steps = forced(Thresholds {
        first_slice_seconds,
        probe_nodes: 0.0,
        select_seconds: 1e-9,
        ..REVERSING
    });
    assert!(steps.iter().any(|step| matches!(step, Step::Slice { method: Method::Beam, .. })));
    assert!(count(&steps, |step| *step == ProofStep::Reverse) > 0);
    assert!(count(&steps, |step| matches!(step, ProofStep::Probe { .. })) > 0);
    assert!(count(&steps, |step| matches!(step, ProofStep::Select { .. })) > 0);
}

#[test]
fn ordered_aims_keep_their_order_at_any_threshold() {
    let eager = Thresholds { probe_nodes: 0.0, select_seconds: 1e-9, ..REVERSING };
    let (bench, mut random) = (Bench::new(1e9, eager, 6 << 20), Random::new(8, 0));
    for shape in ["4", "2x7", "3x6", "9x8", "130x2", "2x70"].map(size) {
        for _ in 0..4 {
            let task = scrambled(shape, random.below(shape.cells()), 24, &mut random);
            let all = naive(&task);
            assert_eq!(bench.solve(&task, aiming(Aim::First)).0.moves(), Some(&all[0][..]));
            let mut run =
                Run::new(&bench.store, &task, None, aiming(Aim::List(999)), &bench.control);
            run.thresholds = eager;
            assert_eq!(run.list().0, all);
        }
    }
}

#[test]
fn every_aim_proves_the_same_length() {
    let (bench, mut random) = (Bench::nominal(), Random::new(6, 0));
    for (case, shape) in ["5x4", "6x5", "7x6", "5x7", "6x4", "4", "3"].into_iter().enumerate() {
        for (metric, steps) in [(Metric::Stm, 46), (Metric::Mtm, 12)] {
            let task = scrambled(size(shape), case, steps, &mut random);
            let solve = |aim| bench.solve(&task, Request { metric, ..aiming(aim) }).0;
            let least = solve(Aim::First).lower_bound;
            for aim in [Aim::First, Aim::Prove, Aim::Shorten] {
                assert_proved(&task, metric, &solve(aim), least);
            }
        }
    }
}

/// Korf and Felner's board 25, whose shortest solution has 81 moves.
fn board_25() -> Task {
    let homes =
        [3, 17, 9, 8, 24, 1, 11, 12, 14, 0, 5, 4, 22, 13, 16, 21, 15, 6, 7, 10, 20, 23, 2, 18, 19];
    Task { size: size("5"), homes: homes.to_vec().into(), blank: 9 }
}

#[test]
fn the_search_reverses_only_toward_the_far_smaller_tree() {
    let thresholds = Thresholds { compare_seconds: 100.0, reverse_share: 0.6, ..NEVER };
    let reversals = [board_25(), board_25().reversed()].map(|task| {
        let bench = Bench::new(1e4, thresholds, 10 << 20);
        let mut run = Run::new(&bench.store, &task, None, aiming(Aim::Prove), &bench.control);
        run.thresholds = thresholds;
        while run.state.proof.lower_bound < 75 {
            run.advance();
        }
        run.state.proof.is_backward
    });
    assert_eq!(reversals, [false, true]);
}

#[test]
fn tables_are_built_only_as_work_pays_and_limits_allow() {
    let held = |task: &Task, waiting, slowness, memory| {
        let bench = Bench::new(slowness, Thresholds::DEFAULT, memory);
        assert!(bench.solve(task, Request { waiting, ..Request::default() }).0.moves().is_some());
        bench.store.pdb_bytes()
    };
    let (easy, hard) = (scrambled(size("4"), 15, 20, &mut Random::new(4, 0)), random_task(0));
    assert_eq!(held(&easy, 0, 1.0, 1 << 30), 0);
    let alone = held(&hard, 0, 1.0, 1 << 30);
    assert!((1..4 << 20).contains(&alone));
    assert!((alone + 1..16 << 20).contains(&held(&hard, 1_000_000, 1.0, 16 << 20)));
    // The same board pays for more where searching is measured to be slower.
    assert!((alone + 1..16 << 20).contains(&held(&hard, 0, 100.0, 16 << 20)));
}

#[test]
fn past_work_stands_in_for_more_only_while_boards_arrive() {
    let demand = |waiting: [usize; 4]| {
        let mut proof = Proof::default();
        waiting.into_iter().for_each(|waiting| proof.ledger.add_board(waiting));
        proof.ledger.work = 40.0;
        proof.demand(waiting[3])
    };
    let (one_by_one, stream, batch) = ([0; 4], [2; 4], [5, 4, 3, 2]);
    assert_eq!([one_by_one, stream, batch].map(demand), [40.0, 60.0, 20.0]);
}

#[test]
fn searches_and_builds_are_measured() {
    let (store, control) =
        (Store::new(Cache::none()), Control::new().with_threads(1).with_memory(16 << 20));
    let request = Request { waiting: 1_000_000, ..Request::default() };
    assert!(Run::new(&store, &random_task(6), None, request, &control).solve().moves().is_some());
    let Rates { search: [_, with_tables], build, load } = *store.rates.lock();
    // With no cache, nothing is loaded.
    assert_eq!([with_tables, build, load].map(|rate| rate.ratio() != 1.0), [true, true, false]);
}

#[test]
fn a_stopped_proof_gives_its_reason_and_a_true_bound() {
    let (store, task) = (Store::new(Cache::none()), board_25());
    for aim in [Aim::First, Aim::Prove, Aim::Shorten] {
        let cancel = Cancel::default();
        let cancelling =
            Control::new().with_cancel(cancel.clone()).with_observer(move |progress| {
                if let Progress::Search { lower_bound: 73.., .. } = progress {
                    cancel.cancel();
                }
            });
        let timed = Control::new().with_time_limit(Duration::ZERO);
        for (control, stop, least) in
            [(timed, Stop::Time, task.manhattan()), (cancelling, Stop::Cancelled, 73)]
        {
            let search = Run::new(&store, &task, None, aiming(aim), &control).solve();
            let Outcome::Stopped { reason, best: Some(steps) } = search.outcome else {
                panic!("not stopped")
            };
            assert_solves(&task, &steps);
            assert_eq!(reason, stop);
            assert!((least..=81).contains(&search.lower_bound), "{}", search.lower_bound);
        }
    }
}

#[test]
fn a_stopped_proof_in_order_is_followed_by_beams() {
    let (bench, mut random) = (Bench::nominal(), Random::new(11, 0));
    for (shape, metric) in [("4", Metric::Stm), ("3x4", Metric::Mtm)] {
        let tasks = [(); 5].map(|()| scrambled(size(shape), 0, 999, &mut random));
        let request = Request { metric, ..aiming(Aim::First) };
        let length = |search: Search<Move>| metric.length(search.moves().unwrap());
        let shortest: u32 = tasks.iter().map(|task| length(bench.solve(task, request).0)).sum();
        for stop in [Stop::Time, Stop::Cancelled] {
            let stopped = tasks.iter().map(|task| {
                let mut run = Run::new(&bench.store, task, None, request, &bench.control);
                run.clock = Clock::Nodes { node_seconds: 1e-7, limit: 0.01 };
                run.state.stop = Some(stop);
                length(run.solve())
            });
            let total: u32 = stopped.sum();
            assert!((shortest..shortest * 11 / 10).contains(&total), "{shape} {stop}: {total}");
        }
    }
}

#[test]
fn a_cancelled_run_returns_the_best_that_it_reported() {
    let task = scrambled(size("8"), 0, 9999, &mut Random::new(7, 0));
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
    let search = Bench { control, ..Bench::nominal() }.solve(&task, aiming(Aim::Shorten)).0;
    let Outcome::Stopped { reason: Stop::Cancelled, best: Some(steps) } = search.outcome else {
        panic!("not cancelled");
    };
    assert_solves(&task, &steps);
    assert_eq!(reported.lock().unwrap().last(), Some(&(steps.len() as u32)));
    assert!((task.manhattan()..steps.len() as u32).contains(&search.lower_bound));
}

/// The lengths, nodes and steps of whole runs. A change to these numbers is a change to the planner
/// or to a search: make it on purpose.
#[test]
fn node_signature() {
    let signature = |bench: &Bench, task: &Task, metric, aim| {
        let (search, steps) = bench.solve(task, Request { metric, ..aiming(aim) });
        (metric.length(search.moves().unwrap()), search.nodes, steps.len())
    };
    let shuffled = |shape| scrambled(size(shape), 0, 9999, &mut Random::new(9, 0));
    let (nominal, slow) = (Bench::nominal(), Bench::new(300.0, Thresholds::DEFAULT, 16 << 20));
    let timed = Bench { limit: 1.0, ..Bench::nominal() };
    let signatures = [
        signature(&nominal, &random_task(0), Metric::Stm, Aim::First),
        signature(&nominal, &random_task(1), Metric::Stm, Aim::First),
        signature(&nominal, &shuffled("3x4"), Metric::Mtm, Aim::First),
        signature(&slow, &shuffled("3x6"), Metric::Stm, Aim::Prove),
        signature(&slow, &shuffled("3x6").reversed(), Metric::Stm, Aim::Prove),
        signature(&timed, &shuffled("5"), Metric::Stm, Aim::Shorten),
        signature(&timed, &shuffled("5"), Metric::Mtm, Aim::Shorten),
    ];
    assert_eq!(
        signatures,
        [
            (55, 1_627_653, 13),
            (49, 75_739, 6),
            (26, 462_865, 24),
            (67, 1_980_133, 38),
            (67, 1_938_940, 36),
            (93, 11_576_728, 29),
            (52, 11_349_416, 14)
        ]
    );
}

#[test]
fn the_largest_board_is_proved_near_its_goal() {
    let task = scrambled(size("256"), 30_000, 40, &mut Random::new(2, 0));
    let search = Bench::nominal().solve(&task, aiming(Aim::First)).0;
    assert!((task.manhattan()..=40).contains(&search.lower_bound));
    assert_proved(&task, Metric::Stm, &search, search.lower_bound);
}
