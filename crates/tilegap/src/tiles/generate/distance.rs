//! Boards at an exact distance from the goal: which method suits which request.

use std::fmt;
use std::time::Duration;

use tilegap_search::Control;

use super::layer::Layer;
use super::target::{NoBoard, Target};
use super::uniform::{line_with_blank_at, uniform};
use super::{hill_climbing, limits, random_walk};
use crate::batch::Weight;
use crate::random::Random;
use crate::tiles::plan::PROVED_CELLS;
use crate::tiles::{Board, Metric, Solver};

/// Draws uniform boards, or boards that are proved to be exactly so many moves from a goal.
///
/// | boards at a distance | drawn |
/// |---|---|
/// | up to 10 cells, or a single row or column | uniformly from all at that distance |
/// | up to 16 cells, and up to 18 single-tile or 10 multi-tile moves | likewise |
/// | up to 16 cells, and farther | from the shortest solution of a uniform board, whose tiles are first exchanged at random if it is too near |
/// | larger | from random walks that move tiles away from home, which gives easier boards than is typical of the distance |
///
/// Only true distances decide the draws, so a seed gives the same boards on every machine, at any
/// thread count and whatever tables are cached.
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
    target: Target<'a>,
    method: Method,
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

enum Method {
    Uniform,
    /// The cells where the blank may be.
    Line(Vec<usize>),
    Layer(Layer),
    HillClimbing,
    RandomWalk,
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
        let (is_uniform, distance) = (distance.is_none(), distance.unwrap_or(0));
        let target = Target { solver, goal, metric, distance };
        let size = target.goal.size();
        let near = if metric == Metric::Stm { 18 } else { 10 };
        let method = if is_uniform {
            Method::Uniform
        } else if size.is_line() {
            Method::Line(target.blanks_in_line()?)
        } else if size.cells() <= 10 || size.cells() <= Layer::MAX_CELLS && distance <= near {
            Method::Layer(Layer::new(&target, control)?)
        } else {
            target.within(limits::farthest(&target.goal, metric))?;
            if size.cells() <= PROVED_CELLS { Method::HillClimbing } else { Method::RandomWalk }
        };
        Ok(Self { target, method })
    }

    /// The work of drawing one board, for a [`batch`](crate::batch).
    #[doc(hidden)]
    pub fn weight(&self) -> Weight {
        let is_large = self.target.goal.size().cells() > 1000;
        if self.searches() || is_large { Weight::Heavy } else { Weight::Light }
    }

    fn searches(&self) -> bool {
        matches!(self.method, Method::HillClimbing | Method::RandomWalk)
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
        Ok(match &self.method {
            Method::Uniform => uniform(&target.goal, random),
            Method::Line(cells) => {
                line_with_blank_at(cells[random.below(cells.len())], &target.goal)
            }
            Method::Layer(layer) => layer.draw(random),
            Method::HillClimbing => hill_climbing::draw(target, random, control)?,
            Method::RandomWalk => random_walk::draw(target, random, control)?,
        })
    }
}
