//! The searches.
//!
//! [`game`] has the rules. [`walk`] is the complete search, which [`reach`] prunes; [`hunt`] is the
//! fast one, which [`score`] steers; [`race`] runs the two side by side; and [`mod@line`] tidies what
//! they find.

mod game;
mod hunt;
mod key;
mod layout;
mod line;
#[cfg(test)]
mod naive;
mod order;
mod pool;
mod position;
mod race;
mod reach;
mod score;
mod step;
#[cfg(test)]
mod tests;
mod walk;

use tilegap_search::{Control, Outcome, Search, Stop};

use super::solver::SMALL;
use super::{BestLine, Deal, Move};
use game::Game;
use hunt::Hunt;
use step::Step;
pub(super) use walk::Memory;
use walk::{Aim, Walk};

/// The rounds that [`wins_soon`] gives a deal.
const SOON: u64 = 8;

/// Whether `deal` can be won.
pub(super) fn decide(deal: &Deal, memory: &mut Memory, control: &Control) -> Result<bool, Stop> {
    let finish = race::run(&Game::pooled(deal), Aim::AnyWin, u64::MAX, memory, control);
    finish.stop.map_or(Ok(finish.line.is_some()), Err)
}

/// Whether a fixed amount of search, the same on every machine, wins `deal`.
pub(super) fn wins_soon(deal: &Deal, memory: &mut Memory, control: &Control) -> Result<bool, Stop> {
    let alone = control.clone().with_threads(1);
    let finish = race::run(&Game::pooled(deal), Aim::AnyWin, SOON, memory, &alone);
    control.check()?;
    if finish.stop == Some(Stop::Memory) { Err(Stop::Memory) } else { Ok(finish.line.is_some()) }
}

/// A win with no move to spare.
pub(super) fn win(deal: &Deal, memory: &mut Memory, control: &Control) -> Search<Move> {
    let game = Game::new(deal);
    finish(&game, first_win(deal, &game, memory, control))
}

/// A win in the fewest moves.
pub(super) fn shortest(deal: &Deal, memory: &mut Memory, control: &Control) -> Search<Move> {
    let game = Game::new(deal);
    let mut found = if deal.rules().has_cycles() || deal.ranks() > SMALL {
        let found = first_win(deal, &game, memory, control);
        if found.line.is_none() {
            return finish(&game, found);
        }
        found
    } else {
        Found { line: None, stop: None, lower_bound: game.lower_bound(&game.start), nodes: 0 }
    };
    let (mut rise, mut last_nodes) = (1, 0);
    loop {
        let (least, length) = (found.lower_bound, found.length().unwrap_or(u32::MAX));
        // Where play can go in circles, a walk with room to spare loses itself in them.
        let below = if deal.rules().has_cycles() { length.min(least + rise) } else { length };
        if least >= length {
            return finish(&game, found);
        }
        let mut walk = Walk::new(&game, game.start, Aim::Shortest { least, below }, memory);
        let end = race::walk_while(&mut walk, control, |_| true);
        (found.line, found.stop) = (walk.best.or(found.line), end.err());
        found.nodes += walk.nodes;
        // Each walk repeats the last one's work, so it should be several times as long.
        rise += u32::from(walk.nodes < 4 * last_nodes);
        last_nodes = walk.nodes;
        match found.length() {
            Some(length) if end.is_ok() => found.lower_bound = length.min(below),
            _ => return finish(&game, found),
        }
    }
}

/// The line that places the most cards.
pub(super) fn best_line(deal: &Deal, memory: &mut Memory, control: &Control) -> (BestLine, u64) {
    let (game, pooled) = (Game::new(deal), Game::pooled(deal));
    // One narrow hunt is quick enough to ignore the limits, so even Ctrl-C leaves a fair line.
    let first = Hunt::new(&pooled, true, race::FIRST_WIDTH, 0).run(|| true);
    let aim = Aim::MostPlaced { above: first.placed };
    let finish = race::run(&pooled, aim, u64::MAX, memory, control);
    let line = polish(&pooled, &game, finish.line.unwrap_or(first.line));
    let (moves, placed) = (line::moves(&game, &line), line::placed(&game, &line));
    (BestLine { moves, placed, proved: finish.stop.is_none() }, first.nodes + finish.nodes)
}

/// What is known so far about the wins of an unpooled game.
struct Found {
    line: Option<Vec<Step>>,
    stop: Option<Stop>,
    lower_bound: u32,
    nodes: u64,
}

impl Found {
    fn length(&self) -> Option<u32> {
        self.line.as_ref().map(|line| line.len() as u32)
    }
}

fn first_win(deal: &Deal, game: &Game, memory: &mut Memory, control: &Control) -> Found {
    let pooled = Game::pooled(deal);
    let race::Finish { line, stop, nodes } =
        race::run(&pooled, Aim::AnyWin, u64::MAX, memory, control);
    let line =
        line.map(|line| polish(&pooled, game, line::shorten(&pooled, line, memory, control)));
    Found { line, stop, lower_bound: game.lower_bound(&game.start), nodes }
}

fn polish(pooled: &Game, plain: &Game, line: Vec<Step>) -> Vec<Step> {
    let line = line::trim(pooled, line);
    if pooled.is_pooled { line::trim(plain, line::seat_twos(pooled, plain, &line)) } else { line }
}

fn finish(game: &Game, Found { line, stop, lower_bound, nodes }: Found) -> Search<Move> {
    let best = line.map(|line| line::moves(game, &line));
    let outcome = match stop {
        None => best.map_or(Outcome::Unsolvable, Outcome::Solved),
        Some(reason) => Outcome::Stopped { reason, best },
    };
    Search { outcome, lower_bound, nodes }
}
