//! Text that is no puzzle, or could be several, gets a message with the cause and the place.

use tilegap::Error;
use tilegap::gaps::Deal;
use tilegap::tiles::{self, Board, Layout};

fn refusal(text: &str) -> Error {
    let mut boards = tiles::read(text.as_bytes(), Layout::default());
    boards.find_map(Result::err).unwrap_or_else(|| panic!("{text:.80} was accepted"))
}

#[track_caller]
fn assert_names(error: &Error, parts: &[&str]) {
    let text = error.explain(|setting| format!("{setting:?}"));
    assert!(parts.iter().all(|part| text.contains(part)) && !text.contains("--"), "{text}");
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, parts) in [
        (
            "1 2 3\n4 5 5\n7 8 0",
            &["line 2, column 5", "tile 5 appears twice", "tile 6 is missing"][..],
        ),
        ("1 2 3\n4 5\n7 8 0", &["line 2", "row 2 is too short"]),
        ("1 2 3/4 5 6/7 8 0 9", &["column 13", "row 3 is too long"]),
        ("1 2 3/4 5 6/7 l2 0", &["column 15", "`l2` is not a tile"]),
        ("1 2 3/4 5 6/7 -8 0", &["`-8` is not a tile"]),
        ("1 2 3/4 5 6/7 8.5 0", &["`8.5` is not a tile"]),
        ("1 2 3/4 5 6/7 0 0", &["the blank appears twice", "tile 8 is missing"]),
        ("1 2 3/4 5 6/7 99999999999999999999 0", &["column 15"]),
        ("#REF!,2,3,4,5,6,7,8,0", &["`#REF!` is not a tile"]),
        ("1,2,3\n4,5,6\n7,8,#N/A", &["`#N/A` is not a tile"]),
        ("1 2 3\n4 5 6\n# 7 8", &["line 3", "`#` starts a comment"]),
        ("[[1,2],[3,0]", &["column 1", "never closed"]),
        ("1 2/3 0]", &["column 8", "never opened"]),
    ] {
        assert_names(&refusal(text), parts);
    }
}

#[test]
fn ambiguous_text_names_the_option_that_settles_it() {
    for (text, parts) in [
        ("4 1 2 5 0 3", &[r#"Size("3x2")"#, r#"Size("2x3")"#][..]),
        ("17 1 2 3 4 5 6 7 0 8", &["SkipColumns(1)"]),
        ("9 1 2 3 4 5 6 7 0 8", &["SkipColumns(1)", r#"Size("5x2")"#]),
        ("1 2 3 4 5 6 7 0 8 easy", &["SkipLast(1)"]),
        ("1\n2\n0\n3", &[r#"Size("1x4")"#, r#"Size("2x2")"#]),
        ("2 3\n4 1 2 5 0 3", &[r#"Size("3x2")"#, r#"Size("2x3")"#]),
        ("5\n1 2 3\n4 5 6\n7 8 0", &["5 is neither the size", "nor the count"]),
    ] {
        assert_names(&refusal(text), parts);
    }
}

#[test]
fn columns_are_skipped_only_when_asked() {
    let layout = Layout { skip_columns: 2, ..Layout::default() };
    for text in [
        "7 5 1 2 3 4 5 6 7 0 8",
        "id,length,cells\nfirst,5,123456708",
        "\"a b\";5;\"1 2 3/4 5 6/7 0 8\"",
        "7\t5\t[1, 2, 3, 4, 5, 6, 7, 0, 8]",
    ] {
        assert_eq!(Board::parse(text, layout.clone()).unwrap().to_string(), "1 2 3/4 5 6/7 0 8");
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
}

#[test]
fn errors_in_deals_name_the_card() {
    for (text, parts) in [
        (
            "2C 3C -/2H 3H -/2S 3S -/2D 3S -",
            &["column 28", "3S appears twice", "3D is missing"][..],
        ),
        ("2C 3C -/2H 3H -/2S 3S/2D 3D -", &["row 3 is too short"]),
        ("11,12,13,\n21,22,23,\n31,32,33,\n41,43,42,", &["gaps or a margin"]),
        ("2C 3C -/2H 3H -/2S 3S -", &["four rows", "has 3"]),
        ("2C 3C -/2H 3H -/2S 3S -/2D 3X -", &["`3X` is not a card"]),
        ("2C 3C -/2H 3H -/2S 3S -/2D KD -", &["no card KD"]),
    ] {
        assert_names(&text.parse::<Deal>().unwrap_err(), parts);
    }
}

#[test]
fn an_error_shows_neither_a_huge_line_nor_control_characters() {
    let error = refusal(&format!(
        "{} \x1b[2J{} {}",
        "1 ".repeat(5000),
        "y".repeat(5000),
        "2 ".repeat(5000)
    ));
    let shown = format!("{error} {}", error.place().unwrap().excerpt);
    assert!(shown.len() < 400 && !shown.contains(char::is_control), "{shown}");
}
