//! Boards at an exact distance from the goal: which method suits which request.

use std::fmt;
use std::time::Duration;

use tilegap_search::{Control, Stop};

use super::layer::{Bfs, Layers, Line, PACKED_CELLS};
use super::target::{NoBoard, Target};
use super::uniform::uniform;
use super::uniform_walk::UniformWalk;
use super::{hill_climbing, limits, random_walk};
use crate::batch::Weight;
use crate::random::Random;
use crate::tiles::census::CensusLayers;
use crate::tiles::plan::PROVED_CELLS;
use crate::tiles::{Board, Metric, Solver};

/// Up to this many cells, a plain search lists every distance.
pub(super) const LISTED_CELLS: usize = 10;
/// Up to this many, a census takes a fraction of a second.
pub(super) const CENSUS_CELLS: usize = 12;
/// WebAssembly leaves out the census and the uniform walk, to keep a page's download small.
const HAS_EVERY_METHOD: bool = !cfg!(target_family = "wasm");

/// The farthest that a plain search lists on boards of up to 16 cells.
pub(super) fn listed_distance(metric: Metric) -> u32 {
    if metric == Metric::Stm { 18 } else { 10 }
}

/// A plain search from a `goal` of any size.
pub(super) fn bfs(goal: &Board, metric: Metric) -> Box<dyn Layers> {
    match goal.size().cells() {
        ..=PACKED_CELLS => Box::new(Bfs::<u64>::new(goal, metric)),
        _ => Box::new(Bfs::<Box<[u16]>>::new(goal, metric)),
    }
}

/// Draws uniform boards, or boards that are proved to be exactly so many moves from a goal.
///
/// | boards at a distance | drawn |
/// |---|---|
/// | up to 12 cells, or a single row or column | uniformly from all at that distance |
/// | up to 16 cells and near the goal: on 4×4, up to 32 single-tile or 22 multi-tile moves | likewise |
/// | up to 16 cells, and farther | from the shortest solution of a uniform board, whose tiles are first exchanged at random if it is too near |
/// | larger | from random walks that move tiles away from home, which gives easier boards than is typical of the distance |
///
/// Only true distances decide the draws, so a seed gives the same boards on every machine, at any
/// thread count and whatever tables are cached. The exception is WebAssembly, where boards of 12 to
/// 16 cells count as near only up to 18 single-tile or 10 multi-tile moves.
///
/// ```
/// use tilegap::Control;
/// use tilegap::tiles::{Generator, Goal, Metric, Options, Size, Solver};
///
/// let (solver, control) = (Solver::new(), Control::new());
/// let goal = Goal::Last.board(Size::new(3, 3)?)?;
/// let hardest = Generator::new(&solver, goal.clone(), Metric::Stm, Some(31), &control)?;
/// let board = hardest.board(7, 0, &control)?;
/// assert!(["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"].contains(&&*board.to_string()));
///
/// assert!(Generator::new(&solver, goal, Metric::Stm, Some(32), &control).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generator<'a> {
    pub(super) target: Target<'a>,
    method: Method,
    /// A search that lists the boards, and the farthest that it is used.
    layers: Option<(Box<dyn Layers>, u32)>,
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Target { goal, metric, distance, .. } = &self.target;
        f.debug_struct("Generator")
            .field("goal", goal)
            .field("metric", metric)
            .field("distance", &(!matches!(self.method, Method::Uniform)).then_some(distance))
            .finish_non_exhaustive()
    }
}

