use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use tilegap_search::ida::{Deepening, Objective, Space};
use tilegap_search::{Control, Stop};

use super::additive::partitions::designs;
use super::additive::selection::Candidates;
use super::additive::selection::compact::compact;
use super::additive::{AdditiveTree, MOST_CELLS, PdbCollection, probe};
use super::linear_conflict::LinearConflictTree;
use crate::random::Random;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::pdb::{Pattern, Pdb};
use crate::tiles::plan::PROVED_CELLS;
use crate::tiles::puzzle::task::Task;
use crate::tiles::testing::{assert_solves, children, naive, random_task, scrambled, size};
use crate::tiles::{Move, Size};

fn search(tree: &impl Space<Step = Move>, solutions: usize, threads: usize) -> Deepening<Move> {
    let control = Control::new().with_threads(threads);
    let mut search = Deepening::new(Objective { solutions, ..Objective::default() });
    while search.is_open() {
        search.iterate(tree, &control);
    }
    search
}

/// Builds each PDB once.
fn pdbs() -> impl Fn(Pattern) -> Result<Arc<Pdb>, Stop> {
    let built = Mutex::new(BTreeMap::new());
    move |pattern| {
        let build = || Arc::new(Pdb::build(pattern, &Control::new()).unwrap());
        Ok(built.lock().unwrap().entry(pattern).or_insert_with(build).clone())
    }
}

fn collection(size: Size, blank_home: usize, tier: usize) -> Arc<PdbCollection> {
    let partitions = &designs(size, blank_home)[tier].partitions;
    Arc::new(PdbCollection::new(size, blank_home, partitions, pdbs()).unwrap())
}

/// At depth 2 it keeps every shortest solution.
fn fsm(size: Size, depth: u32) -> Arc<Fsm> {
    Arc::new(Fsm::new(size, depth, &Control::new()).unwrap())
}

fn tree(task: &Task, collection: &Arc<PdbCollection>, fsm: &Arc<Fsm>) -> AdditiveTree {
    AdditiveTree::new(task, collection.clone(), fsm.clone())
}

/// A collection for the scalar search, and one for the vector search.
fn in_both_forms(size: Size, blank_home: usize, tier: usize) -> [Arc<PdbCollection>; 2] {
    let (partitions, pdbs) = (&designs(size, blank_home)[tier].partitions, pdbs());
    let [mut scalar, vector] =
        [(); 2].map(|()| PdbCollection::new(size, blank_home, partitions, &pdbs).unwrap());
    scalar.vector = None;
    [scalar, vector.vectorised().unwrap()].map(Arc::new)
}

#[test]
fn every_heuristic_finds_what_a_naive_search_finds() {
    let mut random = Random::new(1, 0);
    for size in ["2", "3x2", "3", "2x7", "8x2", "3x5", "6x3", "4", "4x5", "5", "12x2"].map(size) {
        let (deep, plain, last) = (fsm(size, 10), fsm(size, 2), size.cells() - 1);
        for blank_home in [0, last, size.width() - 1, random.below(last), size.cells() / 2] {
            let collections = in_both_forms(size, blank_home, 0);
            for steps in [0, 1, 9, 16, 21, 24, 27] {
                let task = scrambled(size, blank_home, steps, &mut random);
                let all = naive(&task);
                assert_eq!(search(&LinearConflictTree::new(&task), 9999, 1).solutions(), &all);
                for collection in &collections {
                    assert_eq!(search(&tree(&task, collection, &plain), 9999, 1).solutions(), &all);
                    assert_eq!(
                        search(&tree(&task, collection, &deep), 1, 1).solutions(),
                        &all[..1]
                    );
                }
            }
        }
    }
}

