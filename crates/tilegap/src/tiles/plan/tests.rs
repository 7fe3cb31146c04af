use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tilegap_search::ida::Space;
use tilegap_search::{Cancel, Outcome};

use super::tailor::Tailor;
use super::tailor::compact::compact;
use super::*;
use crate::random::Random;
use crate::tiles::fsm_pruning::{Edge, Fsm};
use crate::tiles::heuristic::additive::collection::PdbCollection;
use crate::tiles::heuristic::additive::partitions::designs;
use crate::tiles::heuristic::additive::{AdditiveTree, MOST_SLOTS};
use crate::tiles::pdb::Pdb;
use crate::tiles::{Board, Goal, generate};
use tilegap_search::simd::Level;

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn play(task: &mut Task, step: Move) -> Option<()> {
    let next = task.size.neighbour(task.blank, step)?;
    task.homes.swap(task.blank, next);
    task.blank = next;
    Some(())
}

fn children(task: &Task) -> impl Iterator<Item = (Move, Task)> {
    Move::ALL.into_iter().filter_map(|step| {
        let mut child = task.clone();
        play(&mut child, step).map(|()| (step, child))
    })
}

/// A walk of `steps` from the goal that never turns back.
fn scrambled(size: Size, blank_home: usize, steps: usize, random: &mut Random) -> Task {
    let homes = (0..size.cells()).map(|cell| cell as u16).collect();
    let (mut task, mut walk) = (Task { size, homes, blank: blank_home }, Vec::<Move>::new());
    while walk.len() < steps {
        let step = Move::ALL[random.below(4)];
        if walk.last() != Some(&step.opposite()) && play(&mut task, step).is_some() {
            walk.push(step);
        }
    }
    task
}

/// Every shortest solution in order, by plain deepening under Manhattan distance.
fn naive(task: &Task) -> Vec<Vec<Move>> {
    fn extend(task: &Task, left: u32, path: &mut Vec<Move>, found: &mut Vec<Vec<Move>>) {
        if left == 0 {
            return found.push(path.clone());
        }
        for (step, child) in children(task) {
            if path.last() != Some(&step.opposite()) && child.manhattan() < left {
                path.push(step);
                extend(&child, left - 1, path, found);
                path.pop();
            }
        }
    }
    let mut found = Vec::new();
    (task.manhattan()..).step_by(2).find(|&length| {
        extend(task, length, &mut Vec::new(), &mut found);
        !found.is_empty()
    });
    found
}

fn search(tree: &impl Space<Step = Move>, solutions: usize, threads: usize) -> Deepening<Move> {
    let control = Control::new().with_threads(threads);
    let mut search = Deepening::new(Plan { solutions, ..Plan::default() });
    while search.is_open() {
        search.iterate(tree, &control);
    }
    search
}

fn guide(size: Size, blank_home: usize, rung: usize) -> PdbCollection {
    let mut tables = BTreeMap::new();
    let table = |pattern| {
        let build = || Arc::new(Pdb::build(pattern, &Control::new()).unwrap());
        Ok::<_, Stop>(tables.entry(pattern).or_insert_with(build).clone())
    };
    PdbCollection::new(size, blank_home, &designs(size, blank_home)[rung].partitions, table)
        .unwrap()
}

/// A random 4×4 board.
fn random_task(index: u64) -> Task {
    let goal = Goal::Last.board(size("4")).unwrap();
    Task::new(&generate(&goal, 1, index), &goal)
}

#[test]
fn every_bound_finds_what_a_naive_search_finds() {
    let mut random = Random::new(1, 0);
    for size in ["2", "3x2", "3", "2x7", "8x2", "3x5", "6x3", "4", "4x5", "5", "12x2"].map(size) {
        let automaton = Fsm::new(size, 10, &Control::new()).unwrap();
        let (plain, last) = (Fsm::plain(size), size.cells() - 1);
        for blank_home in [0, last, size.width() - 1, random.below(last), size.cells() / 2] {
            let guide = guide(size, blank_home, 0);
            for steps in [0, 1, 9, 16, 21, 24, 27] {
                let task = scrambled(size, blank_home, steps, &mut random);
                let all = naive(&task);
                assert_eq!(search(&LinearConflictTree::new(&task), 9999, 1).solutions(), &all);
                for level in Level::all() {
                    let sums = |automaton| AdditiveTree::new(&task, &guide, automaton, level);
                    assert_eq!(search(&sums(&plain), 9999, 1).solutions(), &all);
                    assert_eq!(search(&sums(&automaton), 1, 1).solutions(), &all[..1]);
                }
            }
        }
    }
}

