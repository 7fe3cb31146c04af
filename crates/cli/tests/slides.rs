//! `tilegap tiles solve --metric mtm`

mod common;

use common::{shared_data, tilegap};

const SOLVE: &str = "tiles solve --goal first --metric mtm --json --memory 32M";

/// Each line of `text` has a number, a length and a board.
fn assert_lengths(text: &str) {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let lengths: Vec<u64> =
        lines.map(|line| line.split_whitespace().nth(1).unwrap().parse().unwrap()).collect();
    let run = tilegap(&format!("{SOLVE} --skip-columns 2"), text).exits(0);
    assert_eq!(run.each("length"), lengths);
    assert_eq!(run.each("status"), vec!["optimal"; lengths.len()]);
}

#[test]
fn the_length_of_korfs_first_board_equals_another_solvers() {
    assert_lengths("1 33 14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3");
}

#[test]
#[ignore = "needs ../shared"]
fn shared_lengths_of_korfs_boards_equal_another_solvers() {
    assert_lengths(&shared_data("tiles/korf100_mtm.txt"));
}

#[test]
fn a_large_board_near_its_goal_is_proved() {
    let board = "1 2 3 4 9/5 6 7 8 14/10 11 12 13 19/0 15 16 17 18/20 21 22 23 24";
    let run = tilegap(&format!("{SOLVE} --all -b '{board}'"), "").exits(0);
    assert_eq!(run.each("length"), [3]);
    assert_eq!(run.each("solutions"), [serde_json::json!(["rrrruuullll"])]);
}
