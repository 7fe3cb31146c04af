//! Sends each board to the method that suits it.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilegap_search::{Control, Nodes, Outcome, Search};
use web_time::Instant;

use super::answer::solves;
use super::distance_table::{DistanceTable, DistanceTables};
use super::plan::{Aim, Request, Run, Store, Tree};
use super::puzzle::task::Task;
use super::{Answer, Board, Metric, Move, Options, Solutions};
use crate::cache::Cache;
use crate::{Error, Status};

/// Solves boards of any size. It keeps the tables that it builds, so make one and share it
/// between boards and threads.
pub struct Solver {
    pub(super) distance_tables: DistanceTables,
    pub(super) store: Store,
    waiting: AtomicUsize,
}

impl Default for Solver {
    fn default() -> Self {
        Self::with_cache(Cache::standard())
    }
}

impl Solver {
    /// A solver that keeps its tables in the standard cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that keeps its tables in `cache`.
    pub fn with_cache(cache: Cache) -> Self {
        Self {
            distance_tables: DistanceTables::default(),
            store: Store::new(cache),
            waiting: AtomicUsize::new(0),
        }
    }

    /// Says how many more boards are waiting, so that the tables they will pay for are built early.
    #[doc(hidden)]
    pub fn set_waiting(&self, boards: usize) {
        self.waiting.store(boards, Relaxed);
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Solves `board`. Fails only if the goal is a board of another size.
    pub fn solve(
        &self,
        board: &Board,
        options: &Options,
        control: &Control,
    ) -> Result<Answer, Error> {
        self.answer(board, None, options, control)
    }

    /// The distance table for `goal`, if it is 2×2 to 10 cells and these `boards`, with those seen
    /// before, pay for building it. [`solve`](Self::solve) gives the same solutions, one at a time.
    #[doc(hidden)]
    pub fn distance_table(
        &self,
        goal: &Board,
        boards: usize,
        control: &Control,
    ) -> Option<DistanceTable<'_>> {
        let entries = self.distance_tables.earn(goal.size(), goal.blank(), boards, 0, control)?;
        Some(DistanceTable::new(entries, goal))
    }

    /// A number of moves that no solution beats, found without search; `None` if there is no solution.
    pub fn lower_bound(&self, board: &Board, options: &Options) -> Result<Option<u32>, Error> {
        let task = Task::new(board, &options.goal.board(board.size())?);
        Ok(task.is_solvable().then(|| table_free_bound(&task, options.metric)))
    }

    /// Solves `board` in no more moves than `steps` take. Fails if they do not solve it.
    pub fn shorten(
        &self,
        board: &Board,
        steps: &[Move],
        options: &Options,
        control: &Control,
    ) -> Result<Answer, Error> {
        if !solves(board, &options.goal.board(board.size())?, steps) {
            return Err(Error::new("the moves to shorten do not solve the board"));
        }
        self.answer(board, Some(steps.to_vec()), options, control)
    }

    /// Solves `board` in no more moves than `known`, which must be a solution, takes.
    fn answer(
        &self,
        board: &Board,
        known: Option<Vec<Move>>,
        options: &Options,
        control: &Control,
    ) -> Result<Answer, Error> {
        let started = Instant::now();
        let goal = options.goal.board(board.size())?;
        let task = Task::new(board, &goal);
        let (aim, control) = options.aim(task.size, control);
        let control = &*control;
        let (metric, lower_bound) = (options.metric, options.lower_bound.unwrap_or(0));
        let request = Request { aim, metric, lower_bound, waiting: self.waiting() };

        let search = self.search(&task, known, request, control);
        // A solution may refute the caller's bound, and then nothing may rest on that.
        let (is_assumed, bound) = (lower_bound > 0, lower_bound.max(search.lower_bound));
        let refutes = |steps: &&[Move]| is_assumed && metric.length(steps) < bound;
        let unaided = |known: &[Move]| {
            let options = Options { lower_bound: None, ..options.clone() };
            self.answer(board, Some(known.to_vec()), &options, control)
        };
        let timed = |answer| Answer { seconds: started.elapsed().as_secs_f64(), ..answer };
        if let Some(steps) = search.moves().filter(refutes) {
            return unaided(steps).map(timed);
        }
        let mut answer = Answer::new(board, goal, options, search);
        if let Some(most) = options.all {
            self.list_all(&task, most, &mut answer, control);
            // So does a list of longer ones, which shows that the solution has a detour.
            let differs = answer.listed().any(|steps| metric.length(steps) != bound);
            let best = answer.listed().find(refutes).or(answer.steps.as_deref());
            if let Some(best) = best.filter(|_| is_assumed && differs) {
                return unaided(best).map(timed);
            }
        }
        answer.verify();
        answer.seconds = started.elapsed().as_secs_f64();
        Ok(answer)
    }

    /// The search of any `task`, to which `known` is a solution.
    pub(super) fn search(
        &self,
        task: &Task,
        known: Option<Vec<Move>>,
        request: Request,
        control: &Control,
    ) -> Search<Move> {
        if !task.is_solvable() {
            Search::new(Outcome::Unsolvable, 0, Nodes::default())
        } else if task.size.is_line() {
            slide_home(task, request.metric)
        } else if request.metric == Metric::Stm
            && let Some(search) = self.distance_tables.solve(task, request.waiting, control)
        {
            search
        } else {
            Run::new(&self.store, task, known, request, control).solve()
        }
    }

    fn list_all(&self, task: &Task, most: usize, answer: &mut Answer, control: &Control) {
        answer.solutions = Some(if answer.status != Status::Optimal {
            Solutions { found: Vec::new(), more: answer.status != Status::Unsolvable }
        } else if task.size.is_line() {
            Solutions { found: answer.steps.iter().take(most).cloned().collect(), more: most == 0 }
        } else {
            let Answer { metric, lower_bound, .. } = *answer;
            let request =
                Request { aim: Aim::List(most.saturating_add(1)), metric, lower_bound, waiting: 0 };
            let (mut found, nodes, stop) =
                Run::new(&self.store, task, None, request, control).list();
            let more = found.len() > most || stop.is_some();
            found.truncate(most);
            answer.nodes += nodes.generated;
            answer.expanded += nodes.expanded;
            answer.stop = stop;
            Solutions { found, more }
        });
    }
}

/// Linear conflict in single-tile moves, and the crossings bound in multi-tile moves.
pub(super) fn table_free_bound(task: &Task, metric: Metric) -> u32 {
    match task.size.is_line() {
        true => slide_home(task, metric).lower_bound,
        false => Tree::table_free(task, metric).lower_bound(),
    }
}

/// In a single row or column the blank can only go straight home.
fn slide_home(task: &Task, metric: Metric) -> Search<Move> {
    let step = match (task.blank.cmp(&task.blank_home()), task.size.height()) {
        (Ordering::Less, 1) => Move::Right,
        (Ordering::Less, _) => Move::Down,
        (_, 1) => Move::Left,
        (_, _) => Move::Up,
    };
    let steps = vec![step; task.blank.abs_diff(task.blank_home())];
    let (length, count) = (metric.length(&steps), steps.len() as u64);
    Search::new(Outcome::Solved(steps), length, Nodes { generated: count, expanded: count })
}

#[cfg(test)]
mod tests;
