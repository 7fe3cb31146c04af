use tilegap_search::beam::Reversible;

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
fn a_board_that_is_changed_in_place_scores_as_a_copied_one() {
    let mut random = Random::new(4, 0);
    for case in 0..60 {
        let size = Size::new(2 + random.below(9), 2 + random.below(9)).unwrap();
        let task = scrambled(size, random.below(size.cells()), 3000, &mut random);
        let metric = [Metric::Stm, Metric::Mtm][case % 2];
        let puzzle = LearnedPuzzle::<256>::new(Subgoal::whole(&task), metric);
        let mut state = puzzle.heuristic.state(&task);
        let mut board = large::LargeBoard::new(&task, metric, Bias { greed: 0, toll: 0 });
        for _ in 0..50 {
            let mut slides = Vec::new();
            board.score_moves(None, |slide, change, _| {
                let child = puzzle.play(&state, slide);
                let expected = puzzle.score(&child) - puzzle.score(&state);
                assert_eq!(change, with_goal_bonus(expected, child.misplaced()), "{size}");
                slides.push(slide);
            });
            let slide = slides[random.below(slides.len())];
            board.make(slide);
            state = puzzle.play(&state, slide);
        }
    }
}

#[test]
fn the_stored_weights_fit_the_features() {
    let count = usize::from(weight_numbers().into_iter().max().unwrap()) + 1;
    assert_eq!(STORED.map(<[u8]>::len), [count; 2]);
}
