//! From the line of steps that a search found to the moves that a player is shown: shortening it,
//! and undoing symmetry reduction.

use tilegap_search::{Control, Puzzle, bfs};

use super::dfs::{Dfs, Memory, Objective};
use super::game::Game;
use super::layout::{FILL_STEPS, ROW_STEPS, card};
use super::position::Position;
use super::step::Step;
use crate::bits::ones;
use crate::gaps::Move;

/// The steps by which the ending that [`shorten_endings`] searches grows.
const STRIDE: usize = 8;
/// The nodes that each ending gets.
const ENDING_NODES: u64 = 8000;
/// After this many endings have needed more nodes, no longer one is tried.
const MOST_UNFINISHED: usize = 5;

/// The cards that `line` places.
pub(super) fn placed(game: &Game, line: &[Step]) -> u32 {
    game.placed(&end_of(game, line))
}

fn end_of(game: &Game, line: &[Step]) -> Position {
    let mut position = game.start;
    line.iter().for_each(|&step| game.play(&mut position, step));
    position
}

/// Action elimination (Nakhost and Müller, ICAPS 2010): leaves out each step in turn, with the
/// later ones that this makes illegal, and keeps the rest if it places as many cards. Repeats until
/// no step can go.
pub(super) fn eliminate_steps(game: &Game, mut line: Vec<Step>) -> Vec<Step> {
    let wanted = placed(game, &line);
    let mut rest = Vec::with_capacity(line.len());
    loop {
        let (length, mut position, mut next) = (line.len(), game.start, 0);
        while next < line.len() {
            let mut end = position;
            rest.clear();
            for &step in &line[next + 1..] {
                if game.steps(&end) & step.bit() != 0 {
                    game.play(&mut end, step);
                    rest.push(step);
                }
            }
            if game.placed(&end) >= wanted {
                line.truncate(next);
                line.extend(&rest);
            } else {
                game.play(&mut position, line[next]);
                next += 1;
            }
        }
        if line.len() == length {
            return line;
        }
    }
}

/// Replaces ever longer endings of `line`, a win, with the shortest that a brief depth-first search
/// finds.
pub(super) fn shorten_endings(
    game: &Game,
    mut line: Vec<Step>,
    memory: &mut Memory,
    control: &Control,
) -> Vec<Step> {
    line = eliminate_steps(game, line);
    let mut unfinished = 0;
    for kept in (0..line.len().saturating_sub(STRIDE)).rev().step_by(STRIDE) {
        let objective = Objective::Shortest { least: 0, below: (line.len() - kept) as u32 };
        let mut dfs = Dfs::new(game, end_of(game, &line[..kept]), objective, memory);
        let end = dfs.advance(ENDING_NODES, control);
        if let Some(ending) = dfs.best {
            line.splice(kept.., ending);
        }
        unfinished += usize::from(end != Ok(true));
        if unfinished == MOST_UNFINISHED {
            break;
        }
    }
    line
}

/// Lifts `line` from the `reduced` game to the `plain` one, by adding the fewest moves of twos that
/// make it legal.
pub(super) fn lift(reduced: &Game, plain: &Game, line: &[Step]) -> Vec<Step> {
    let mut position = reduced.start;
    let mut moves = Vec::new();
    for &step in line {
        if step.number() < FILL_STEPS {
            moves.push((Step::new(reduced.card(step)), reduced.ends(&position, step).1));
        }
        reduced.play(&mut position, step);
    }
    let lifting = Lifting { game: plain, moves, placed: reduced.placed(&position) };
    // No limit applies: this takes a few thousand positions, and a line that was found is worth
    // finishing.
    let found = bfs::search(&lifting, &(plain.start, 0), &Control::new());
    found.moves().expect("internal error: a reduced line stands for no real one").to_vec()
}

/// A game in which the twos move freely, and the other cards make given moves in order.
struct Lifting<'a> {
    game: &'a Game,
    /// Each step, and the cell that it fills.
    moves: Vec<(Step, usize)>,
    placed: u32,
}

impl Puzzle for Lifting<'_> {
    /// A position, and the number of given moves made.
    type State = (Position, usize);
    type Move = Step;

    fn moves(&self, &(position, done): &Self::State, mut visit: impl FnMut(Step, Self::State)) {
        for step in ones(self.game.steps(&position)).map(Step::new) {
            let mut next = position;
            self.game.play(&mut next, step);
            if step.bit() & ROW_STEPS != 0 {
                visit(step, (next, done));
            } else if self.moves.get(done) == Some(&(step, self.game.ends(&position, step).1)) {
                visit(step, (next, done + 1));
            }
        }
    }

    fn is_goal(&self, (position, _): &Self::State) -> bool {
        self.game.placed(position) >= self.placed
    }
}

/// `line`, a line of the plain `game`, as moves on its deal.
pub(super) fn moves(game: &Game, line: &[Step]) -> Vec<Move> {
    let skipped = usize::from(!game.has_ace_column);
    let place = |cell: usize| ((cell / 16) as u8, (cell % 16 - skipped) as u8);
    let mut position = game.start;
    let moves = line.iter().map(|&step| {
        let (from, to) = game.ends(&position, step);
        game.play(&mut position, step);
        Move { card: card(game.card(step)), from: place(from), to: place(to) }
    });
    moves.collect()
}
