//! One board under the textbook algorithms, beside the solver.

use std::array::from_fn;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};
use tilegap_search::{Bounded, Control, Outcome, Puzzle, Reversible, Search};
use tilegap_search::{astar, bfs, bidirectional, ida};
use web_time::Instant;

use super::heuristic::multi_tile;
use super::puzzle::task::Task;
use super::solver::table_free_bound;
use super::{Answer, Board, Metric, Move, Options, Solver};
use crate::{Error, ErrorKind};

const MOST_CELLS: usize = 64;
/// Breadth-first search fills about a gigabyte in this time.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

/// How each algorithm fared on one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trials {
    /// From breadth-first search to the solver.
    pub runs: Vec<Trial>,
}

/// One algorithm's run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// `bfs`, `bidirectional`, `astar`, `idastar` or `tilegap`.
    pub algorithm: &'static str,
    /// `misplaced`, `manhattan`, `linear-conflict` or, in multi-tile moves, `crossings`.
    pub heuristic: Option<&'static str>,
    /// Its solution, bound, nodes and time.
    pub answer: Answer,
    /// The memory of the states or tables that it kept.
    pub bytes: u64,
}

impl Solver {
    /// Solves `board` by breadth-first and bidirectional search, by A\* and IDA\* under the
    /// textbook heuristics, and as [`solve`](Self::solve) does. Each run has one thread and the
    /// time limit, which is two seconds by default. Fails on a board of more than 64 cells.
    ///
    /// ```
    /// use tilegap::Control;
    /// use tilegap::tiles::{Options, Solver};
    ///
    /// let board = "7 2 4/5 0 6/8 3 1".parse()?;
    /// let trials = Solver::new().compare(&board, &Options::default(), &Control::new())?;
    /// assert!(trials.runs.iter().all(|run| run.answer.length() == Some(20)));
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn compare(
        &self,
        board: &Board,
        options: &Options,
        control: &Control,
    ) -> Result<Trials, Error> {
        use Algorithm::*;
        use Heuristic::*;

        let (size, metric) = (board.size(), options.metric);
        if size.cells() > MOST_CELLS {
            let message =
                format!("algorithms are compared on up to {MOST_CELLS} cells, not on {size}");
            return Err(Error::new(message).of_kind(ErrorKind::TooLarge));
        }
        let (goal, control) = (options.goal.board(size)?, control.clone().with_threads(1));
        let (task, limit) =
            (Task::new(board, &goal), options.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
        let (time_limit, goal_wanted) = (Some(limit), options.goal.clone());
        let options = Options { goal: goal_wanted, metric, time_limit, ..Options::default() };
        let informed: &[_] = match metric {
            Metric::Stm => &[
                (AStar, Misplaced),
                (AStar, Manhattan),
                (AStar, TableFree),
                (IdaStar, Manhattan),
                (IdaStar, TableFree),
            ],
            // A slide moves several tiles, so sums over the tiles would overestimate.
            Metric::Mtm => &[(AStar, TableFree), (IdaStar, TableFree)],
        };
        let run = |&(algorithm, heuristic): &(Algorithm, Heuristic)| {
            let (started, control) = (Instant::now(), control.clone().with_time_limit(limit));
            let search = match size.cells() {
                ..=16 => Textbook::<16>::new(&task, metric, heuristic).search(algorithm, &control),
                _ => Textbook::<MOST_CELLS>::new(&task, metric, heuristic)
                    .search(algorithm, &control),
            };
            let (seconds, bytes) = (started.elapsed().as_secs_f64(), search.bytes);
            let answer = Answer { seconds, ..Answer::new(board, goal.clone(), &options, search) };
            answer.verify();
            Trial { algorithm: algorithm.name(), heuristic: heuristic.name(metric), answer, bytes }
        };
        let blind = [(BreadthFirst, Zero), (Bidirectional, Zero)];
        let mut runs: Vec<_> = blind.iter().chain(informed).map(run).collect();
        let answer = self.solve(board, &options, &control)?;
        let bytes = self.store.pdb_bytes() + self.distance_tables.bytes();
        runs.push(Trial { algorithm: "tilegap", heuristic: None, answer, bytes });
        Ok(Trials { runs })
    }
}

#[derive(Clone, Copy)]
enum Algorithm {
    BreadthFirst,
    Bidirectional,
    AStar,
    IdaStar,
}

impl Algorithm {
    fn name(self) -> &'static str {
        ["bfs", "bidirectional", "astar", "idastar"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Heuristic {
    Zero,
    Misplaced,
    Manhattan,
    /// The solver's own, before it has tables.
    TableFree,
}

impl Heuristic {
    fn name(self, metric: Metric) -> Option<&'static str> {
        let table_free = if metric == Metric::Stm { "linear-conflict" } else { "crossings" };
        [None, Some("misplaced"), Some("manhattan"), Some(table_free)][self as usize]
    }
}

/// The puzzle as a textbook has it, on up to `N` cells. A state holds the home of each cell's tile.
struct Textbook<'a, const N: usize> {
    task: &'a Task,
    metric: Metric,
    heuristic: Heuristic,
    goal: [u8; N],
    /// What a tile adds to the heuristic, by its cell and its home.
    costs: [[u8; N]; N],
}

impl<'a, const N: usize> Textbook<'a, N> {
    fn new(task: &'a Task, metric: Metric, heuristic: Heuristic) -> Self {
        let cost = |cell, home| match heuristic {
            _ if home == task.blank_home() => 0,
            Heuristic::Misplaced => u8::from(cell != home),
            Heuristic::Manhattan => task.size.distance(cell, home) as u8,
            Heuristic::Zero | Heuristic::TableFree => 0,
        };
        let costs = from_fn(|cell| from_fn(|home| cost(cell, home)));
        Self { task, metric, heuristic, goal: from_fn(|cell| cell as u8), costs }
    }

