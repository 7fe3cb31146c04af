//! Tasks and a naive search, for the solvers' tests.

use super::puzzle::task::Task;
use super::{Goal, Move, Size, generate};
use crate::random::Random;

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn play(task: &mut Task, step: Move) -> Option<()> {
    let next = task.size.neighbour(task.blank, step)?;
    task.homes.swap(task.blank, next);
    task.blank = next;
    Some(())
}

pub fn children(task: &Task) -> impl Iterator<Item = (Move, Task)> {
    Move::ALL.into_iter().filter_map(|step| {
        let mut child = task.clone();
        play(&mut child, step).map(|()| (step, child))
    })
}

/// A walk of `steps` from the goal that never turns back.
pub fn scrambled(size: Size, blank_home: usize, steps: usize, random: &mut Random) -> Task {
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
pub fn naive(task: &Task) -> Vec<Vec<Move>> {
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

/// A random 4×4 board.
pub fn random_task(index: u64) -> Task {
    let goal = Goal::Last.board(size("4")).unwrap();
    Task::new(&generate(&goal, 1, index), &goal)
}

pub fn assert_solves(task: &Task, steps: &[Move]) {
    let mut end = task.clone();
    steps.iter().for_each(|&step| play(&mut end, step).expect("a legal step"));
    assert!(end.homes.is_sorted(), "{task:?} {steps:?}");
}
