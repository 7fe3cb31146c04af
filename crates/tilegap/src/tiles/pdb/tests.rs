use std::collections::{HashMap, VecDeque};

use tilegap_search::{Cancel, Control, Stop};

use super::*;
use crate::random::Random;
use crate::tiles::{Move, Size};

/// Every placement, as each tile's cell and then the blank's, with its distance.
fn naive_distances(size: Size, goal: Vec<usize>) -> HashMap<Vec<usize>, u8> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((cells, distance)) = queue.pop_front() {
        if distances.contains_key(&cells) {
            continue;
        }
        let blank = cells.len() - 1;
        for to in Move::ALL.into_iter().filter_map(|step| size.neighbour(cells[blank], step)) {
            let mut next = cells.clone();
            next[blank] = to;
            if let Some(tile) = cells.iter().position(|&cell| cell == to) {
                next[tile] = cells[blank];
                queue.push_back((next, distance + 1));
            } else {
                queue.push_front((next, distance));
            }
        }
        distances.insert(cells, distance);
    }
    distances
}

#[test]
fn distances_equal_a_naive_search() {
    let cases = [(2, 2, 3), (3, 2, 1), (3, 3, 8), (2, 4, 7), (3, 3, 6), (5, 2, 5), (4, 3, 4)];
    let large = [(4, 4, 3), (5, 5, 2), (9, 3, 2), (8, 8, 1), (32, 2, 1), (6, 6, 2)];
    let control = Control::new().with_threads(2);
    for (case, (width, height, tiles)) in cases.into_iter().chain(large).enumerate() {
        let size = Size::new(width, height).unwrap();
        let mut goal: Vec<usize> = (0..size.cells()).collect();
        Random::new(1, case as u64).shuffle(&mut goal);
        goal.truncate(tiles + 1);
        let pattern = Pattern::new(size, goal[..tiles].iter().map(|c| 1 << c).sum(), goal[tiles]);
        let table = Pdb::build(pattern, &control).unwrap();
        for (cells, distance) in naive_distances(size, goal.clone()) {
            let placement = pattern.placement(cells[..tiles].iter().copied().zip(goal.clone()));
            assert_eq!(table.distance(placement, cells[tiles]), distance, "{pattern:?} {cells:?}");
        }
    }
}

#[test]
fn threads_build_the_same_table() {
    for name in ["stm-4x4-0f0e-0", "stm-5x5-00001c6-0", "mtm-4x4-f300-0"] {
        let build = |threads| {
            let control = Control::new().with_threads(threads);
            Pdb::build(Pattern::named(name).unwrap(), &control).unwrap()
        };
        assert!(build(1).bits() == build(3).bits(), "{name}");
    }
}

#[test]
fn the_estimated_size_is_near_the_published_one() {
    // Clausecker and Reinefeld count 181,008,000 entries for six tiles on 5x5.
    let pattern = Pattern::new(Size::new(5, 5).unwrap(), 0b111_1110, 0);
    assert!(pattern.bytes().abs_diff(181_008_000 / 8) < 181_008_000 / 8 / 20);
    let index = index::Index::shared(pattern.size, 6, &Control::new()).unwrap();
    assert_eq!(index.len() * 720, 181_008_000);
}

#[test]
fn limits_stop_a_build() {
    let pattern = Pattern::new(Size::new(4, 4).unwrap(), 0b111_1110, 0);
    let cancel = Cancel::default();
    let cancelling =
        Control::new().with_cancel(cancel.clone()).with_observer(move |_| cancel.cancel());
    assert_eq!(Pdb::build(pattern, &cancelling).err(), Some(Stop::Cancelled));
    let small = Control::new().with_memory(pattern.bytes());
    assert_eq!(Pdb::build(pattern, &small).err(), Some(Stop::Memory));
}
