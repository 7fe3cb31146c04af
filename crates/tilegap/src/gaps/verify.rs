//! The last checks on a result: its moves are replayed on the plain [`Deal`], and compared with
//! what was proved. A failure is a bug in a search, so it panics, and no false proof is returned.

use super::{Deal, Move};

/// No win may be shorter than a proved lower bound.
pub(super) fn bound(lower_bound: u32, length: u32) {
    assert!(
        lower_bound <= length,
        "internal error: a win has {length} moves, but the proved lower bound is {lower_bound}"
    );
}

/// `moves` must be legal, win, and respect `lower_bound`.
pub(super) fn win(deal: &Deal, moves: &[Move], lower_bound: u32) {
    assert!(replay(deal, moves).is_won(), "internal error: the line found for {deal} does not win");
    bound(lower_bound, moves.len() as u32);
}

/// `moves` must be legal and place `placed` cards, which must not be above the proved `most`.
pub(super) fn best_line(deal: &Deal, moves: &[Move], placed: u32, most: u32) {
    let aces = 4 * usize::from(deal.rules().has_ace_column());
    let replayed = (replay(deal, moves).runs().iter().sum::<usize>() - aces) as u32;
    assert!(
        replayed == placed && placed <= most,
        "internal error: the best line of {deal} places {replayed} cards, not {placed} of at most {most}"
    );
}

fn replay(deal: &Deal, moves: &[Move]) -> Deal {
    let mut end = deal.clone();
    for &step in moves {
        assert!(end.play(step), "internal error: the line found for {deal} has an illegal move");
    }
    end
}
