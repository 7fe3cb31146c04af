//! Finds the move that lost a game.

use std::time::Duration;

use serde::ser::{Serialize, Serializer};
use tilegap_search::{Control, Stop};
use web_time::Instant;

use super::{Check, Deal, Move, Solver};
use crate::status::counted_moves;
use crate::{Status, Verdict};

/// How long a game could still be won.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The game as it was played.
    pub check: Check,
    /// A win from the last position that is known to have one, and the number of the game's moves
    /// that lead to that position.
    pub ending: Option<(usize, Vec<Move>)>,
    /// The fewest of the game's moves after which it is proved lost.
    pub lost_after: Option<usize>,
    /// The limit that left the positions between those two undecided.
    pub stop: Option<Stop>,
    /// The positions generated.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

impl Solver {
    /// Finds which of the legal moves of `check` lost the game, within `time_limit` or a minute.
    ///
    /// A position that leads to a winnable one is winnable too. So a game is winnable up to some
    /// move and lost from then on, and binary search finds that move.
    ///
    /// ```
    /// use tilegap::Control;
    /// use tilegap::gaps::{self, Solver};
    ///
    /// let check = gaps::check(&"11 -- 34 44 14/21 -- 32 22 12/31 43 33 23 --/41 -- 24 13 42".parse()?, "12 23 42")?;
    /// let review = Solver::new().review(check, None, &Control::new());
    /// assert_eq!(review.losing_move(), Some(2));
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn review(
        &mut self,
        check: Check,
        time_limit: Option<Duration>,
        control: &Control,
    ) -> Review {
        let started = Instant::now();
        let control = control.clone().with_time_limit(time_limit.unwrap_or(Self::TIME_LIMIT));
        // The end comes first: it is the quickest to decide, and if it is winnable, all are.
        let (mut undecided, mut after) = (0..check.moves.len() + 1, check.moves.len());
        let mut review =
            Review { check, ending: None, lost_after: None, stop: None, nodes: 0, seconds: 0.0 };
        while !undecided.is_empty() && review.stop.is_none() {
            let answer = self.any_win(&review.position(after), &control);
            review.nodes += answer.nodes;
            match (answer.moves, answer.status) {
                (Some(win), _) => {
                    (review.ending, undecided.start) = (Some((after, win)), after + 1)
                }
                (None, Status::Unsolvable) => {
                    (review.lost_after, undecided.end) = (Some(after), after)
                }
                (None, _) => review.stop = answer.stop,
            }
            after = undecided.start.midpoint(undecided.end);
        }
        Review { seconds: started.elapsed().as_secs_f64(), ..review }
    }
}

impl Review {
    /// The table after so many of the game's `moves`.
    pub fn position(&self, moves: usize) -> Deal {
        let mut deal = self.check.deal.clone();
        self.check.moves.iter().take(moves).for_each(|&step| _ = deal.play(step));
        deal
    }

    /// The number, from 1, of the move that is proved to have turned a winnable game into a lost one.
    pub fn losing_move(&self) -> Option<usize> {
        self.lost_after.filter(|&lost| lost > 0 && self.stop.is_none())
    }

    /// `Unknown` if a limit left the review open, and else whether the deal could be won.
    pub fn status(&self) -> Status {
        match (self.stop, &self.ending) {
            (Some(_), _) => Status::Unknown,
            (None, Some(_)) => Status::Solved,
            (None, None) => Status::Unsolvable,
        }
    }

    fn losing_card(&self) -> Option<String> {
        self.losing_move()
            .map(|lost| self.check.deal.write_moves(&self.check.moves[lost - 1..lost]))
    }

