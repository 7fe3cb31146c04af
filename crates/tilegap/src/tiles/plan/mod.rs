//! Shortest solutions, with proof.

mod climber;
mod compass;
mod ladder;
mod probe;
mod rung;
mod shelf;
mod tailor;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use tilegap_search::ida::{Deepening, Plan, Tree};
use tilegap_search::{Control, Search, Stop};

use self::climber::{Climber, Ladders};
use self::compass::Compass;
use self::rung::{Design, Rung};
use self::shelf::Shelf;
use self::tailor::Stock;
use super::pdb::Pattern;
use super::puzzle::task::Task;
use super::{Metric, Move, Size};
use crate::cache::Cache;
use crate::tiles::heuristic::linear_conflict::LinearConflictTree;
use crate::tiles::heuristic::multi_tile::{self, CrossingsTree};

/// Up to this many cells, boards are proved unasked, and the answer is the first shortest solution
/// in the order of [`Move`].
pub(crate) const PROVED_CELLS: usize = 16;

/// Up to this many cells, searches move on to pattern tables.
pub(crate) const MOST_CELLS: usize = 25;

/// What to prove.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub metric: Metric,
    /// A length that is taken as proved necessary.
    pub lower_bound: u32,
    /// The number of boards known to wait behind this one, which help to pay for tables.
    pub waiting: usize,
}

/// A search for any one shortest solution, which other work may interrupt.
pub(crate) struct Proof {
    search: Deepening<Move>,
    request: Request,
    /// Whether it goes from the goal to the start.
    is_backward: bool,
}

impl Proof {
    pub fn new(request: Request) -> Self {
        let plan = Plan { lower_bound: request.lower_bound, solutions: 1, in_order: false };
        Self { search: Deepening::new(plan), request, is_backward: false }
    }

    pub fn lower_bound(&self) -> u32 {
        self.search.lower_bound()
    }

    pub fn nodes(&self) -> u64 {
        self.search.nodes()
    }

    pub fn solution(&self) -> Option<Vec<Move>> {
        let steps = self.search.solutions().first()?;
        Some(if self.is_backward { Move::undoing(steps) } else { steps.clone() })
    }
}

/// The exact solver and the tables that it has earned. Threads share one.
pub(crate) struct Exact {
    ladders: Ladders,
}

impl Exact {
    pub fn new(cache: Cache) -> Self {
        Self { ladders: Ladders::new(cache) }
    }

    /// The first shortest solution to a solvable `task` of at least 2×2.
    pub fn solve(&self, task: &Task, request: Request, control: &Control) -> Search<Move> {
        let plan = Plan { lower_bound: request.lower_bound, ..Plan::default() };
        let mut search = Deepening::new(plan);
        self.run(task, request, &mut search, control);
        search.finish()
    }

    /// Goes on with the `proof` for a solvable `task` of at least 2×2, until it has a solution or
    /// a bound of `wanted`.
    pub fn raise(
        &self,
        task: &Task,
        proof: &mut Proof,
        wanted: u32,
        control: &Control,
    ) -> Result<(), Stop> {
        let Proof { search, request, is_backward } = proof;
        let (ends, has_tables) = ([task, &task.reversed()], Self::has_tables(task, request.metric));
        while search.solutions().is_empty() && search.next_length() < wanted {
            // The compass is asked before each iteration.
            search.resume_until(if has_tables { search.next_length() + 1 } else { wanted });
            let task = ends[usize::from(*is_backward)];
            *is_backward ^=
                has_tables && Compass { ladders: &self.ladders, task, control }.turns(search);
            self.run(ends[usize::from(*is_backward)], *request, search, control);
            search.stop().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Whether a [`Proof`] for `task` moves on to pattern tables.
    pub fn has_tables(task: &Task, metric: Metric) -> bool {
        metric == Metric::Stm && task.size.cells() <= MOST_CELLS
    }

    /// The first `most` solutions of the shortest `length`, in order, and the nodes generated.
    /// A limit leaves those found so far.
    pub fn all(
        &self,
        task: &Task,
        metric: Metric,
        length: u32,
        most: usize,
        control: &Control,
    ) -> All {
        let plan = Plan { lower_bound: length, solutions: most, ..Plan::default() };
        let mut search = Deepening::new(plan);
        self.run(task, Request { metric, ..Request::default() }, &mut search, control);
        All { solutions: search.solutions().to_vec(), stop: search.stop(), nodes: search.nodes() }
    }

    /// The best bound for a solvable `task` that needs no search and no long build.
    pub fn lower_bound(task: &Task, metric: Metric) -> u32 {
        match metric {
            Metric::Stm => LinearConflictTree::new(task).lower_bound(),
            Metric::Mtm => CrossingsTree::new(task).lower_bound(),
        }
    }

    /// The tables of every rung that a search to the usual goal could reach within the limits.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub fn patterns(
        size: Size,
        metric: Metric,
        cache: &Cache,
        control: &Control,
    ) -> BTreeSet<Pattern> {
        let mut patterns = BTreeSet::new();
        if size.is_line() || size.cells() > MOST_CELLS {
            return patterns;
        }
        let bytes =
            |patterns: &BTreeSet<Pattern>| patterns.iter().map(|one| one.bytes()).sum::<u64>();
        let shelf = Shelf::new(Cache::none().with_limit(cache.limit()));
        // The strongest come first, and the weaker ones take the room that is left.
        for rung in Rung::all(size, size.cells() - 1, metric).iter().rev() {
            let mut together = &patterns | &rung.patterns;
            let price = rung.price(&shelf);
            if price.is_some_and(|price| price.bytes <= Shelf::room(control))
                && bytes(&together) <= cache.limit()
            {
                if let (true, Design::Steps(design)) = (patterns.is_empty(), &rung.design) {
                    let (home, usual) = (size.cells() - 1, &design.partitions);
                    together.extend(Stock::new(size, home, usual, &shelf, control).patterns);
                }
                patterns = together;
            }
        }
        patterns
    }

    fn run(&self, task: &Task, request: Request, search: &mut Deepening<Move>, control: &Control) {
        let climber = Climber { ladders: &self.ladders, task, waiting: request.waiting, control };
        if request.metric == Metric::Mtm {
            let run = |slides: &mut _| climber.run_slides(slides);
            search.in_other_moves(run, |landings| multi_tile::steps(task, &landings));
        } else if Self::has_tables(task, request.metric) {
            climber.run(search);
        } else {
            let tree = LinearConflictTree::new(task);
            while search.is_open() {
                search.iterate(&tree, control);
            }
        }
    }
}

/// See [`Exact::all`].
pub(crate) struct All {
    pub solutions: Vec<Vec<Move>>,
    pub stop: Option<Stop>,
    pub nodes: u64,
}
