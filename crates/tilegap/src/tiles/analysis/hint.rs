//! Every legal move, with the moves left after it.

use std::iter::successors;

use serde::ser::{Serialize, Serializer};
use tilegap_search::{Control, Outcome, Search};

use super::route::Route;
use super::searches::{Distance, Searches};
use crate::tiles::plan::Aim;
use crate::tiles::{Answer, Board, Metric, Move, Options, Solver, suboptimal};
use crate::{Error, Status};

/// What each legal move on a board is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The board's own answer. Its `stop` is set if it or any option is short of a proof.
    pub answer: Answer,
    /// Every legal move, best first.
    pub options: Vec<MoveOption>,
}

/// One legal move, and how far from the goal it leaves the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveOption {
    /// The blank's steps: one, or in multi-tile moves several the same way.
    pub steps: Vec<Move>,
    /// The tile that moves, or that pushes the others.
    pub tile: u16,
    /// The moves left after it; `None` if the board has no solution, or none was found.
    pub distance: Option<Distance>,
}

impl Solver {
    /// The moves left after each legal move on `board`. The time limit is for all of them together,
    /// and `lower_bound` and `all` are not used. Fails only if the goal is a board of another size.
    ///
    /// ```
    /// use tilegap::Control;
    /// use tilegap::tiles::{Options, Solver};
    ///
    /// let hint = Solver::new().hint(&"1 2 3/4 0 5".parse()?, &Options::default(), &Control::new())?;
    /// let left = hint.options.iter().map(|option| (option.tile, option.distance.unwrap().length));
    /// assert_eq!(Vec::from_iter(left), [(5, 0), (4, 2), (2, 2)]);
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn hint(&self, board: &Board, options: &Options, control: &Control) -> Result<Hint, Error> {
        let goal = options.goal.board(board.size())?;
        let mut searches = Searches::new(self, &goal, options, control);
        let mut moves = legal_moves(board, options.metric);
        // About half of the moves need a search of their own.
        searches.waiting = self.waiting() * moves.len().div_ceil(2);
        // Beyond one beam, the luck of a search is far greater than the worth of a move.
        let share = if suboptimal::fits_one_beam(board.size()) { 0.5 } else { 1.0 };
        let mut search = searches.solve(board, share * searches.seconds_to_share());
        measure(board, options.metric, &mut search, &mut moves, &mut searches);
        (search.nodes, search.expanded) = (searches.nodes.generated, searches.nodes.expanded);

        let is_open = |distance: Distance| distance.status() != Status::Optimal;
        let stop =
            moves.iter().any(|one| one.distance.is_some_and(is_open)).then(|| searches.stop());
        let seconds = searches.seconds();
        let answer = Answer::new(board, goal, options, search);
        answer.verify();
        // Of moves that look equally good, the solution's own comes first.
        let first = answer.steps.as_deref().map(|steps| first_move(steps, options.metric));
        moves.sort_by_key(|one| {
            let length = one.distance.map(|distance| distance.length);
            (length, Some(&one.steps[..]) != first, one.steps[0], one.steps.len())
        });
        let stop = stop.or(answer.stop);
        let answer = Answer { stop, seconds, assumed_lower_bound: None, ..answer };
        Ok(Hint { answer, options: moves })
    }
}

fn first_move(steps: &[Move], metric: Metric) -> &[Move] {
    metric.moves(steps).next().unwrap_or_default()
}

/// In the order that decides which shortest solution is the first.
fn legal_moves(board: &Board, metric: Metric) -> Vec<MoveOption> {
    let (size, blank, mut moves) = (board.size(), board.blank(), Vec::with_capacity(4));
    let (order, reach) = match metric {
        Metric::Stm => (Move::ALL, 1),
        Metric::Mtm => ([Move::Left, Move::Right, Move::Up, Move::Down], usize::MAX),
    };
    for step in order {
        let line = successors(size.neighbour(blank, step), |&cell| size.neighbour(cell, step));
        let start = moves.len();
        moves.extend(line.take(reach).zip(1..).map(|(cell, count)| MoveOption {
            steps: vec![step; count],
            tile: board.tiles()[cell],
            distance: None,
        }));
        if matches!(step, Move::Left | Move::Up) {
            moves[start..].reverse();
        }
    }
    moves
}

