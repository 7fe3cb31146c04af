//! Boards at an exact distance from the goal: which method suits which request.

use std::fmt;
use std::time::Duration;

use tilegap_search::{Control, Stop};

use super::layer::Layer;
use super::{climb, limits, line_with_blank_at, uniform, walk};
use crate::Error;
use crate::batch::Weight;
use crate::random::Random;
use crate::tiles::plan::PROVED_CELLS;
use crate::tiles::{Board, Goal, Metric, Move, Options, Solver};

/// Why a [`Generator`] has no board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoBoard {
    /// It is proved that no board lies at this distance.
    Impossible(Error),
    /// A limit came first.
    Stopped(Stop),
}

impl From<Stop> for NoBoard {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl fmt::Display for NoBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible(error) => error.fmt(f),
            Self::Stopped(stop) => write!(f, "found no board at that distance: {stop}"),
        }
    }
}

impl std::error::Error for NoBoard {}

/// Draws uniform boards, or boards that are proved to be exactly so many moves from a goal.
///
/// | boards at a distance | drawn |
/// |---|---|
/// | up to 10 cells, or a single row or column | uniformly from all at that distance |
/// | up to 16 cells, and up to 18 single-tile or 10 multi-tile moves | likewise |
/// | up to 16 cells, and farther | from the shortest solution of a uniform board, whose tiles are first exchanged at random if it is too near |
/// | larger | from random walks that move tiles away from home, which gives easier boards than is typical of the distance |
///
/// Only true distances steer the draws, so a seed gives the same boards on every machine, at any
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

enum Method {
    Uniform,
    /// The cells where the blank may be.
    Line(Vec<usize>),
    Layer(Layer),
    Climb,
    RandomWalk,
}

impl<'a> Generator<'a> {
    /// A rare distance can take any time, so this much is usual for a board.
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
            if size.cells() <= PROVED_CELLS { Method::Climb } else { Method::RandomWalk }
        };
        Ok(Self { target, method })
    }

    /// The work of drawing one board, for a [`batch`](crate::batch).
    pub fn weight(&self) -> Weight {
        let is_large = self.target.goal.size().cells() > 1000;
        if self.searches() || is_large { Weight::Heavy } else { Weight::Light }
    }

    fn searches(&self) -> bool {
        matches!(self.method, Method::Climb | Method::RandomWalk)
    }

    /// As [`board`](Self::board), with a time `limit` of its own, such as [`Self::TIME_LIMIT`].
    pub fn board_within(
        &self,
        limit: Duration,
        seed: u64,
        index: u64,
        control: &Control,
    ) -> Result<Board, NoBoard> {
        // A clock would cost as much as a board that takes no search.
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
            Method::Climb => climb::draw(target, random, control)?,
            Method::RandomWalk => walk::draw(target, random, control)?,
        })
    }
}

/// What is asked for, and the solver that measures it.
pub(super) struct Target<'a> {
    pub solver: &'a Solver,
    pub goal: Board,
    pub metric: Metric,
    pub distance: u32,
}

impl Target<'_> {
    /// A shortest solution to a solvable `board`.
    pub fn solve(&self, board: &Board, control: &Control) -> Result<Vec<Move>, Stop> {
        control.check()?;
        let goal = Goal::Board(self.goal.clone());
        let options = Options { goal, metric: self.metric, optimal: true, ..Options::default() };
        let answer = self.solver.solve(board, &options, control).expect("the sizes are equal");
        answer.stop.map_or_else(|| Ok(answer.steps.expect("the board is solvable")), Err)
    }

    /// Refuses the distance if it is beyond `farthest`, which no board is.
    pub fn within(&self, farthest: u32) -> Result<(), NoBoard> {
        if self.distance <= farthest { Ok(()) } else { Err(self.beyond(farthest)) }
    }

    pub fn beyond(&self, farthest: u32) -> NoBoard {
        let Self { goal, distance, .. } = self;
        NoBoard::Impossible(Error::new(format!(
            "no {} board is {distance} moves from this goal: none needs more than {farthest}",
            goal.size()
        )))
    }

    fn blanks_in_line(&self) -> Result<Vec<usize>, NoBoard> {
        let (home, cells) = (self.goal.blank(), 0..self.goal.size().cells());
        let distance = |cell: usize| match self.metric {
            Metric::Stm => cell.abs_diff(home) as u32,
            Metric::Mtm => u32::from(cell != home),
        };
        self.within(cells.clone().map(distance).fold(0, u32::max))?;
        Ok(cells.filter(|&cell| distance(cell) == self.distance).collect())
    }
}