#[test]
fn the_fsm_keeps_exactly_the_first_shortest_sequences() {
    const DEPTH: usize = 9;
    for size in ["2", "5x2", "3x4"].map(size) {
        let fsm = fsm(size, DEPTH as u32);
        for blank in 0..size.cells() {
            let start = scrambled(size, blank, 0, &mut Random::new(0, 0));
            let mut seen = HashMap::from([(start.homes.clone(), 0)]);
            let mut queue = VecDeque::from([(start, fsm.start(blank))]);
            while let Some((task, edge)) =
                queue.pop_front().filter(|next| seen[&next.0.homes] < DEPTH)
            {
                let depth = seen[&task.homes];
                let new: Vec<_> =
                    children(&task).filter(|(_, child)| !seen.contains_key(&child.homes)).collect();
                assert_eq!(edge.fanout(), new.len());
                let edges = fsm.after(edge)[..edge.fanout()].iter().rev();
                for ((step, child), &edge) in new.into_iter().zip(edges) {
                    assert_eq!((edge.step(), edge.blank()), (step, child.blank));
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
                assert!(design.partitions.concat().len() <= 32);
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
fn selected_partitions_find_the_same_moves_in_fewer_nodes() {
    let (pdbs, control) = (pdbs(), Control::new());
    let (mut random, mut nodes) = (Random::new(6, 0), [0; 2]);
    for (size, blank_home) in [(size("4x5"), 19), (size("3x6"), 7), (size("5"), 0)] {
        let (defaults, fsm) = (collection(size, blank_home, 0), fsm(size, 2));
        let candidates = Candidates::new(size, blank_home, &defaults.partitions, 1 << 30, 1 << 30);
        for steps in [0, 20, 70, 80, 90] {
            let task = scrambled(size, blank_home, steps, &mut random);
            let usual = tree(&task, &defaults, &fsm);
            let plain = search(&usual, 1, 1).finish();
            let own = candidates.select(&usual, (plain.lower_bound, 0), 500, &pdbs, &control);
            let selected = search(&tree(&task, &own.unwrap().0.into(), &fsm), 1, 1).finish();
            assert_eq!(selected.outcome, plain.outcome);
            nodes = [nodes[0] + plain.nodes, nodes[1] + selected.nodes];
        }
    }
    assert!(3 * nodes[1] < 2 * nodes[0], "{nodes:?}");
}

#[test]
fn the_moves_depend_on_neither_threads_nor_tables() {
    let [weak, strong] = [0, 1].map(|tier| collection(size("4"), 15, tier));
    let [plain, deep] = [2, 12].map(|depth| fsm(size("4"), depth));
    for task in (0..12).map(random_task) {
        let all = search(&tree(&task, &strong, &plain), 9999, 1).solutions().to_vec();
        assert!(all.is_sorted());
        assert_eq!(search(&tree(&task, &weak, &plain), 3, 4).solutions(), &all[..all.len().min(3)]);
        assert_eq!(search(&tree(&task, &weak, &deep), 1, 3).solutions(), &all[..1]);
    }
}

#[test]
fn vector_and_scalar_code_search_and_sample_the_same_tree() {
    let (collections, fsm) = (in_both_forms(size("4x5"), 9, 1), fsm(size("4x5"), 8));
    let (mut random, control) = (Random::new(5, 0), Control::new().with_threads(1));
    for task in [70, 80, 90].map(|steps| scrambled(size("4x5"), 9, steps, &mut random)) {
        let [scalar, vector] = collections.each_ref().map(|collection| {
            let tree = tree(&task, collection, &fsm);
            let found = search(&tree, 1, 1).finish();
            let mut probed = Deepening::new(Objective { in_order: false, ..Objective::default() });
            probed.skip_to(found.lower_bound);
            probe(&tree, &mut probed, 1 << 14, &control);
            let sample = tree.sample(found.lower_bound - 2, 50, &control).unwrap();
            (found, probed.nodes(), sample)
        });
        assert!((scalar.0.expanded..3 * scalar.0.expanded).contains(&scalar.0.nodes));
        assert_eq!(scalar, vector);
    }
}

/// A change to these numbers is a change to the search: make it on purpose.
#[test]
fn node_signature() {
    let fsm = fsm(size("4"), 10);
    let [weak, strong] = [0, 1].map(|tier| -> u64 {
        let collection = collection(size("4"), 15, tier);
        (0..10)
            .map(|index| search(&tree(&random_task(index), &collection, &fsm), 1, 1).nodes())
            .sum()
    });
    let large = scrambled(size("6"), 35, 70, &mut Random::new(3, 0));
    let table_free = search(&LinearConflictTree::new(&large), 1, 1).nodes();
    assert_eq!([table_free, weak, strong], [983_338, 13_893_278, 3_662_505]);
}

#[test]
fn probes_find_only_shortest_solutions_and_prove_nothing() {
    let (collection, fsm) = (collection(size("4"), 15, 1), fsm(size("4"), 2));
    let (control, mut found) = (Control::new().with_threads(1), 0);
    for task in (0..12).map(random_task) {
        let tree = tree(&task, &collection, &fsm);
        let mut probed = Deepening::new(Objective { in_order: false, ..Objective::default() });
        probed.iterate(&tree, &control);
        while probed.is_open() {
            let bound = probed.lower_bound();
            probe(&tree, &mut probed, 1 << 16, &control);
            assert_eq!(probed.lower_bound(), bound);
            found += usize::from(!probed.is_open());
            probed.iterate(&tree, &control);
        }
        assert_solves(&task, &probed.solutions()[0]);
        assert_eq!(probed.solutions()[0].len() as u32, search(&tree, 1, 1).lower_bound());
    }
    assert!(found >= 6, "{found}");
}
