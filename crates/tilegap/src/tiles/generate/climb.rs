//! Boards of up to 16 cells: climb to one that is far enough, and walk down its shortest solution.

use tilegap_search::{Control, Stop};

use super::distance::Target;
use super::uniform;
use crate::random::Random;
use crate::tiles::puzzle::board::Cells;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Board, Metric, Move};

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
        let moves = self.steps.chunk_by(|a, b| target.metric == Metric::Mtm && a == b);
        for steps in moves.take((self.distance - target.distance) as usize) {
            self.board.play(steps);
        }
        self.board
    }
}

/// From a uniform board, keeps each change that brings it no nearer, until it is far enough.
/// Gives up on a hill that seems too low.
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
        let board = vary(&best.board, &target.goal, target.distance - best.distance, random);
        let other = Solved::new(board, target, control)?;
        if other.distance >= best.distance {
            best = other;
        }
    }
    Ok(None)
}

/// `board` with tiles exchanged, and then tries at raising its Manhattan distance by `gain`: a
/// guess at the true distance that is far cheaper than a solution. The very farthest boards do not
/// have the greatest Manhattan distance, so sometimes there are few tries.
fn vary(board: &Board, goal: &Board, gain: u32, random: &mut Random) -> Board {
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
    let mut tiles = Cells::from_slice(board.tiles());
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