/// Gives `moves` their distances, and the `search` of their `board` whatever those add to it.
fn measure(
    board: &Board,
    metric: Metric,
    search: &mut Search<Move>,
    moves: &mut [MoveOption],
    searches: &mut Searches<'_>,
) {
    let Some(steps) = search.moves() else { return };
    let mut bounds = vec![search.lower_bound.saturating_sub(1); moves.len()];
    // No move that comes before that of the first shortest solution begins a shortest one.
    if searches.aim == Aim::First && matches!(search.outcome, Outcome::Solved(_)) {
        let first = first_move(steps, metric);
        let earlier = moves.iter().position(|one| one.steps == first).unwrap_or(0);
        bounds[..earlier].fill(search.lower_bound + u32::from(metric == Metric::Stm));
    }

    // Each solution that is found, as one of the board itself, serves every move.
    let mut routes = vec![Route::new(board, steps, metric)];
    for (done, (one, bound)) in moves.iter().zip(&mut bounds).enumerate() {
        let found = after(&one.steps, &mut routes, |route| {
            let seconds = searches.seconds_to_share() / (moves.len() - done) as f64;
            let is_open = *bound < route.length && !searches.is_stopped();
            is_open.then(|| searches.improve(route, bound, seconds))?
        });
        if let Some(mut route) = found {
            route.undo(&one.steps);
            routes.push(route);
        }
    }

    // Unless the board is solved, a solution begins with one of the moves.
    let best = shortest(&routes);
    let through = bounds.iter().min().filter(|_| best.length > 0).map_or(0, |least| least + 1);
    let own = Distance { lower_bound: search.lower_bound.max(through), length: best.length };
    search.lower_bound = own.lower_bound;
    if let Outcome::Stopped { best: steps, .. } = &mut search.outcome {
        *steps = Some(best.steps());
    }
    for (one, lower_bound) in moves.iter_mut().zip(bounds) {
        let length = after(&one.steps, &mut routes, |route| route.length);
        one.distance.insert(Distance { lower_bound, length }).narrow(own);
    }
}

/// Shows `visit` the shortest of `routes` after one move.
fn after<T>(slide: &[Move], routes: &mut [Route], visit: impl FnOnce(&Route) -> T) -> T {
    routes.iter_mut().for_each(|route| route.play(slide));
    let result = visit(shortest(routes));
    routes.iter_mut().for_each(|route| route.undo(slide));
    result
}

fn shortest(routes: &[Route]) -> &Route {
    routes.iter().min_by_key(|route| route.length).expect("the board's own solution is a route")
}

impl Hint {
    /// The answer's status, but [`Status::Optimal`] only if every option is proved too.
    pub fn status(&self) -> Status {
        match self.answer.status {
            Status::Optimal if self.answer.stop.is_some() => Status::Solved,
            status => status,
        }
    }

    /// The move of `option` in the answer's notation.
    pub fn written(&self, option: &MoveOption) -> String {
        self.answer.notation.write(&self.answer.board, &option.steps)
    }

    /// The best move and the verdict, such as "play r; 1 move, proved shortest".
    pub fn summary(&self) -> String {
        match self.options.first().filter(|_| self.answer.length() > Some(0)) {
            Some(best) => format!("play {}; {}", self.written(best), self.answer.summary()),
            None => self.answer.summary(),
        }
    }
}

/// The fields of the answer, and `options`.
impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Written {
            r#move: String,
            tile: u16,
            status: Status,
            length: Option<u32>,
            lower_bound: Option<u32>,
        }
        #[derive(serde::Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            answer: &'a Answer,
            options: Vec<Written>,
        }
        let Self { answer, options } = self;
        let unsolved = (answer.status == Status::Unknown).then_some(answer.lower_bound.max(1) - 1);
        let write = |one: &MoveOption| Written {
            r#move: self.written(one),
            tile: one.tile,
            status: one.distance.map_or(answer.status, Distance::status),
            length: one.distance.map(|distance| distance.length),
            lower_bound: one.distance.map(|distance| distance.lower_bound).or(unsolved),
        };
        Fields { answer, options: options.iter().map(write).collect() }.serialize(serializer)
    }
}
