//! Pins what the whole solver does on one thread, so that no change to it goes unnoticed.

use std::time::Duration;

use tilegap_search::Control;

use crate::gaps::{Dealer, Options, Rules, Solver};

fn control() -> Control {
    Control::new().with_threads(1).with_memory(1 << 30)
}

/// A change to pruning, move order, the beam or the portfolio changes these sums. Update them only
/// when that is meant.
#[test]
fn the_node_signature_is_unchanged() {
    let any = Options { time_limit: Some(Duration::MAX), ..Options::default() };
    let optimal = Options { optimal: true, ..any.clone() };
    let best = Options { best: true, ..any.clone() };
    // Rules, ranks, deals and options; then nodes generated, nodes expanded, and moves returned.
    let cases = [
        (Rules::Gap, 7, 200, &any, [101_371, 80_206, 1953]),
        (Rules::Gap, 9, 20, &optimal, [65_214, 52_335, 172]),
        (Rules::Gap, 13, 20, &best, [2_733_112, 2_233_997, 1554]),
        (Rules::Basic, 7, 200, &any, [104_123, 82_695, 1981]),
        (Rules::Basic, 9, 20, &optimal, [67_269, 54_004, 172]),
        (Rules::Basic, 13, 20, &best, [2_742_015, 2_239_278, 1555]),
        (Rules::OneDeal, 5, 20, &optimal, [42_460, 18_025, 305]),
        (Rules::OneDeal, 8, 20, &best, [1_110_343, 562_531, 838]),
        (Rules::OneDeal, 13, 4, &any, [2_844_891, 1_434_108, 304]),
    ];
    let (mut solver, control) = (Solver::new(), control());
    let signature = cases.map(|(rules, ranks, count, options, _)| {
        let dealer = Dealer::new(rules, ranks, 1).unwrap();
        (0..count).fold([0; 3], |[generated, expanded, moves], number| {
            let answer = solver.solve(&dealer.deal(number), options, &control);
            let line = answer.moves.or(answer.best.map(|best| best.moves)).unwrap_or_default();
            [generated + answer.nodes, expanded + answer.expanded, moves + line.len() as u64]
        })
    });
    assert_eq!(signature, cases.map(|case| case.4));
}

#[test]
fn a_forced_line_expands_every_node_but_its_last() {
    let deal = "11 - 12 13/21 22 23 -/31 32 33 -/41 42 43 -".parse().unwrap();
    let answer = Solver::new().solve(&deal, &Options::default(), &control());
    assert_eq!((answer.length(), answer.nodes, answer.expanded), (Some(2), 3, 2));
}

/// Users rely on these, so they must never change.
#[test]
fn seeds_keep_their_deals() {
    let (mut solver, control) = (Solver::new(), control());
    // The start of a seed's first deal, and two cells of each of its first winnable deals.
    let cases = [
        (
            Rules::Gap,
            "AC QH -- JD 9C 2D 9H QD 6H -- JS 2H KS",
            "TS 8S/9D 3D/8H 3D/JS QS/-- 9D/9D 2H",
        ),
        (
            Rules::Basic,
            "QH -- JD 9C 2D 9H QD 6H -- JS 2H KS 6S",
            "8S 8C/3D 3S/3D JC/QS 9C/9D 4D/2H 4H",
        ),
        (
            Rules::OneDeal,
            "QH -- JD 9C 2D 9H QD 6H -- JS 2H KS 6S",
            "-- JD/-- 7D/3C 9D/8H KC/9D 7C/QS JC",
        ),
    ];
    let found = cases.map(|(rules, ..)| {
        let dealer = Dealer::new(rules, 13, 1).unwrap();
        let winnable = (0..6).map(|number| {
            dealer.winnable(number, &mut solver, &control).unwrap().to_string()[3..8].to_owned()
        });
        format!("{} {}", &dealer.deal(0).to_string()[..38], winnable.collect::<Vec<_>>().join("/"))
    });
    assert_eq!(found, cases.map(|(_, first, winnable)| format!("{first} {winnable}")));
}
