//! The searches, and the questions that they answer.
//!
//! | method | module |
//! |---|---|
//! | move generation, admissible heuristic | [`game`] |
//! | sleep-set DFS | [`dfs`] |
//! | partial-order reduction; dependent moves | [`partial_order`]; [`step`] |
//! | dead ends by relaxed reachability | [`reachability`] |
//! | symmetry reduction | [`symmetry`] |
//! | diverse beam search; its evaluation function | [`beam`]; [`evaluation`] |
//! | portfolio of DFS and beams | [`portfolio`] |
//! | action elimination, lifting a reduced line | [`postprocess`] |

mod beam;
mod dfs;
mod evaluation;
mod game;
mod key;
mod layout;
mod partial_order;
mod portfolio;
mod position;
mod postprocess;
mod pruning;
mod reachability;
mod step;
mod symmetry;
#[cfg(test)]
mod tests;

use tilegap_search::{Control, Nodes, Outcome, Search, Stop};

use super::{BestLine, Deal, Move, verify};
use beam::Beam;
pub(super) use dfs::Memory;
use dfs::{Dfs, Objective};
use game::Game;
use portfolio::PortfolioResult;
use step::Step;

/// Deals of up to this many ranks are quick to win in the fewest moves.
pub(super) const SMALL: usize = 7;
/// The portfolio's rounds in [`wins_within_budget`]. Changing it changes seeded winnable deals.
const BUDGET: u64 = 8;

/// What is known about the wins of a deal. With no win and no stop, the deal is proved lost.
pub(super) struct Found {
    pub win: Option<Vec<Move>>,
    pub stop: Option<Stop>,
    pub lower_bound: u32,
    pub nodes: Nodes,
}

impl Found {
    fn nothing(game: &Game) -> Self {
        let lower_bound = game.lower_bound(&game.start);
        Self { win: None, stop: None, lower_bound, nodes: Nodes::default() }
    }

    fn length(&self) -> Option<u32> {
        self.win.as_ref().map(|moves| moves.len() as u32)
    }

    /// The result, once its win has been replayed on `deal` and compared with its bound.
    pub fn into_search(self, deal: &Deal) -> Search<Move> {
        let Self { win, stop, lower_bound, nodes } = self;
        if let Some(moves) = &win {
            verify::win(deal, moves, lower_bound);
        }
        let outcome = match stop {
            None => win.map_or(Outcome::Unsolvable, Outcome::Solved),
            Some(reason) => Outcome::Stopped { reason, best: win },
        };
        Search::new(outcome, lower_bound, nodes)
    }
}

/// Whether `deal` can be won.
pub(super) fn decide(deal: &Deal, memory: &mut Memory, control: &Control) -> Result<bool, Stop> {
    let end = portfolio::run(&Game::reduced(deal), Objective::AnyWin, u64::MAX, memory, control);
    end.stop.map_or(Ok(end.line.is_some()), Err)
}

/// Whether a fixed amount of search, the same on every machine, wins `deal`.
pub(super) fn wins_within_budget(
    deal: &Deal,
    memory: &mut Memory,
    control: &Control,
) -> Result<bool, Stop> {
    let alone = control.clone().with_threads(1);
    let end = portfolio::run(&Game::reduced(deal), Objective::AnyWin, BUDGET, memory, &alone);
    control.check()?;
    if end.stop == Some(Stop::Memory) { Err(Stop::Memory) } else { Ok(end.line.is_some()) }
}

/// A win with no move to spare.
pub(super) fn win(deal: &Deal, memory: &mut Memory, control: &Control) -> Found {
    let (game, reduced) = (Game::new(deal), Game::reduced(deal));
    let PortfolioResult { line, stop, nodes } =
        portfolio::run(&reduced, Objective::AnyWin, u64::MAX, memory, control);
    let win = line.map(|line| {
        let line = postprocess::shorten_endings(&reduced, line, memory, control);
        postprocess::moves(&game, &plain_line(&reduced, &game, line))
    });
    Found { win, stop, nodes, ..Found::nothing(&game) }
}

/// A win in the fewest moves.
pub(super) fn shortest(deal: &Deal, memory: &mut Memory, control: &Control) -> Found {
    let game = Game::new(deal);
    if !game.has_cycles && deal.ranks() <= SMALL {
        return prove_shortest(&game, Found::nothing(&game), memory, control);
    }
    let found = win(deal, memory, control);
    if found.win.is_some() { prove_shortest(&game, found, memory, control) } else { found }
}

/// Shortens the win of `found` and raises its bound until they meet: by one branch and bound or,
/// where play can cycle, by iterative deepening, since a loose limit is spent on detours.
fn prove_shortest(game: &Game, mut found: Found, memory: &mut Memory, control: &Control) -> Found {
    let (mut rise, mut last_nodes) = (1, 0);
    loop {
        let (least, length) = (found.lower_bound, found.length().unwrap_or(u32::MAX));
        if least >= length {
            return found;
        }
        let below = if game.has_cycles { length.min(least + rise) } else { length };
        let mut dfs = Dfs::new(game, game.start, Objective::Shortest { least, below }, memory);
        found.stop = portfolio::advance_while(&mut dfs, control, |_| true).err();
        let nodes = dfs.nodes();
        found.nodes += nodes;
        found.win = dfs.best.map(|line| postprocess::moves(game, &line)).or(found.win);
        // Each iteration repeats the last one's work, so it should be several times as long.
        rise += u32::from(nodes.generated < 4 * last_nodes);
        last_nodes = nodes.generated;
        let Some(length) = found.length().filter(|_| found.stop.is_none()) else { return found };
        verify::bound(least, length);
        found.lower_bound = length.min(below);
    }
}

/// The line that places the most cards, for a deal of which `found` has no win. If that line wins,
/// it goes to `found` instead.
pub(super) fn best_line(
    deal: &Deal,
    found: &mut Found,
    memory: &mut Memory,
    control: &Control,
) -> Option<BestLine> {
    let (game, reduced) = (Game::new(deal), Game::reduced(deal));
    // One narrow beam is quick enough to ignore the limits, so even a cancelled search has a line.
    let first = Beam::new(&reduced, true, portfolio::FIRST_WIDTH, 0).run(|| true);
    let objective = Objective::MostPlaced { above: first.placed };
    let end = portfolio::run(&reduced, objective, u64::MAX, memory, control);
    found.nodes += first.nodes;
    found.nodes += end.nodes;
    let (line, proved) = (end.line.unwrap_or(first.line), end.stop.is_none());
    let most = if proved { postprocess::placed(&reduced, &line) } else { game.deck() };
    let line = plain_line(&reduced, &game, line);
    let (moves, placed) = (postprocess::moves(&game, &line), postprocess::placed(&game, &line));
    verify::best_line(deal, &moves, placed, most);
    if placed == game.deck() {
        assert!(found.stop.is_some(), "internal error: {deal} was proved lost, and then won");
        (found.win, found.stop) = (Some(moves), None);
        return None;
    }
    if proved {
        found.stop = None;
    }
    Some(BestLine { moves, placed, proved })
}

/// `line`, a line of `reduced`, as a line of `plain` with no step to spare.
fn plain_line(reduced: &Game, plain: &Game, line: Vec<Step>) -> Vec<Step> {
    let line = postprocess::eliminate_steps(reduced, line);
    if !reduced.is_reduced {
        return line;
    }
    postprocess::eliminate_steps(plain, postprocess::lift(reduced, plain, &line))
}