type Search = dyn Fn(&Target<'_>, &mut Random, &Control) -> Result<Board, Stop> + Send + Sync;

enum Method {
    Uniform,
    Listed,
    Searched(Box<Search>),
}

impl<'a> Generator<'a> {
    /// A sensible limit for one board, since a rare distance can take any time.
    pub const TIME_LIMIT: Duration = Duration::from_secs(60);

    /// Prepares to draw boards `distance` moves from `goal`, which `solver` will prove. Without a
    /// distance they are those of [`generate`](super::generate).
    pub fn new(
        solver: &'a Solver,
        goal: Board,
        metric: Metric,
        distance: Option<u32>,
        control: &Control,
    ) -> Result<Self, NoBoard> {
        let mut generator = Self::uniform(solver, goal, metric);
        distance.map_or(Ok(()), |distance| generator.go_to(distance, control))?;
        Ok(generator)
    }

    pub(super) fn uniform(solver: &'a Solver, goal: Board, metric: Metric) -> Self {
        let size = goal.size();
        let layers: Option<(Box<dyn Layers>, _)> = if size.is_line() {
            Some((Box::new(Line { goal: goal.clone(), metric, blanks: Vec::new() }), u32::MAX))
        } else if size.cells() <= PACKED_CELLS {
            let last =
                if size.cells() <= LISTED_CELLS { u32::MAX } else { listed_distance(metric) };
            Some((Box::new(Bfs::<u64>::new(&goal, metric)), last))
        } else {
            None
        };
        Self {
            target: Target { solver, goal, metric, distance: 0 },
            method: Method::Uniform,
            layers,
        }
    }

    /// Has the boards listed at least as far as `distance`.
    pub(super) fn list_to(&mut self, distance: u32) {
        let Target { goal, metric, .. } = &self.target;
        let (_, last) = self.layers.get_or_insert_with(|| (bfs(goal, *metric), distance));
        *last = distance.max(*last);
    }

    /// Draws boards at `distance` from now on, which is past every earlier one.
    pub(super) fn go_to(&mut self, distance: u32, control: &Control) -> Result<(), NoBoard> {
        self.target.distance = distance;
        let target @ Target { goal, metric, .. } = &self.target;
        self.layers.take_if(|(_, last)| *last < distance);
        if self.layers.is_none() {
            target.within(limits::farthest(goal, *metric))?;
            if HAS_EVERY_METHOD && goal.size().cells() <= CENSUS_CELLS {
                self.layers =
                    Some((Box::new(CensusLayers::new(goal, *metric, control)?), u32::MAX));
            }
        }
        self.method = if let Some((layers, _)) = &mut self.layers {
            target.within(layers.go_to(distance, control)?)?;
            Method::Listed
        } else if HAS_EVERY_METHOD && let Some(walk) = UniformWalk::new(target) {
            Method::Searched(Box::new(move |target, random, control| {
                walk.draw(target, random, control)
            }))
        } else if goal.size().cells() <= PROVED_CELLS {
            Method::Searched(Box::new(hill_climbing::draw))
        } else {
            Method::Searched(Box::new(random_walk::draw))
        };
        Ok(())
    }

    /// Every board at the distance, if they are listed.
    pub(super) fn layer(&self) -> Option<&dyn Layers> {
        let layers = self.layers.as_ref().filter(|_| matches!(self.method, Method::Listed));
        layers.map(|(layers, _)| &**layers)
    }

    /// The work of drawing one board, for a [`batch`](crate::batch).
    #[doc(hidden)]
    pub fn weight(&self) -> Weight {
        let is_large = self.target.goal.size().cells() > 1000;
        if self.searches() || is_large { Weight::Heavy } else { Weight::Light }
    }

    fn searches(&self) -> bool {
        matches!(self.method, Method::Searched(_))
    }

    /// As [`board`](Self::board), with a time `limit` of its own, such as [`Self::TIME_LIMIT`].
    pub fn board_within(
        &self,
        limit: Duration,
        seed: u64,
        index: u64,
        control: &Control,
    ) -> Result<Board, NoBoard> {
        // Reading the clock would cost as much as drawing a board that takes no search.
        let timed = self.searches().then(|| control.clone().with_time_limit(limit));
        self.board(seed, index, timed.as_ref().unwrap_or(control))
    }

    /// Board number `index` of `seed`. A rare distance can take any time, so give `control` a limit.
    pub fn board(&self, seed: u64, index: u64, control: &Control) -> Result<Board, NoBoard> {
        let (target, random) = (&self.target, &mut Random::new(seed, index));
        Ok(match (&self.method, self.layer()) {
            (Method::Searched(search), _) => search(target, random, control)?,
            (_, Some(layer)) => layer.board(random.below(layer.len())),
            (_, None) => uniform(&target.goal, random),
        })
    }
}