#[test]
fn huge_and_long_boards_are_solved_near_their_goal() {
    let (exact, mut random) = (Exact::new(Cache::none()), Random::new(2, 0));
    for (size, blank_home) in [(size("9x8"), 30), (size("130x2"), 64), (size("2x70"), 127)] {
        for _ in 0..10 {
            let task = scrambled(size, blank_home, 18, &mut random);
            let all = naive(&task);
            let length = all[0].len() as u32;
            assert_eq!(exact.all(&task, Metric::Stm, length, 999, &Control::new()).solutions, all);
        }
    }
    let mut task = scrambled(size("256"), 30_000, 40, &mut random);
    let found = exact.solve(&task, Request::default(), &Control::new());
    found.moves().unwrap().iter().for_each(|&step| play(&mut task, step).unwrap());
    assert!(task.homes.is_sorted() && found.lower_bound <= 40);
}

#[test]
fn the_automaton_keeps_exactly_the_first_shortest_sequences() {
    const DEPTH: usize = 9;
    for size in ["2", "5x2", "3x4"].map(size) {
        let automaton = Fsm::new(size, DEPTH as u32, &Control::new()).unwrap();
        for blank in 0..size.cells() {
            let start = scrambled(size, blank, 0, &mut Random::new(0, 0));
            let mut seen = HashMap::from([(start.homes.clone(), 0)]);
            let mut queue = VecDeque::from([(start, automaton.start(blank))]);
            while let Some((task, edge)) =
                queue.pop_front().filter(|next| seen[&next.0.homes] < DEPTH)
            {
                let depth = seen[&task.homes];
                let new: Vec<_> =
                    children(&task).filter(|(_, child)| !seen.contains_key(&child.homes)).collect();
                assert_eq!(edge.fanout(), new.len());
                let edges = automaton.after(edge)[..edge.fanout()].iter().rev();
                for ((step, child), &edge) in new.into_iter().zip(edges) {
                    assert_eq!((edge.step(), edge.0 & Edge::BLANK), (step, child.blank as u32));
                    seen.insert(child.homes.clone(), depth + 1);
                    queue.push_back((child, edge));
                }
            }
        }
    }
}

#[test]
fn every_design_holds_each_tile_once_and_fits_a_node() {
    let shapes =
        (2..=12).flat_map(|width| (2..=MOST_CELLS / width).map(move |height| (width, height)));
    for size in shapes.map(|(width, height)| Size::new(width, height).unwrap()) {
        for blank_home in 0..size.cells() {
            let tiles = (1u64 << size.cells()) - 1 - (1 << blank_home);
            let mut partitions = Vec::new();
            for design in designs(size, blank_home) {
                assert!(design.partitions.concat().len() <= MOST_SLOTS);
                partitions.extend(design.partitions);
            }
            if size.cells() > PROVED_CELLS && [0, size.cells() / 2].contains(&blank_home) {
                partitions.extend((4..=8).flat_map(|tiles| compact(size, blank_home, tiles)));
            }
            for groups in partitions {
                assert!(groups.len() <= 6);
                assert_eq!(groups.iter().sum::<u64>(), tiles);
                assert_eq!(groups.iter().fold(0, |all, group| all | group), tiles);
            }
        }
    }
}

