//! `tiles hint`, `review` and `compare`: their fields and exit codes.

mod common;

use common::tilegap;
use serde_json::json;

#[test]
fn a_class_is_reviewed_whatever_each_attempt_does() {
    let class = "name,board,solution
Ann,1 2 3/4 0 5,lrr
Bo,1 2 3/0 4 5,4
Cy,1 2 3/4 0 5,ldr
Di,2 1 3/4 0 5,r
";
    let run = tilegap("tiles review --json", class).exits(1);
    assert_eq!(run.each("verdict"), ["valid", "unfinished", "illegal", "unfinished"]);
    assert_eq!(run.each("status"), ["optimal", "optimal", "optimal", "unsolvable"]);
    for (field, wanted) in [
        ("distances", json!([[1, 2, 1, 0], [2, 1], [1, 2], null])),
        ("wasted", json!([2, 0, 2, null])),
        ("mistakes", json!([[1], [], [1], []])),
        ("ending", json!(["r", "5", "r", null])),
        ("ending_after", json!([0, 1, 0, null])),
    ] {
        assert_eq!(json!(run.each(field)), wanted, "{field}");
    }
    let run = tilegap("tiles review --json", format!("{class}Ed,1 2/0 3,oops\nFlo,1 2/0 3,r"));
    assert_eq!(run.exits(2).each("status")[4..], ["invalid", "optimal"]);
}

#[test]
fn a_limit_fails_only_a_run_that_asked_for_proofs() {
    let answer = tilegap("tiles generate --size 6x6 --seed 1", "").stdout;
    let answer = tilegap("tiles solve --time-limit 0 --json", answer).stdout;
    for command in ["hint", "review"] {
        for (proof, code) in [("", 0), ("--optimal", 3)] {
            let run =
                tilegap(&format!("tiles {command} --time-limit 20ms --json {proof}"), &answer);
            let line = &run.exits(code).json()[0];
            assert_eq!([&line["status"], &line["reason"]], ["solved", "time limit"]);
        }
    }
    let run = tilegap("tiles compare --time-limit 5ms --json", &answer).exits(0);
    let runs = run.each("runs").remove(0);
    assert_eq!(runs.as_array().unwrap().len(), 8);
    assert!(runs.as_array().unwrap().iter().all(|run| run["reason"] == "time limit"));
}

#[test]
fn algorithms_are_not_compared_on_a_huge_board() {
    let board = tilegap("tiles generate --size 9x9", "").stdout;
    assert!(tilegap("tiles compare", board).exits(2).stderr.contains("up to 64 cells"));
}