    fn blank(&self, state: &[u8; N]) -> usize {
        let home = self.task.blank_home() as u8;
        state.iter().position(|&other| other == home).expect("a board has a blank")
    }

    /// The search, with its moves as the blank's steps.
    fn search(&self, algorithm: Algorithm, control: &Control) -> Search<Move> {
        let start =
            from_fn(|cell| self.task.homes.get(cell).map_or(cell as u8, |&home| home as u8));
        let search = match algorithm {
            Algorithm::BreadthFirst => bfs::search(self, &start, control),
            Algorithm::Bidirectional => bidirectional::search(self, &start, &self.goal, control),
            Algorithm::AStar => astar::search(self, &start, control),
            Algorithm::IdaStar => ida::search(self, &start, control),
        };
        let steps = |landings: Vec<u16>| multi_tile::steps(self.task, &landings);
        let outcome = match search.outcome {
            Outcome::Solved(landings) => Outcome::Solved(steps(landings)),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped { reason, best } => Outcome::Stopped { reason, best: best.map(steps) },
        };
        let Search { lower_bound, nodes, expanded, bytes, .. } = search;
        Search { outcome, lower_bound, nodes, expanded, bytes }
    }
}

impl<const N: usize> Puzzle for Textbook<'_, N> {
    type State = [u8; N];
    /// The cell where the blank lands.
    type Move = u16;

    fn moves(&self, state: &[u8; N], mut visit: impl FnMut(u16, [u8; N])) {
        let start = self.blank(state);
        for step in Move::ALL {
            let (mut child, mut blank) = (*state, start);
            while let Some(next) = self.task.size.neighbour(blank, step) {
                child.swap(blank, next);
                visit(next as u16, child);
                blank = next;
                if self.metric == Metric::Stm {
                    break;
                }
            }
        }
    }

    fn is_goal(&self, state: &[u8; N]) -> bool {
        *state == self.goal
    }
}

impl<const N: usize> Reversible for Textbook<'_, N> {}

