//! Sends each board to the method that suits it.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tilegap_search::{Control, Outcome, Search};
use web_time::Instant;

use super::distance_table::DistanceTables;
use super::plan::{Exact, PROVED_CELLS, Request};
use super::puzzle::task::Task;
use super::suboptimal::{Race, first_solution};
use super::{Answer, Board, Metric, Move, Options, Solutions};
use crate::cache::Cache;
use crate::{Error, Status};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Solves boards of any size. It keeps the tables that it builds, so make one and share it
/// between boards and threads.
pub struct Solver {
    pub(super) distance_tables: DistanceTables,
    pub(super) exact: Exact,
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
            exact: Exact::new(cache),
            waiting: AtomicUsize::new(0),
        }
    }

    /// Says how many more boards are waiting, so that the tables they will pay for are built early.
    pub fn set_waiting(&self, boards: usize) {
        self.waiting.store(boards, Relaxed);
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

    /// A number of moves that no solution beats, found without search; `None` if there is no solution.
    pub fn lower_bound(&self, board: &Board, options: &Options) -> Result<Option<u32>, Error> {
        let task = Task::new(board, &options.goal.board(board.size())?);
        Ok(task.is_solvable().then(|| match task.size.is_line() {
            true => slide_home(&task, options.metric).lower_bound,
            false => Exact::lower_bound(&task, options.metric),
        }))
    }

    /// Solves `board` in no more moves than `steps` take. Fails if they do not solve it.
    pub fn shorten(
        &self,
        board: &Board,
        steps: &[Move],
        options: &Options,
        control: &Control,
    ) -> Result<Answer, Error> {
        let mut end = board.clone();
        if end.play(steps) < steps.len() || end != options.goal.board(board.size())? {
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
        let prove = options.optimal || options.all.is_some() || task.size.cells() <= PROVED_CELLS;
        let time_limit = options.time_limit.or((!prove).then_some(DEFAULT_TIME_LIMIT));
        let timed = time_limit.map(|limit| control.clone().with_time_limit(limit));
        let control = timed.as_ref().unwrap_or(control);
        let request = Request {
            metric: options.metric,
            lower_bound: options.lower_bound.unwrap_or(0),
            waiting: self.waiting.load(Relaxed),
        };

        let search = if !task.is_solvable() {
            Search { outcome: Outcome::Unsolvable, lower_bound: 0, nodes: 0 }
        } else if task.size.is_line() {
            slide_home(&task, options.metric)
        } else if task.size.cells() <= PROVED_CELLS {
            self.prove(&task, known, request, control)
        } else {
            let schedule = if prove { Race::prove } else { Race::shorten };
            Race::run(&task, known, request, &self.exact, control, schedule)
        };
        let mut answer = Answer::new(board, goal, options, search);
        if let Some(most) = options.all {
            self.list_all(&task, most, &mut answer, control);
        }
        let listed = answer.solutions.iter().flat_map(|all| &all.found);
        if answer
            .steps
            .iter()
            .chain(listed)
            .any(|steps| request.metric.length(steps) < request.lower_bound)
        {
            // A solution refutes the caller's bound, so nothing may rest on that.
            let options = Options { lower_bound: None, ..options.clone() };
            answer = self.answer(board, answer.steps, &options, control)?;
        }
        answer.seconds = started.elapsed().as_secs_f64();
        Ok(answer)
    }

    fn prove(
        &self,
        task: &Task,
        known: Option<Vec<Move>>,
        request: Request,
        control: &Control,
    ) -> Search<Move> {
        if request.metric == Metric::Stm
            && let Some(search) = self.distance_tables.solve(task, request.waiting, control)
        {
            return search;
        }
        let mut search = self.exact.solve(task, request, control);
        if let Outcome::Stopped { best, .. } = &mut search.outcome {
            let solutions = [best.take(), known, first_solution(task, control).ok()];
            *best =
                solutions.into_iter().flatten().min_by_key(|steps| request.metric.length(steps));
        }
        search
    }

    fn list_all(&self, task: &Task, most: usize, answer: &mut Answer, control: &Control) {
        answer.solutions = Some(if answer.status != Status::Optimal {
            Solutions { found: Vec::new(), more: answer.status != Status::Unsolvable }
        } else if task.size.is_line() {
            Solutions { found: answer.steps.iter().take(most).cloned().collect(), more: most == 0 }
        } else {
            let mut all = self.exact.all(
                task,
                answer.metric,
                answer.lower_bound,
                most.saturating_add(1),
                control,
            );
            let more = all.solutions.len() > most || all.stop.is_some();
            all.solutions.truncate(most);
            answer.nodes += all.nodes;
            answer.stop = all.stop;
            Solutions { found: all.solutions, more }
        });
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
    Search {
        lower_bound: metric.length(&steps),
        nodes: steps.len() as u64,
        outcome: Outcome::Solved(steps),
    }
}
