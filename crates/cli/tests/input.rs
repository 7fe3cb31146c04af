//! Files, encodings and errors, against the real program.

mod common;

use common::tilegap;
use serde_json::json;

#[test]
fn utf_16_reads_like_utf_8() {
    let units = || "\u{feff}八数码\r\n1，2，3\r\n4，5，6\r\nx，7，8\r\n".encode_utf16();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = units().flat_map(order).collect();
        assert_eq!(tilegap("tiles solve --json", bytes).exits(0).each("moves"), ["rr"]);
    }
}

#[test]
fn json_keeps_its_rules_unless_others_are_given() {
    let deal = tilegap("gaps generate --rules basic --ranks 4 --seed 1 --json", "").stdout;
    assert_eq!(tilegap("gaps solve --json", &deal).each("status"), ["unsolvable"]);
    assert_eq!(tilegap("gaps solve --json --rules one-deal", &deal).each("length"), [11]);
}

#[test]
fn a_bad_board_is_marked_and_costs_no_other_answer() {
    let run = tilegap("tiles solve --json", "1 2/0 3\n1 2/2 0\n1 2/3 0\n").exits(2);
    assert_eq!(run.each("status"), ["optimal", "invalid", "optimal"]);
    assert_eq!(run.each("index"), [1, 2, 3]);
    let marked = "error: line 2, column 5: tile 2 appears twice, and tile 3 is missing
 2 | 1 2/2 0
   |     ^
";
    assert_eq!(run.stderr, marked);
}

#[test]
fn a_file_that_cannot_be_read_costs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().display();
    std::fs::write(format!("{folder}/good"), "1 2/0 3").unwrap();
    let run =
        tilegap(&format!("tiles solve --json '{folder}/lost' '{folder}' '{folder}/good'"), "");
    assert_eq!(run.each("length"), [json!(1)]);
    assert_eq!(run.exits(2).stderr.matches("cannot read").count(), 2);
}

#[test]
fn at_most_twenty_errors_are_shown() {
    let run = tilegap("tiles solve --json", "1 2/2 0\n".repeat(50)).exits(2);
    assert_eq!(run.json().len(), 50);
    assert_eq!(run.stderr.matches("error:").count(), 20);
    assert!(run.stderr.contains("50 errors"), "{}", run.stderr);
}

#[test]
fn input_that_is_not_text_gets_one_message() {
    let program = std::fs::read(env!("CARGO_BIN_EXE_tilegap")).unwrap();
    let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n1 2/3 0\n".as_slice();
    for (arguments, bytes) in
        [("tiles solve", &program[..]), ("gaps solve", &program), ("tiles solve", picture)]
    {
        let run = tilegap(arguments, bytes).exits(2);
        assert!(
            run.stderr.lines().count() == 1 && run.stderr.contains("not text"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn empty_input_is_an_error() {
    assert!(tilegap("tiles solve", "\n# nothing\n").exits(2).stderr.contains("no board"));
}

#[test]
fn generated_deals_are_the_judges_input() {
    let deals = tilegap("gaps generate --count 40 --seed 2", "").exits(0).stdout;
    let lengths = tilegap("gaps solve --json", &deals).exits(0).each("length");
    let lines: String =
        lengths.iter().map(|length| format!("{}\n", length.as_i64().unwrap_or(-1))).collect();
    assert_eq!(tilegap("judge hdu1067", format!("40\n{deals}")).exits(0).stdout, lines);
}
