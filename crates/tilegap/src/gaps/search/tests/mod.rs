//! Every search against the naive one, for every rule set.

mod guards;
mod naive;
mod pruning;
mod signature;

use std::time::Duration;

use tilegap_search::{Control, Stop};

use super::beam::Beam;
use super::dfs::{Dfs, Memory, Objective};
use super::game::Game;
use super::postprocess;
use crate::Status;
use crate::gaps::{Deal, Dealer, Options, Rules, Solver};
use crate::random::Random;

/// The rules, ranks and numbers of deals that the naive search gets through quickly.
const SAMPLES: [(Rules, usize, u64); 14] = [
    (Rules::Gap, 2, 100),
    (Rules::Gap, 3, 1000),
    (Rules::Gap, 5, 1000),
    (Rules::Gap, 7, 60),
    (Rules::Gap, 8, 10),
    (Rules::Basic, 2, 300),
    (Rules::Basic, 3, 2000),
    (Rules::Basic, 4, 1000),
    (Rules::Basic, 5, 500),
    (Rules::Basic, 7, 30),
    (Rules::OneDeal, 2, 300),
    (Rules::OneDeal, 3, 1000),
    (Rules::OneDeal, 4, 150),
    (Rules::OneDeal, 5, 10),
];

/// Checks verdict, shortest win and best line, and returns whether the deal is won.
fn agrees_with_naive_search(deal: &Deal, solver: &mut Solver) -> bool {
    let (truth, control) = (naive::search(deal), Control::new().with_threads(1));
    let options = Options { optimal: true, best: true, time_limit: None };
    let answer = solver.solve(deal, &options, &control);
    assert_eq!(answer.length(), truth.fewest, "{deal}");
    assert_eq!(solver.decide(deal, None, &control), Ok(truth.fewest.is_some()), "{deal}");
    if let Some(moves) = &answer.moves {
        assert_eq!(answer.status, Status::Optimal, "{deal}");
        assert!(naive::is_won(&naive::replay(deal, moves)), "{deal}");
    } else {
        let best = answer.best.expect("it was asked for");
        assert_eq!(answer.status, Status::Unsolvable, "{deal}");
        assert_eq!((best.placed, best.proved), (truth.most_placed, true), "{deal}");
        assert_eq!(naive::placed(&naive::replay(deal, &best.moves)), best.placed, "{deal}");
    }
    truth.fewest.is_some()
}

/// `deal` after up to `moves` random moves.
fn played(mut deal: Deal, moves: usize, random: &mut Random) -> Deal {
    for _ in 0..moves {
        let legal = naive::moves(&deal);
        if !legal.is_empty() {
            deal.shift(legal[random.below(legal.len())]);
        }
    }
    deal
}

fn compare_samples(times: u64) {
    let mut solver = Solver::new();
    for (rules, ranks, count) in SAMPLES {
        let dealer = Dealer::new(rules, ranks, 5).unwrap();
        let deals = (0..count * times).map(|number| dealer.deal(number));
        let won = deals.filter(|deal| agrees_with_naive_search(deal, &mut solver)).count();
        assert!(
            won > 0 && (count < 100 || ranks < 4 || (won as u64) < count * times),
            "{dealer}: {won} won"
        );
    }
}

#[test]
fn fresh_deals_agree_with_naive_search() {
    compare_samples(1);
}

#[test]
#[ignore = "takes minutes"]
fn many_fresh_deals_agree_with_naive_search() {
    compare_samples(50);
    let (dealer, mut solver) = (Dealer::new(Rules::Gap, 7, 6).unwrap(), Solver::new());
    (0..100_000).for_each(|number| _ = agrees_with_naive_search(&dealer.deal(number), &mut solver));
}

#[test]
fn games_under_way_agree_with_naive_search() {
    let mut solver = Solver::new();
    let samples = [
        (Rules::Basic, 6, 8, 300),
        (Rules::OneDeal, 5, 25, 100),
        (Rules::OneDeal, 7, 90, 60),
        (Rules::Gap, 13, 25, 50),
    ];
    for (rules, ranks, moves, count) in samples {
        let dealer = Dealer::new(rules, ranks, 7).unwrap();
        for number in 0..count {
            let deal = played(dealer.deal(number), moves, &mut Random::new(8, number));
            agrees_with_naive_search(&deal, &mut solver);
        }
    }
}

