use super::features::weight_numbers;
use super::weights::STORED;
use super::*;
use crate::random::Random;
use crate::tiles::suboptimal::tests::scrambled;

#[test]
fn scores_that_follow_the_moves_equal_those_from_scratch() {
    let mut random = Random::new(3, 0);
    for case in 0..60 {
        let size = Size::new(2 + random.below(9), 2 + random.below(9)).unwrap();
        let task = scrambled(size, random.below(size.cells()), 3000, &mut random);
        let puzzle =
            LearnedPuzzle::<256>::new(Subgoal::whole(&task), [Metric::Stm, Metric::Mtm][case % 2]);
        let mut state = puzzle.heuristic.state(&task);
        for _ in 0..50 {
            let mut children = Vec::new();
            puzzle.score_moves(&state, puzzle.score(&state), |slide, score| {
                let child = puzzle.play(&state, slide);
                assert_eq!(
                    score,
                    with_goal_bonus(puzzle.score(&child), child.misplaced()),
                    "{size}"
                );
                children.push(child);
            });
            state = children.swap_remove(random.below(children.len()));
        }
    }
}

#[test]
fn the_stored_weights_fit_the_features() {
    let count = usize::from(weight_numbers().into_iter().max().unwrap()) + 1;
    assert_eq!(STORED.map(<[u8]>::len), [count; 2]);
}
