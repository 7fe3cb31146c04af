//! Boards of up to 16 cells: hill climbing with restarts finds one that is far enough, and part of
//! its shortest solution is then played.

use tilegap_search::{Control, Stop};

use super::target::Target;
use super::uniform::uniform;
use crate::random::Random;
use crate::tiles::puzzle::board::Cells;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Board, Move};

pub(super) fn draw(
    target: &Target<'_>,
    random: &mut Random,
    control: &Control,
) -> Result<Board, Stop> {
    loop {
        if let Some(peak) = climb(target, random, control)? {
            return Ok(peak.descend(target));
        }
    }
}

/// A board with its first shortest solution.
struct Solved {
    board: Board,
    steps: Vec<Move>,
    distance: u32,
}

impl Solved {
    fn new(board: Board, target: &Target<'_>, control: &Control) -> Result<Self, Stop> {
        let steps = target.solve(&board, control)?;
        Ok(Self { board, distance: target.metric.length(&steps), steps })
    }

    /// What is left of a shortest solution is shortest too, so each move comes exactly one nearer.
    fn descend(mut self, target: &Target<'_>) -> Board {
        let moves = target.metric.moves(&self.steps);
        for steps in moves.take((self.distance - target.distance) as usize) {
            self.board.play(steps);
        }
        self.board
    }
}

/// From a uniform board, keeps each mutation that brings it no nearer, until it is far enough.
/// Gives up after a fixed number, since it may be at a local maximum.
fn climb(
    target: &Target<'_>,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Solved>, Stop> {
    const PATIENCE: usize = 300;
    let mut best = Solved::new(uniform(&target.goal, random), target, control)?;
    for _ in 0..PATIENCE {
        if best.distance >= target.distance {
            return Ok(Some(best));
        }
        let board = mutate(&best.board, &target.goal, target.distance - best.distance, random);
        let other = Solved::new(board, target, control)?;
        if other.distance >= best.distance {
            best = other;
        }
    }
    Ok(None)
}

/// `board` with tiles exchanged, and then a random number of tries at raising its Manhattan
/// distance by `gain`. That is far cheaper than the true distance. But the farthest boards do not
/// have the greatest Manhattan distance, so there must sometimes be few tries.
fn mutate(board: &Board, goal: &Board, gain: u32, random: &mut Random) -> Board {
    let enough = Task::new(board, goal).manhattan() + gain;
    let mut best = exchange(board, goal, random);
    for _ in 1..1 << random.below(10) {
        if best.1 >= enough {
            break;
        }
        let other = exchange(&best.0, goal, random);
        if other.1 >= best.1 {
            best = other;
        }
    }
    best.0
}

/// Swaps random cells until the board is solvable again. Returns it and its Manhattan distance.
fn exchange(board: &Board, goal: &Board, random: &mut Random) -> (Board, u32) {
    let mut tiles = Cells::from(board.tiles());
    let cells = tiles.len();
    loop {
        let first = random.below(cells);
        tiles.swap(first, (first + 1 + random.below(cells - 1)) % cells);
        let board = Board::from_permutation(goal.size(), tiles.clone());
        let task = Task::new(&board, goal);
        if task.is_solvable() {
            return (board, task.manhattan());
        }
    }
}