#[test]
fn the_deal_that_a_lossy_hash_gets_wrong_takes_35_moves() {
    let deal =
        "42 41 17 32 36 25 46/45 22 43 37 16 23 31/26 21 44 35 13 24 33/34 14 11 15 12 27 47";
    let answer = Solver::new().solve(&deal.parse().unwrap(), &Options::default(), &Control::new());
    assert_eq!((answer.status, answer.length()), (Status::Optimal, Some(35)));
}

#[test]
fn full_deck_wins_replay_and_have_no_move_to_spare() {
    let (mut solver, control) = (Solver::new(), Control::new().with_threads(2));
    for rules in Rules::all() {
        let dealer = Dealer::new(rules, 13, 9).unwrap();
        for number in 0..4 {
            let deal = dealer.winnable(number, &mut solver, &control).unwrap();
            let moves = solver.solve(&deal, &Options::default(), &control).moves.unwrap();
            assert!(naive::is_won(&naive::replay(&deal, &moves)), "{deal}");
            for spare in 0..moves.len() {
                let rest = [&moves[..spare], &moves[spare + 1..]].concat();
                let check = crate::gaps::check(&deal, &deal.write_moves(&rest)).unwrap();
                assert!(!check.end.is_won(), "{deal} can spare move {spare}");
            }
        }
    }
}

/// The win that depth-first search finds with no beam to help it.
fn dfs_alone(game: &Game) -> Option<Vec<super::Step>> {
    let mut memory = Memory::default();
    let mut dfs = Dfs::new(game, game.start, Objective::AnyWin, &mut memory);
    assert_eq!(dfs.advance(u64::MAX, &Control::new()), Ok(true));
    dfs.best
}

#[test]
fn symmetry_reduction_keeps_every_verdict_beyond_the_reach_of_naive_search() {
    let (dealer, mut lost) = (Dealer::new(Rules::OneDeal, 6, 10).unwrap(), 0);
    for deal in (0..600).map(|number| dealer.deal(number)) {
        let (plain, reduced) = (Game::new(&deal), Game::reduced(&deal));
        let win = dfs_alone(&reduced);
        assert_eq!(win.is_some(), dfs_alone(&plain).is_some(), "{deal}");
        let Some(win) = win else {
            lost += 1;
            continue;
        };
        let moves = postprocess::moves(&plain, &postprocess::lift(&reduced, &plain, &win));
        assert!(naive::is_won(&naive::replay(&deal, &moves)), "{deal}");
    }
    assert!(lost > 30, "{lost}");
}

#[test]
fn a_narrow_beam_wins_many_full_deals() {
    let dealer = Dealer::new(Rules::OneDeal, 13, 11).unwrap();
    let wins = (0..40).map(|number| Game::reduced(&dealer.deal(number))).filter(|game| {
        let result = Beam::new(game, false, 256, 0).run(|| true);
        assert!(postprocess::placed(game, &result.line) == result.placed);
        result.placed == game.deck()
    });
    assert!(wins.count() >= 12);
}

#[test]
fn a_limit_leaves_a_hard_deal_unknown() {
    let deal = Dealer::new(Rules::OneDeal, 13, 2).unwrap().deal(31);
    let no_time = Control::new().with_time_limit(Duration::ZERO);
    let no_memory = Control::new().with_memory(1 << 20);
    for (control, stop) in [(no_time, Stop::Time), (no_memory, Stop::Memory)] {
        for threads in [1, 3] {
            let options = Options { best: true, ..Options::default() };
            let answer =
                Solver::new().solve(&deal, &options, &control.clone().with_threads(threads));
            assert_eq!((answer.status, answer.stop), (Status::Unknown, Some(stop)));
            let best = answer.best.unwrap();
            assert_eq!(naive::placed(&naive::replay(&deal, &best.moves)), best.placed);
            assert!(!best.proved && best.placed > 10, "{best:?}");
        }
    }
}