impl<const N: usize> Bounded for Textbook<'_, N> {
    fn lower_bound(&self, state: &[u8; N]) -> u32 {
        let (size, homes) = (self.task.size, &state[..self.task.size.cells()]);
        if self.heuristic == Heuristic::TableFree {
            let homes = homes.iter().map(|&home| u16::from(home)).collect();
            return table_free_bound(&Task { size, homes, blank: self.blank(state) }, self.metric);
        }
        self.costs.iter().zip(homes).map(|(costs, &home)| u32::from(costs[usize::from(home)])).sum()
    }
}

impl Trials {
    /// The answer of a run that ended in a proof, or else the solver's.
    pub fn answer(&self) -> &Answer {
        let answers = self.runs.iter().rev().map(|run| &run.answer);
        answers.min_by_key(|answer| answer.stop.is_some()).expect("the solver is among the runs")
    }
}

impl Serialize for Trials {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut fields, answer) = (serializer.serialize_map(None)?, self.answer());
        answer.board.serialize_with(&answer.goal, answer.metric, &mut fields)?;
        answer.status.serialize_with(answer.length(), answer.lower_bound, &mut fields)?;
        fields.serialize_entry("runs", &self.runs)?;
        fields.end()
    }
}

impl Serialize for Trial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut fields, answer) = (serializer.serialize_map(None)?, &self.answer);
        fields.serialize_entry("algorithm", self.algorithm)?;
        fields.serialize_entry("heuristic", &self.heuristic)?;
        answer.status.serialize_with(answer.length(), answer.lower_bound, &mut fields)?;
        fields.serialize_entry("expanded", &answer.expanded)?;
        fields.serialize_entry("generated", &answer.nodes)?;
        fields.serialize_entry("bytes", &self.bytes)?;
        fields.serialize_entry("seconds", &answer.seconds)?;
        fields.serialize_entry("reason", &answer.stop.map(|stop| stop.to_string()))?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Status;
    use crate::cache::Cache;
    use crate::tiles::testing::size;
    use crate::tiles::{Goal, generate};

    fn compare(board: &Board, options: &Options, control: &Control) -> Vec<Trial> {
        Solver::with_cache(Cache::none()).compare(board, options, control).unwrap().runs
    }

    #[test]
    fn every_algorithm_finds_the_same_length() {
        for (shape, index) in
            ["1x1", "4x1", "1x20", "2x2", "2x3", "4x2", "3x3"].into_iter().zip(0..)
        {
            for metric in [Metric::Stm, Metric::Mtm] {
                let (goal, time_limit) = (Goal::Snail, Some(Duration::MAX));
                let board = generate(&goal.board(size(shape)).unwrap(), 1, index);
                let options = Options { goal, metric, time_limit, ..Options::default() };
                let runs = compare(&board, &options, &Control::new());
                let verdict = |run: &Trial| (run.answer.status, run.answer.length());
                assert!(
                    runs.iter()
                        .all(|run| verdict(run) == (Status::Optimal, runs[0].answer.length()))
                );
            }
        }
    }

    #[test]
    fn an_unsolvable_board_makes_breadth_first_search_visit_half_of_all_positions() {
        for metric in [Metric::Stm, Metric::Mtm] {
            let options = Options { metric, time_limit: Some(Duration::MAX), ..Options::default() };
            let runs = compare(&"2 1 3/4 5 0".parse().unwrap(), &options, &Control::new());
            assert!(runs.iter().all(|run| run.answer.status == Status::Unsolvable));
            assert_eq!(runs[0].answer.expanded, 360);
        }
    }

    #[test]
    fn a_limit_ends_one_run_and_not_the_next() {
        let options = Options { time_limit: Some(Duration::MAX), ..Options::default() };
        let board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
        let runs = compare(&board, &options, &Control::new().with_memory(1 << 20));
        assert_eq!(runs[0].answer.stop, Some(tilegap_search::Stop::Memory));
        assert!((1 << 19..1 << 21).contains(&runs[0].bytes));
        assert_eq!(runs[5].answer.length(), Some(31));
    }
}