#[test]
fn a_tailored_guide_finds_the_same_moves_in_fewer_nodes() {
    let (shelf, control) = (Shelf::new(Cache::none()), Control::new());
    let (mut random, mut nodes) = (Random::new(6, 0), [0; 2]);
    for (size, blank_home) in [(size("4x5"), 19), (size("3x6"), 7), (size("5"), 0)] {
        let (usual, automaton) = (guide(size, blank_home, 0), Fsm::plain(size));
        let stock = Stock::new(size, blank_home, &usual.partitions, &shelf, &control);
        let _held = Vec::from_iter(stock.patterns.iter().map(|&one| shelf.obtain(one, &control)));
        for steps in [0, 20, 70, 80, 90] {
            let task = scrambled(size, blank_home, steps, &mut random);
            let tree = &AdditiveTree::new(&task, &usual, &automaton, Level::best());
            let plain = search(tree, 1, 1).finish();
            let (length, shelf, control) = (plain.lower_bound, &shelf, &control);
            let own =
                Tailor { tree, length, nodes: 0.0, shelf, control }.fit(&stock, 500).unwrap().guide;
            let tailored =
                search(&AdditiveTree::new(&task, &own, &automaton, Level::best()), 1, 1).finish();
            assert_eq!(tailored.outcome, plain.outcome);
            nodes = [nodes[0] + plain.nodes, nodes[1] + tailored.nodes];
        }
    }
    assert!(3 * nodes[1] < 2 * nodes[0], "{nodes:?}");
}

#[test]
fn the_moves_depend_on_neither_threads_nor_tables() {
    let (weak, strong) = (guide(size("4"), 15, 0), guide(size("4"), 15, 1));
    let plain = Fsm::plain(size("4"));
    let deep = Fsm::new(size("4"), 12, &Control::new()).unwrap();
    for task in (0..12).map(random_task) {
        let all = search(&AdditiveTree::new(&task, &strong, &plain, Level::best()), 9999, 1)
            .solutions()
            .to_vec();
        assert!(all.is_sorted());
        let some = search(&AdditiveTree::new(&task, &weak, &plain, Level::best()), 3, 4)
            .solutions()
            .to_vec();
        assert_eq!(some, all[..all.len().min(3)]);
        assert_eq!(
            search(&AdditiveTree::new(&task, &weak, &deep, Level::best()), 1, 3).solutions(),
            &all[..1]
        );
    }
}

#[test]
fn every_instruction_set_walks_the_same_tree() {
    let automaton = Fsm::new(size("4x5"), 8, &Control::new()).unwrap();
    let (guide, mut random) = (guide(size("4x5"), 9, 1), Random::new(5, 0));
    for task in [70, 80, 90].map(|steps| scrambled(size("4x5"), 9, steps, &mut random)) {
        let walk =
            |level| search(&AdditiveTree::new(&task, &guide, &automaton, level), 1, 1).finish();
        let first = walk(Level::best());
        assert!(Level::all().skip(1).all(|level| walk(level) == first));
    }
}

#[test]
fn a_trusted_bound_that_a_solution_refutes_is_dropped() {
    let (exact, task) = (Exact::new(Cache::none()), random_task(0));
    let solve = |request| exact.solve(&task, request, &Control::new().with_memory(8 << 20));
    let (honest, misled) =
        (solve(Request::default()), solve(Request { lower_bound: 999, ..Request::default() }));
    assert_eq!((misled.outcome, misled.lower_bound), (honest.outcome, honest.lower_bound));
}

/// A change to these numbers is a change to the search: make it on purpose.
#[test]
fn node_signature() {
    let automaton = Fsm::new(size("4"), 10, &Control::new()).unwrap();
    let nodes = |guide: PdbCollection| -> u64 {
        let nodes = |task| {
            search(&AdditiveTree::new(&task, &guide, &automaton, Level::best()), 1, 1).nodes()
        };
        (0..10).map(random_task).map(nodes).sum()
    };
    let instant = search(
        &LinearConflictTree::new(&scrambled(size("6"), 35, 70, &mut Random::new(3, 0))),
        1,
        1,
    );
    let counts = [instant.nodes(), nodes(guide(size("4"), 15, 0)), nodes(guide(size("4"), 15, 1))];
    assert_eq!(counts, [983_338, 13_939_872, 3_720_349]);
}

