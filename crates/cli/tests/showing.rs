//! Solutions for people to follow: numbered moves, and pictures.

mod common;

use common::tilegap;

/// The lines of `text` that list moves.
fn moves(text: &str) -> String {
    let lines: Vec<_> =
        text.lines().filter(|line| line.contains("moves") && line.contains(':')).collect();
    assert!(lines.len() > 1, "{text}");
    lines.join("\n")
}

#[test]
fn numbered_moves_read_back_as_the_solution_and_never_as_puzzles() {
    let board = "-b '10 3 7 5/1 2 0 11/8 9 4 6'";
    for notation in ["blank", "tile", "words", "number", "cell"] {
        for metric in ["stm", "mtm"] {
            let rules = format!("--moves {notation} --metric {metric}");
            let text = tilegap(&format!("tiles solve {board} {rules} --steps"), "").exits(0).stdout;
            let check = format!("tiles check {board} {rules} --optimal --solution-file -");
            tilegap(&check, moves(&text)).exits(0);
            let again = tilegap("tiles solve --json", &text).exits(0);
            assert_eq!(again.each("board"), ["10 3 7 5/1 2 0 11/8 9 4 6"]);
        }
    }
    for rules in ["gap", "one-deal"] {
        let made =
            tilegap(&format!("gaps generate --rules {rules} --seed 1 --winnable --json"), "");
        let text = tilegap("gaps solve", &made.stdout).exits(0).stdout;
        let check = format!("gaps check -b {} --solution-file -", made.each("deal")[0]);
        tilegap(&check, moves(&text)).exits(0);
    }
}

#[test]
fn the_numbered_moves_of_many_boards_read_back_as_one_solution_each() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.txt");
    let check = format!("tiles check --json --solution-file '{}'", path.display());
    let boards = tilegap("tiles generate --size 3x3 --distance 19..22 --count 4", "").stdout;
    for notation in ["blank", "number"] {
        let text = tilegap(&format!("tiles solve --moves {notation}"), &boards).stdout;
        std::fs::write(&path, moves(&text)).unwrap();
        assert_eq!(tilegap(&check, &boards).exits(0).each("length"), [19, 20, 21, 22]);
    }
    // These numbers are the solutions' own.
    std::fs::write(&path, "moves 1: r\nmoves 2: d\n").unwrap();
    tilegap(&check, "1 2/0 3\n1 0/3 2\n").exits(0);
}

#[test]
fn a_review_reads_back_as_its_deal() {
    let deal = "11 -- 34 44 14/21 -- 32 22 12/31 43 33 23 --/41 -- 24 13 42";
    for moves in ["", "12 23 42", "12 23 44"] {
        for form in ["", "--json"] {
            let review =
                tilegap(&format!("gaps review --solution '{moves}' {form}"), deal).exits(1);
            assert_eq!(tilegap("gaps solve --json", review.stdout).exits(0).each("deal"), [deal]);
        }
    }
}

#[test]
fn a_picture_never_costs_an_answer_or_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |name: &str, boards: &str| {
        let path = folder.path().join(name);
        tilegap(&format!("tiles solve --json --svg '{}'", path.display()), boards)
    };
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let two = "1 2/0 3\n2 1/3 0\n";
    solve("{}.svg", two).exits(0);
    assert!(read("1.svg").contains("<animateTransform"));
    assert!(read("2.svg").contains("unsolvable") && !read("2.svg").contains("<animate"));
    assert!(solve("one.svg", two).exits(2).stderr.contains("put {} in the name"));

    std::fs::write(folder.path().join("boards.txt"), two).unwrap();
    solve("boards.txt", "1 2/0 3").exits(2);
    assert_eq!(read("boards.txt"), two);
    assert_eq!(solve("missing/one.svg", "1 2/0 3").exits(2).each("length"), [1]);
    let wide = tilegap("tiles generate --size 33x2 --distance 3", "").stdout;
    assert_eq!(solve("wide.svg", &wide).exits(2).each("length"), [3]);
}
