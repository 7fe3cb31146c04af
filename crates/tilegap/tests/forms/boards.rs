//! Seeded round trips: boards are written in every form, saved in every way, and read back.

use tilegap::tiles::{self, Board, Goal, Layout, Size};

use crate::{Rows, assert_none, each_row, lines, savings};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Any,
    /// The form does not show where rows end.
    Flat,
    /// Each tile is one character.
    Digits,
    FlatDigits,
    Square,
    /// A heading of two numbers needs wider rows to stand out from.
    Wide,
    WideSquare,
}

struct Form {
    name: &'static str,
    shape: Shape,
    blanks: &'static [&'static str],
    /// What stands between two boards.
    between: &'static str,
    write: fn(&Rows) -> String,
}

const TYPED: &[&str] = &["0", "x", "X", "_", ".", "*", "highest", "b", "-1"];
const SHEET: &[&str] = &["0", "", "highest"];
const CODE: &[&str] = &["0", "highest"];
const PYTHON: &[&str] = &["0", "highest", "None", "-1"];

/// The length of most rows, despite a slip in one.
fn usual_width(rows: &Rows) -> usize {
    rows[if rows[0].len() == rows[1].len() { 0 } else { 2 }].len()
}

fn framed(rows: &Rows) -> String {
    let border = format!("+{}\n", "----+".repeat(rows[0].len()));
    let padded: Vec<_> =
        rows.iter().map(|row| row.iter().map(|cell| format!("{cell:>2}")).collect()).collect();
    format!("{border}{}{border}", each_row(&padded, "| ", " | ", " |\n").join(&border))
}

fn markdown(rows: &Rows) -> String {
    let mut lines = each_row(rows, "| ", " | ", " |\n");
    lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
    lines.concat()
}