#[test]
fn bounds_that_the_caller_brings_save_work() {
    let (exact, task) = (Exact::new(Cache::none()), random_task(0));
    let solve = |request| exact.solve(&task, request, &Control::new().with_threads(1));
    let whole = solve(Request::default());
    let length = whole.lower_bound;
    for lower_bound in [length - 1, length] {
        assert_eq!(solve(Request { lower_bound, ..Request::default() }).outcome, whole.outcome);
    }
}

#[test]
fn a_proof_goes_on_where_it_paused() {
    let (exact, task, control) = (Exact::new(Cache::none()), random_task(0), Control::new());
    let length = exact.solve(&task, Request::default(), &control).lower_bound;
    let mut proof = Proof::new(Request::default());
    let no_time = control.clone().with_time_limit(Duration::ZERO);
    assert_eq!(exact.raise(&task, &mut proof, length, &no_time), Err(Stop::Time));
    // Ruling out one length rules out the next, which has the wrong parity.
    exact.raise(&task, &mut proof, length - 1, &control).unwrap();
    assert_eq!((proof.solution(), proof.lower_bound()), (None, length));
    exact.raise(&task, &mut proof, length + 1, &control).unwrap();
    assert_solves(&task, &proof.solution().unwrap(), length);
}

fn assert_solves(task: &Task, steps: &[Move], length: u32) {
    let mut end = task.clone();
    steps.iter().for_each(|&step| play(&mut end, step).unwrap());
    assert!(end.homes.is_sorted() && steps.len() == length as usize, "{task:?} {steps:?}");
}

#[test]
fn either_end_proves_the_naive_length() {
    let (exact, mut random) = (Exact::new(Cache::none()), Random::new(7, 0));
    for size in ["4x5", "5", "6"].map(size) {
        for steps in 0..28 {
            let task = scrambled(size, random.below(size.cells()), steps, &mut random);
            let mut proof = Proof { is_backward: true, ..Proof::new(Request::default()) };
            exact.raise(&task, &mut proof, u32::MAX, &Control::new()).unwrap();
            assert_solves(&task, &proof.solution().unwrap(), naive(&task)[0].len() as u32);
        }
    }
}

#[test]
fn the_compass_turns_to_the_far_smaller_tree_and_stays_there() {
    // Korf and Felner's board 25, whose tree is far larger from the goal.
    let homes =
        [3, 17, 9, 8, 24, 1, 11, 12, 14, 0, 5, 4, 22, 13, 16, 21, 15, 6, 7, 10, 20, 23, 2, 18, 19];
    let task = Task { size: size("5"), homes: homes.to_vec().into(), blank: 9 };
    let (ladders, control) = (Ladders::new(Cache::none()), Control::new().with_memory(40 << 20));
    let turns = |task| {
        let mut search = Deepening::new(Plan::default());
        while search.next_length() < 73 {
            search.iterate(&LinearConflictTree::new(task), &control);
        }
        search.expect_fewer(1e-4);
        Compass { ladders: &ladders, task, control: &control }.turns(&mut search)
    };
    assert_eq!([&task, &task.reversed()].map(turns), [false, true]);
}

#[test]
fn probes_find_only_shortest_solutions_and_prove_nothing() {
    let (guide, automaton) = (guide(size("4"), 15, 1), Fsm::plain(size("4")));
    let (control, mut found) = (Control::new().with_threads(1), 0);
    for task in (0..12).map(random_task) {
        let tree = AdditiveTree::new(&task, &guide, &automaton, Level::best());
        let length = search(&tree, 1, 1).lower_bound();
        let mut probed = Deepening::new(Plan { in_order: false, ..Plan::default() });
        probed.iterate(&tree, &control);
        while probed.is_open() {
            let bound = probed.lower_bound();
            probe::run(&tree, &mut probed, 1 << 20, &control);
            assert_eq!(probed.lower_bound(), bound);
            found += usize::from(!probed.is_open());
            probed.iterate(&tree, &control);
        }
        assert_solves(&task, &probed.solutions()[0], length);
    }
    assert!(found >= 6, "{found}");
}

