//! A false proof or a bad line, planted in the solver, must end in a panic.

use tilegap_search::Control;

use crate::gaps::search::dfs::{Dfs, Memory, Objective};
use crate::gaps::search::game::Game;
use crate::gaps::search::{Found, best_line, prove_shortest};
use crate::gaps::{Deal, Move, Rules, verify};

/// A deal that its one legal move wins.
fn easy() -> Deal {
    Deal::parse("- 2C/2H -/2S -/2D -", Some(Rules::Basic)).unwrap()
}

fn claim(win: Option<Vec<Move>>, lower_bound: u32) -> Found {
    Found { win, lower_bound, ..Found::nothing(&Game::new(&easy())) }
}

#[test]
#[should_panic(expected = "internal error: a win has 1 moves, but the proved lower bound is 2")]
fn a_bound_above_a_known_win() {
    claim(Some(easy().legal_moves()), 2).into_search(&easy());
}

#[test]
#[should_panic(expected = "internal error: a win has 1 moves, but the proved lower bound is 2")]
fn a_bound_above_the_win_that_the_proof_finds() {
    prove_shortest(&Game::new(&easy()), claim(None, 2), &mut Memory::default(), &Control::new());
}

#[test]
#[should_panic(expected = "was proved lost, and then won")]
fn a_lost_deal_that_the_best_line_wins() {
    best_line(&easy(), &mut claim(None, 0), &mut Memory::default(), &Control::new());
}

#[test]
#[should_panic(expected = "internal error: a line places 4 cards, which was proved impossible")]
fn a_beam_that_beats_a_complete_search() {
    let (game, mut memory) = (Game::new(&easy()), Memory::default());
    Dfs::new(&game, game.start, Objective::AnyWin, &mut memory).offer(Vec::new(), 4, true);
}

#[test]
#[should_panic(expected = "has an illegal move")]
fn a_win_with_an_illegal_move() {
    claim(Some(easy().legal_moves().repeat(2)), 0).into_search(&easy());
}

#[test]
#[should_panic(expected = "does not win")]
fn a_win_that_stops_short() {
    claim(Some(Vec::new()), 0).into_search(&easy());
}

#[test]
#[should_panic(expected = "places 3 cards, not 4")]
fn a_best_line_that_places_fewer_than_it_says() {
    verify::best_line(&easy(), &[], 4, 4);
}

#[test]
#[should_panic(expected = "of at most 3")]
fn a_best_line_that_places_more_than_was_proved_possible() {
    verify::best_line(&easy(), &easy().legal_moves(), 4, 3);
}