#[rustfmt::skip]
fn forms() -> Vec<Form> {
    use Shape::*;
    let form = |name, shape, blanks, between, write| Form { name, shape, blanks, between, write };
    vec![
        form("spaces", Flat, TYPED, "", |rows| rows.concat().join(" ") + "\n"),
        form("commas", Flat, TYPED, "", |rows| rows.concat().join(",") + "\n"),
        form("sheet row", Flat, SHEET, "", |rows| rows.concat().join(";") + "\n"),
        form("flat array", Flat, CODE, "", |rows| format!("[{}]\n", rows.concat().join(", "))),
        form("flat tuple", Flat, CODE, "", |rows| format!("({})\n", rows.concat().join(", "))),
        form("flat NumPy", Flat, CODE, "", |rows| format!("[ {}]\n", rows.concat().join("  "))),
        form("one word", FlatDigits, &["0", "x", "_", "."], "", |rows| rows.concat().concat() + "\n"),
        form("words", Digits, &["0", "x"], "", |rows| each_row(rows, "", "", "").join("/") + "\n"),
        form("slidysim", Any, TYPED, "", |rows| each_row(rows, "", " ", "").join("/") + "\n"),
        form("spaced slashes", Any, TYPED, "", |rows| each_row(rows, "", ", ", "").join(" / ") + "\n"),
        form("grid", Any, TYPED, "\n", |rows| lines(rows, "", " ", "")),
        form("grids that touch", Square, TYPED, "", |rows| lines(rows, "", " ", "")),
        form("TSV", Any, SHEET, "\n", |rows| lines(rows, "", "\t", "")),
        form("CSV", Any, SHEET, ",,\n", |rows| lines(rows, "", ",", "")),
        form("semicolons", Any, SHEET, "\n", |rows| lines(rows, "", ";", "")),
        form("quoted CSV", Any, SHEET, "\n", |rows| lines(rows, "\"", "\",\"", "\"")),
        form("padded CSV", Any, SHEET, ",,,,,\n", |rows| lines(rows, ",", ",", ",,")),
        form("floats", Any, CODE, "\n", |rows| lines(rows, "", ".0,", ".0")),
        form("framed", Any, &["0", "", "x"], "\n", framed),
        form("Markdown", Any, &["0", ""], "\n", markdown),
        form("Princeton", Square, CODE, "", |rows| format!("{}\n{}", rows.len(), lines(rows, " ", "  ", ""))),
        form("École 42", Square, CODE, "", |rows| format!("# solvable\n{}\n{}", rows.len(), lines(rows, "", " ", " # row"))),
        form("rows and columns", Wide, CODE, "", |rows| format!("{} {}\n{}", rows.len(), usual_width(rows), lines(rows, "", " ", ""))),
        form("blank's index", WideSquare, CODE, "\n", |rows| format!("{} -1\n{}", rows.len(), lines(rows, "", " ", ""))),
        form("Tatham", Any, CODE, "", |rows| format!("{}x{}:{}\n", rows[0].len(), rows.len(), rows.concat().join(","))),
        form("labelled", Any, TYPED, "", |rows| format!("Puzzle 7: {}\n", each_row(rows, "", " ", "").join("/"))),
        form("comments", Any, TYPED, "\n", |rows| lines(rows, "", " ", " // a row")),
        form("CSV record", Any, TYPED, "", |rows| format!("name,board\nAnn,\"{}\"\n", each_row(rows, "", ",", "").join("/"))),
        form("pretty object", Any, PYTHON, "", |rows| format!("{{\n  'board': [\n{}\n  ]\n}}\n", each_row(rows, "    [", ", ", "]").join(",\n"))),
        form("LeetCode", Any, PYTHON, "", |rows| format!("board = [{}]\n", each_row(rows, "[", ",", "]").join(","))),
        form("tuples", Any, CODE, "", |rows| format!("({})\n", each_row(rows, "(", ", ", ")").join(", "))),
        form("strings", Any, TYPED, "", |rows| format!("[{}]\n", each_row(rows, "['", "', '", "']").join(", "))),
        form("C", Any, CODE, "", |rows| format!("{{{}}};\n", each_row(rows, "{", ", ", "}").join(", "))),
        form("MATLAB", Any, CODE, "", |rows| format!("[{}]\n", each_row(rows, "", " ", "").join("; "))),
        form("NumPy", Any, CODE, "", |rows| format!("[{}]\n", each_row(rows, "[", " ", "]").join("\n "))),
        form("NumPy floats", Any, CODE, "", |rows| format!("[{}]\n", each_row(rows, "[", ". ", ".]").join("\n "))),
        form("NumPy repr", Any, CODE, "", |rows| format!("array([{}], dtype=int8)\n", each_row(rows, "[", ", ", "]").join(",\n       "))),
        form("pretty JSON", Any, CODE, "", |rows| format!("[\n{}\n]\n", each_row(rows, "  [\n    ", ",\n    ", "\n  ]").join(",\n"))),
        form("JSON object", Any, CODE, "", |rows| format!("{{\"id\":7,\"board\":[{}],\"end\":\"1 2/3 0\"}}\n", each_row(rows, "[", ",", "]").join(","))),
    ]
}

fn rows(board: &Board, blank: &str) -> Vec<Vec<String>> {
    let name = |&tile: &u16| match (tile, blank) {
        (0, "highest") => board.size().cells().to_string(),
        (0, _) => blank.to_owned(),
        _ => tile.to_string(),
    };
    board.rows().map(|row| row.iter().map(name).collect()).collect()
}

fn boards(size: Size, seed: u64, count: u64) -> Vec<Board> {
    let goal = Goal::default().board(size).unwrap();
    (0..count).map(|index| tiles::generate(&goal, seed, index)).collect()
}

fn read(text: &str, size: Option<Size>) -> Vec<Result<Board, String>> {
    let boards = tiles::read(text.as_bytes(), Layout::of_size(size));
    boards
        .map(|record| record.map(|record| record.board).map_err(|error| error.to_string()))
        .collect()
}