#[test]
fn a_probe_that_refutes_a_trusted_bound_drops_it() {
    let (guide, automaton) = (guide(size("4"), 15, 1), Fsm::plain(size("4")));
    let (control, mut refuted) = (Control::new().with_threads(1), 0);
    for task in (0..6).map(random_task) {
        let tree = AdditiveTree::new(&task, &guide, &automaton, Level::best());
        let lower_bound = search(&tree, 1, 1).lower_bound() + 2;
        let mut misled = Deepening::new(Plan { lower_bound, solutions: 1, in_order: false });
        while !misled.may_probe() {
            misled.iterate(&tree, &control);
        }
        probe::run(&tree, &mut misled, 1 << 40, &control);
        refuted += usize::from(misled.plan().lower_bound == 0);
    }
    assert!(refuted > 0);
}

#[test]
fn tables_are_built_only_as_work_pays_and_limits_allow() {
    let held = |task: &Task, waiting, cache: Cache, control: Control| {
        let exact = Exact::new(cache);
        assert!(
            exact
                .solve(task, Request { waiting, ..Request::default() }, &control)
                .moves()
                .is_some()
        );
        exact.ladders.shelf.bytes()
    };
    let (easy, hard) = (scrambled(size("4"), 15, 20, &mut Random::new(4, 0)), random_task(0));
    assert_eq!(held(&easy, 0, Cache::none(), Control::new()), 0);
    let alone = held(&hard, 0, Cache::none(), Control::new());
    assert!((1..4 << 20).contains(&alone));
    assert!((alone + 1..16 << 20).contains(&held(
        &hard,
        1_000_000,
        Cache::none(),
        Control::new().with_memory(16 << 20)
    )));
}

#[test]
fn a_stopped_proof_gives_its_reason_and_a_true_bound() {
    let goal = Goal::Last.board(size("5")).unwrap();
    let (exact, task) = (Exact::new(Cache::none()), Task::new(&generate(&goal, 1, 0), &goal));
    let cancel = Cancel::default();
    let cancelling =
        Control::new().with_cancel(cancel.clone()).with_observer(move |_| cancel.cancel());
    let timed = Control::new().with_time_limit(Duration::from_millis(20));
    for (control, reason) in [(timed, Stop::Time), (cancelling, Stop::Cancelled)] {
        let search = exact.solve(&task, Request::default(), &control);
        assert_eq!(search.outcome, Outcome::Stopped { reason, best: None });
        assert!(search.lower_bound >= task.manhattan());
    }
}

/// Solves those boards of a public set that `wanted` picks by number, if the set is at hand.
fn check_published(file: &str, side: &str, goal: &Goal, wanted: impl Fn(u16) -> bool) {
    let path = format!("{}/../../../shared/data/tiles/{file}.txt", env!("CARGO_MANIFEST_DIR"));
    let Ok(text) = std::fs::read_to_string(path) else { return };
    let (exact, goal) = (Exact::new(Cache::none()), goal.board(size(side)).unwrap());
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<u16> =
            line.split_whitespace().map(|field| field.parse().unwrap()).collect();
        if wanted(fields[0]) {
            let mut board = Board::new(goal.size(), &fields[2..]).unwrap();
            let search =
                exact.solve(&Task::new(&board, &goal), Request::default(), &Control::new());
            assert_eq!(board.play(search.moves().unwrap()), usize::from(fields[1]));
            assert_eq!(board, goal);
        }
    }
}

#[test]
fn lengths_equal_korfs() {
    check_published("korf100", "4", &Goal::First, |_| true);
}

#[test]
#[ignore = "builds large tables"]
fn lengths_equal_the_published_ones_on_hard_boards() {
    check_published("antipodes80", "4", &Goal::Last, |_| true);
    check_published("deepcubea15", "4", &Goal::Last, |_| true);
    check_published("korf_felner50", "5", &Goal::First, |id| [25, 32, 38, 40, 44].contains(&id));
}
