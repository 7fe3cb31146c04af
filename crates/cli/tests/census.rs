//! `tilegap tiles census`

mod common;

use common::{shared_data, tilegap};
use serde_json::{Value, json};

fn counts(arguments: &str) -> Value {
    tilegap(&format!("tiles census --json {arguments}"), "").exits(0).each("counts").remove(0)
}

/// The words of each line of a data set.
fn rows(name: &str) -> Vec<Vec<String>> {
    let text = shared_data(name);
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let rows =
        Vec::from_iter(lines.map(|line| line.split_whitespace().map(str::to_owned).collect()));
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

fn numbers(words: &[String]) -> Value {
    words.iter().map(|word| word.parse::<u64>().unwrap()).collect()
}

#[test]
fn half_of_all_arrangements_are_counted_up_to_the_known_greatest_distance() {
    assert_eq!(counts("--size 2x2"), json!([1, 2, 2, 2, 2, 2, 1]));
    for (size, cells, greatest, hardest) in
        [("2x3", 6, 21, 1), ("4x2", 8, 36, 1), ("3x3", 9, 31, 2)]
    {
        let counts: Vec<u64> = serde_json::from_value(counts(&format!("--size {size}"))).unwrap();
        assert_eq!(2 * counts.iter().sum::<u64>(), (1..=cells).product::<u64>(), "{size}");
        assert_eq!(counts[greatest..], [hardest], "{size}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_counts_equal_the_published_ones() {
    for row in rows("tiles/census_stm.txt") {
        if row[0].parse::<tilegap::tiles::Size>().unwrap().cells() <= 12 {
            assert_eq!(counts(&format!("--size {}", row[0])), numbers(&row[1..]), "{}", row[0]);
        }
    }
    for row in rows("tiles/census_stm_3x3_other_goals.txt") {
        let mut goal = vec!["1", "2", "3", "4", "5", "6", "7", "8"];
        goal.insert(row[1].parse().unwrap(), "0");
        assert_eq!(counts(&format!("--goal '{}'", goal.join(" "))), numbers(&row[2..]));
    }
}

/// The census and the solver share no bound, so each checks the other.
#[test]
fn the_hardest_boards_take_the_greatest_distance() {
    for rules in ["--size 5x2 --goal snail", "--size 4x3 --metric mtm"] {
        let census = tilegap(&format!("tiles census --json {rules}"), "").exits(0).json().remove(0);
        let hardest = census["hardest"].as_array().unwrap();
        let boards: Vec<_> = hardest.iter().take(5).map(|board| board.as_str().unwrap()).collect();
        let answers = tilegap(&format!("tiles solve --json {rules}"), boards.join("\n")).exits(0);
        let greatest = json!(census["counts"].as_array().unwrap().len() - 1);
        assert_eq!(answers.each("length"), vec![greatest; boards.len()]);
    }
}

#[test]
fn limits_refuse_or_stop_a_census() {
    let refusal = tilegap("tiles census --size 2x7 --memory 1G", "").exits(2);
    assert!(refusal.stderr.contains("needs 5.5 GB"), "{}", refusal.stderr);
    let stopped = tilegap("tiles census --size 3x4 --time-limit 0 --json", "").exits(3);
    assert_eq!(stopped.each("reason"), ["time limit"]);
}