/// Each form with each size that it can hold, and whether that size must be given.
fn cases() -> impl Iterator<Item = (Form, Size, bool)> {
    ["3x3", "4x4", "3x2", "2x3", "2x2", "2x5", "5x3", "3x5", "4x2", "7x7"].into_iter().flat_map(
        |size| {
            let size: Size = size.parse().unwrap();
            let is_square = size.width() == size.height();
            forms().into_iter().filter_map(move |form| match form.shape {
                Shape::Digits | Shape::FlatDigits if size.cells() > 10 => None,
                Shape::Square | Shape::WideSquare if !is_square => None,
                Shape::Wide if size.width() < 3 => None,
                Shape::WideSquare if size.width() < 4 => None,
                Shape::Flat | Shape::FlatDigits => {
                    Some((form, size, !is_square || size.cells() == 4))
                }
                _ => Some((form, size, false)),
            })
        },
    )
}

#[test]
fn every_form_reads_back_however_it_is_saved() {
    let mut failures = Vec::new();
    for ((form, size, needs_size), seed) in cases().zip(0..) {
        let trials = form.blanks.iter().flat_map(|blank| [(blank, 1), (blank, 6)]);
        'form: for (blank, count) in trials {
            let boards = boards(size, seed, count);
            let texts: Vec<_> =
                boards.iter().map(|board| (form.write)(&rows(board, blank))).collect();
            let wanted: Vec<_> = boards.into_iter().map(Ok).collect();
            for (saving, text) in savings(&texts.join(form.between)) {
                for given in [Some(size), needs_size.then_some(size)] {
                    let found = read(&text, given);
                    if found != wanted {
                        let found: Vec<_> = found
                            .iter()
                            .map(|board| board.as_ref().map(Board::to_string))
                            .collect();
                        failures.push(format!(
                            "{}, {saving}, {size}, {given:?}:\n{text}{found:?}",
                            form.name
                        ));
                        break 'form;
                    }
                }
            }
        }
    }
    assert_none(&failures);
}

/// A slip in one board of a file makes that board an error. It never makes it another puzzle.
#[test]
fn a_slip_costs_only_its_own_board() {
    type Slip = fn(&mut Vec<String>, usize);
    let slips: [(&str, Slip); 5] = [
        ("dropped", |row, at| drop(row.remove(at))),
        ("typed twice", |row, at| row.insert(at, row[at].clone())),
        ("copied from its neighbour", |row, at| row[at] = row[(at + 1) % row.len()].clone()),
        ("a letter", |row, at| row[at] = "o".to_owned()),
        ("too high", |row, at| row[at] = "77".to_owned()),
    ];
    let mut failures = Vec::new();
    // A row of two that loses a tile cannot be told from a count.
    for ((form, size, needs_size), seed) in
        cases().filter(|case| case.1.width() > 2 && case.1.height() > 2).zip(0..)
    {
        let boards = boards(size, seed, 5);
        'form: for (slip, make) in slips {
            for (bad, cell) in
                (0..5).flat_map(|bad| (0..size.cells().min(16)).map(move |cell| (bad, cell)))
            {
                // Where an empty cell is the blank, a dropped blank may be no slip.
                // A letter in its place is none either.
                if boards[bad].blank() == cell && (form.blanks.contains(&"") || slip == "a letter")
                {
                    continue;
                }
                let mut all: Vec<_> = boards.iter().map(|board| rows(board, "0")).collect();
                make(&mut all[bad][cell / size.width()], cell % size.width());
                let text = all
                    .iter()
                    .map(|rows| (form.write)(rows))
                    .collect::<Vec<_>>()
                    .join(form.between);
                let found: Vec<_> = read(&text, needs_size.then_some(size));
                let is_right = |at: usize| match at == bad {
                    true => found[at].is_err(),
                    false => found[at].as_ref() == Ok(&boards[at]),
                };
                if found.len() != 5 || !(0..5).all(is_right) {
                    let found: Vec<_> =
                        found.iter().map(|board| board.as_ref().map(Board::to_string)).collect();
                    failures.push(format!(
                        "{}, {slip} in board {bad}, {size}:\n{text}{found:?}",
                        form.name
                    ));
                    break 'form;
                }
            }
        }
    }
    assert_none(&failures);
}
