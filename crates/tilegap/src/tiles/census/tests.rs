use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::random::Random;
use crate::tiles::Goal;

/// The positions at each distance.
fn naive_layers(goal: &Board, metric: Metric) -> Vec<Vec<Board>> {
    let (mut layers, mut seen) = (vec![vec![goal.clone()]], HashSet::from([goal.clone()]));
    let longest = if metric == Metric::Stm { 1 } else { goal.size().cells() };
    loop {
        let mut next = Vec::new();
        for (board, step) in layers.last().unwrap().iter().flat_map(|b| Move::ALL.map(|s| (b, s))) {
            let mut board = board.clone();
            for _ in 0..longest {
                if board.play(&[step]) == 0 {
                    break;
                }
                if seen.insert(board.clone()) {
                    next.push(board.clone());
                }
            }
        }
        if next.is_empty() {
            return layers;
        }
        layers.push(next);
    }
}

fn last_goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

#[test]
fn counts_and_hardest_boards_equal_a_naive_search() {
    let sizes = ["1x1", "5x1", "1x4", "2x2", "3x2", "2x3", "2x4", "4x2", "3x3"];
    for (case, size) in sizes.into_iter().enumerate() {
        let size: Size = size.parse().unwrap();
        let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
        Random::new(3, case as u64).shuffle(&mut tiles);
        let goal = Board::new(size, &tiles).unwrap();
        for metric in [Metric::Stm, Metric::Mtm] {
            let census = census(&goal, metric, &Control::new()).unwrap();
            let layers = naive_layers(&goal, metric);
            let counts: Vec<u64> = layers.iter().map(|layer| layer.len() as u64).collect();
            assert_eq!(census.counts, counts, "{goal} {metric:?}");
            let set = |boards: &[Board]| boards.iter().cloned().collect::<HashSet<_>>();
            assert_eq!(set(&census.hardest), set(layers.last().unwrap()), "{goal} {metric:?}");
        }
    }
}

/// These sizes have several rows to a cell, and so every kind of move between rows.
#[test]
fn larger_boards_have_their_published_counts() {
    // OEIS A090036, A090166 and A090167: the greatest distance, its count, and the greatest count.
    let cases = [("5x2", 55, 2, 133_107), ("3x4", 53, 18, 21_841_159), ("2x6", 80, 2, 13_002_649)];
    for (size, distance, hardest, commonest) in cases {
        let census =
            census(&last_goal(size), Metric::Stm, &Control::new().with_threads(2)).unwrap();
        assert_eq!((census.counts.len() - 1, census.hardest.len()), (distance, hardest));
        assert_eq!(census.counts.iter().max(), Some(&commonest));
    }
}

#[test]
fn limits_refuse_or_stop_a_census() {
    let refusal = |size| {
        let control = Control::new().with_memory(2_000_000_000);
        census(&last_goal(size), Metric::Stm, &control).unwrap_err().to_string()
    };
    assert_eq!(refusal("7x2"), "a census of 7x2 needs 5.5 GB of memory; the limit is 2.0 GB");
    assert_eq!(refusal("4x4"), "a census of 4x4 needs 1.3 TB of memory; the limit is 15 cells");
    assert!(refusal("256x256").contains("about 10^287"));
    let no_time = Control::new().with_time_limit(Duration::ZERO);
    let stopped = census(&last_goal("3x3"), Metric::Stm, &no_time).unwrap();
    assert_eq!((stopped.counts, stopped.stop), (vec![1], Some(Stop::Time)));
}
