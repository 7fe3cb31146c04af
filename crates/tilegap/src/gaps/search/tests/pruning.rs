//! Each pruning rule against the naive search, on late full-deck positions.

use tilegap_search::Control;

use super::naive::{self, Truth};
use crate::gaps::search::dfs::{Dfs, Memory, Objective};
use crate::gaps::search::game::Game;
use crate::gaps::search::postprocess;
use crate::gaps::search::pruning::{Pruning, Rule};
use crate::gaps::{Card, Deal, Move, Rules, Spelling};
use crate::random::Random;

const RULES: [Rule; 9] = [
    Rule::SleepSets,
    Rule::PersistentStep,
    Rule::SleeperBan,
    Rule::StuckCard,
    Rule::SuitClash,
    Rule::PlacedBound,
    Rule::LowerBound,
    Rule::Transpositions,
    Rule::Dominance,
];

/// A won game with some moves taken back, and then half the time two cards swapped, which often
/// loses it.
fn late_position(rules: Rules, random: &mut Random) -> Deal {
    let mut suits = [0, 1, 2, 3];
    if rules.has_ace_column() || rules.takes_any_two() {
        random.shuffle(&mut suits);
    }
    let mut cells: Vec<_> =
        suits.iter().flat_map(|&suit| (2..=14).map(move |rank| Card::new(suit, rank))).collect();
    let lay = |cells: &[_]| Deal::lay(rules, cells, suits, Spelling::Named);
    let place = |cell| ((cell / 13) as u8, (cell % 13) as u8 + u8::from(rules.has_ace_column()));
    let mut moves = 4 + random.below(20);
    while moves > 0 {
        // Low cards are drawn often, since only they bring the starts of the rows into play.
        let columns = [3, 13, 13][random.below(3)];
        let (to, from) = (13 * random.below(4) + random.below(columns), random.below(52));
        let (Some(card), None) = (cells[to], cells[from]) else { continue };
        cells.swap(from, to);
        if lay(&cells).play(Move { card, from: place(from), to: place(to) }) {
            moves -= 1;
        } else {
            cells.swap(from, to);
        }
    }
    if random.below(2) == 0 {
        cells.swap(random.below(52), random.below(52));
    }
    lay(&cells)
}

/// Checks the depth-first search alone on each objective, and returns the nodes generated.
fn check(deal: &Deal, truth: &Truth, pruning: Pruning, memory: &mut Memory) -> u64 {
    let mut generated = 0;
    let mut search = |mut game: Game, objective| {
        game.pruning = pruning;
        let mut dfs = Dfs::new(&game, game.start, objective, memory);
        assert_eq!(dfs.advance(u64::MAX, &Control::new()), Ok(true));
        generated += dfs.nodes().generated;
        let line = dfs.best.take();
        (postprocess::placed(&game, line.as_deref().unwrap_or_default()), line)
    };
    let case = format!("{deal} under {:?}, without rules {:#b}", deal.rules(), pruning.off);
    let games = [Game::new, Game::reduced];
    for game in &games[..1 + usize::from(deal.rules().has_cycles())] {
        let (_, win) = search(game(deal), Objective::AnyWin);
        assert_eq!(win.is_some(), truth.fewest.is_some(), "{case}");
        let (placed, _) = search(game(deal), Objective::MostPlaced { above: 0 });
        assert_eq!(placed, truth.most_placed, "{case}");
    }
    if let Some(fewest) = truth.fewest {
        let below = if deal.rules().has_cycles() { fewest + 3 } else { u32::MAX };
        let (_, win) = search(Game::new(deal), Objective::Shortest { least: 0, below });
        assert_eq!(win.map(|line| line.len() as u32), Some(fewest), "{case}");
    }
    generated
}

/// Checks `count` positions of each rule set, of those that the naive search decides within `limit`.
fn compare(count: usize, limit: usize) {
    let (mut memory, mut with_all, mut without) = (Memory::default(), 0, [0; RULES.len()]);
    for rules in Rules::all() {
        let positions = (0..).map(|number| late_position(rules, &mut Random::new(12, number)));
        let decided =
            positions.filter_map(|deal| Some((naive::search_within(&deal, limit)?, deal)));
        let mut won = 0;
        for (truth, deal) in decided.take(count) {
            won += usize::from(truth.fewest.is_some());
            let mut check = |off| check(&deal, &truth, Pruning { off }, &mut memory);
            with_all += check(0);
            for (rule, nodes) in RULES.into_iter().zip(&mut without) {
                *nodes += check(1 << rule as u16);
                // One rule can hide another's fault. Without transpositions, this would never end.
                check(!(1 << rule as u16 | 1 << Rule::Transpositions as u16));
            }
        }
        assert!(won > count / 10 && won < count - count / 10, "{rules:?}: {won} won");
    }
    for (rule, nodes) in RULES.into_iter().zip(without) {
        assert!(nodes > with_all, "{rule:?} prunes nothing here: {nodes} against {with_all}");
    }
}

#[test]
fn each_rule_off_and_each_rule_alone_agrees_with_naive_search() {
    compare(150, 2000);
}

#[test]
#[ignore = "takes minutes"]
fn each_rule_agrees_with_naive_search_on_many_positions() {
    compare(3000, 5000);
}

/// This matters in so few deals that random samples miss it.
#[test]
fn a_four_wakes_the_three_that_sleeps_behind_an_unordered_two() {
    for deal in [
        "2S 4H 3H --/2C -- -- 4C/2H 4S 3S 3D/2D 3C 4D --",
        "2C -- 2S 3H/4S -- 3C 3S/2D 3D 4C 4D/2H -- -- 4H",
    ] {
        let deal = Deal::parse(deal, Some(Rules::OneDeal)).unwrap();
        check(&deal, &naive::search(&deal), Pruning::default(), &mut Memory::default());
    }
}
