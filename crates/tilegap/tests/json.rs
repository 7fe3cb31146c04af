//! Results come back from their JSON.

use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_value, json};
use tilegap::cache::Cache;
use tilegap::gaps::{Dealer, Rules};
use tilegap::tiles::{Metric, Notation};
use tilegap::{Control, Status, Stop, gaps, tiles};

fn round_trip<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_value(json!(value)).unwrap()
}

fn stopped() -> Control {
    Control::new().with_time_limit(Duration::ZERO)
}

fn solve(board: &str, options: &tiles::Options, control: &Control) -> tiles::Answer {
    let solver = tiles::Solver::with_cache(Cache::none());
    solver.solve(&board.parse().unwrap(), options, control).unwrap()
}

#[test]
fn a_boards_answer_comes_back() {
    let comes_back = |mut answer: tiles::Answer| {
        answer.expanded = 0;
        assert_eq!(round_trip(&answer), answer);
        answer
    };
    let notations =
        [Notation::Blank, Notation::Tile, Notation::Words, Notation::Number, Notation::Cell];
    for board in ["0 5 4/3 2 1", "4 5 0/1 2 3", "2 1/3 0", "1 2/3 0", "0 1 2 3/", "0/1/2"] {
        for notation in notations {
            for (metric, all) in [(Metric::Stm, Some(1)), (Metric::Mtm, None)] {
                let options = tiles::Options { notation, metric, all, ..Default::default() };
                comes_back(solve(board, &options, &Control::new()));
            }
        }
    }
    let options = tiles::Options { lower_bound: Some(41), ..Default::default() };
    let answer = comes_back(solve("1 3 5 6/0 13 14 9/11 4 8 12/10 7 15 2", &options, &stopped()));
    assert_eq!((answer.stop, answer.assumed_lower_bound), (Some(Stop::Time), Some(41)));
}

#[test]
fn a_deals_answer_comes_back() {
    let options = gaps::Options { best: true, ..Default::default() };
    let mut statuses = Vec::new();
    for rules in Rules::all() {
        for (ranks, count, control) in [(4, 20, Control::new()), (13, 1, stopped())] {
            for index in 0..count {
                let deal = Dealer::new(rules, ranks, 1).unwrap().deal(index);
                let mut answer = gaps::Solver::new().solve(&deal, &options, &control);
                answer.expanded = 0;
                if answer.status == Status::Unsolvable {
                    answer.lower_bound = 0;
                }
                assert_eq!(round_trip(&answer), answer);
                statuses.push(answer.status);
            }
        }
    }
    for status in [Status::Optimal, Status::Unsolvable, Status::Unknown] {
        assert!(statuses.contains(&status), "no answer is {status:?}");
    }
}

#[test]
fn a_census_comes_back() {
    for (goal, control) in [
        ("1 2 3/4 5 0", Control::new()),
        ("1 2 3 0/", Control::new()),
        ("1 2 3/4 5 6/7 8 0", stopped()),
    ] {
        let census = tiles::census(&goal.parse().unwrap(), Metric::Mtm, &control).unwrap();
        assert_eq!(census.stop, control.check().err());
        assert_eq!(round_trip(&census), census);
    }
}

#[test]
fn an_answer_whose_moves_do_not_solve_its_puzzle_is_refused() {
    let board = json!(solve("1 2/0 3", &Default::default(), &Control::new()));
    for (field, value) in [("moves", "u"), ("moves", "l"), ("goal", "1 2 3 0")] {
        let mut answer = board.clone();
        answer[field] = json!(value);
        assert!(from_value::<tiles::Answer>(answer).is_err(), "{field}: {value}");
    }
    let deal = "- 2C/2H -/2S -/2D -".parse().unwrap();
    let mut answer = json!(gaps::Solver::new().solve(&deal, &Default::default(), &Control::new()));
    for solution in ["", "2H"] {
        answer["solution"] = json!(solution);
        assert!(from_value::<gaps::Answer>(answer.clone()).is_err(), "{solution}");
    }
}