    /// The finding as a sentence.
    pub fn summary(&self) -> String {
        if let Some(stop) = self.stop {
            let known = |state, after: Option<usize>| match after {
                Some(after) => format!("; it is {state} after {}", counted_moves(after as u32)),
                None => String::new(),
            };
            let winnable = known("winnable", self.ending.as_ref().map(|ending| ending.0));
            let lost = known("lost", self.lost_after);
            return format!("unknown whether a move lost the game ({stop}){winnable}{lost}");
        }
        match (self.lost_after, self.losing_card()) {
            (Some(number), Some(card)) => format!("move {number} ({card}) lost a winnable game"),
            (Some(_), None) => "no move is to blame: the deal could never be won".to_owned(),
            (None, _) if self.check.verdict == Verdict::Valid => "no move lost the game".to_owned(),
            (None, _) => "no move lost the game: it can still be won".to_owned(),
        }
    }
}

/// The fields of a [`Check`], and then the review's.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            check: &'a Check,
            status: Status,
            losing_move: Option<usize>,
            losing_card: Option<String>,
            lost_after: Option<usize>,
            ending_after: Option<usize>,
            ending: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
            nodes: u64,
            seconds: f64,
        }
        let Self { ref check, ref ending, lost_after, stop, nodes, seconds } = *self;
        let fields = Fields {
            check,
            status: self.status(),
            losing_move: self.losing_move(),
            losing_card: self.losing_card(),
            lost_after,
            ending_after: ending.as_ref().map(|ending| ending.0),
            ending: ending.as_ref().map(|(_, win)| check.deal.write_moves(win)),
            reason: stop.map(|stop| stop.to_string()),
            nodes,
            seconds,
        };
        fields.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::gaps::{Dealer, Rules, check};
    use crate::random::Random;

    fn is_winnable(deal: &Deal, seen: &mut HashSet<String>) -> bool {
        let wins = |step, seen: &mut _| {
            let mut next = deal.clone();
            next.play(step) && is_winnable(&next, seen)
        };
        deal.is_won()
            || seen.insert(deal.to_string())
                && deal.legal_moves().into_iter().any(|m| wins(m, seen))
    }

    #[test]
    fn random_games_are_lost_where_plain_search_says() {
        let (mut solver, mut kinds) = (Solver::new(), HashSet::new());
        for (rules, number) in Rules::all().flat_map(|rules| (0..60).map(move |n| (rules, n))) {
            let start = Dealer::new(rules, 4, 1).unwrap().deal(number);
            let (mut random, mut deal, mut moves) = (Random::new(2, number), start.clone(), vec![]);
            let mut winnable = vec![is_winnable(&deal, &mut HashSet::new())];
            while let legal @ [_, ..] = &deal.legal_moves()[..]
                && moves.len() < number as usize
            {
                deal.play(*moves.push_mut(legal[random.below(legal.len())]));
                winnable.push(is_winnable(&deal, &mut HashSet::new()));
            }
            let game = check(&start, &start.write_moves(&moves)).unwrap();
            let review = solver.review(game, None, &Control::new());
            let lost = winnable.iter().position(|&is_winnable| !is_winnable);
            assert_eq!((review.lost_after, review.losing_move()), (lost, lost.filter(|&n| n > 0)));
            let ending = review.ending.as_ref().map(|(after, win)| {
                let line = start.write_moves(&[&moves[..*after], win].concat());
                (*after, check(&start, &line).unwrap().verdict)
            });
            let last = winnable.iter().rposition(|&is_winnable| is_winnable);
            assert_eq!(ending, last.map(|last| (last, Verdict::Valid)));
            kinds.insert(lost.map(|lost| lost.min(1)));
        }
        assert_eq!(kinds.len(), 3, "games that were never lost, always lost, and thrown away");
    }

    #[test]
    fn a_limit_blames_no_move() {
        let deal = Dealer::new(Rules::OneDeal, 13, 1).unwrap().deal(0);
        let game = check(&deal, &deal.write_moves(&deal.legal_moves()[..1])).unwrap();
        let review = Solver::new().review(game, Some(Duration::ZERO), &Control::new());
        assert_eq!((review.status(), review.losing_move()), (Status::Unknown, None));
    }
}
