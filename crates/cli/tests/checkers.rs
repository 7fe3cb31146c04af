//! `tilegap judge NAME --checker`, called as testlib's systems and the ICPC package format call it.

mod common;

use std::fs;

use common::{Run, command, feed};
use tempfile::TempDir;

const INPUT: &str = "1 2 3 4 5 6 7 x 8\n2 1 3 4 5 6 7 8 x\n";
const ANSWER: &str = "r\nunsolvable\n";
const TESTLIB: &str = "--checker testlib in out ans";
const ICPC: &str = "--checker icpc in ans feedback/";

/// A folder with the files `in`, `out` and `ans`, and the folder `feedback`.
struct Test(TempDir);

impl Test {
    fn new(input: &str, output: &str, answer: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("in", input), ("out", output), ("ans", answer)] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        fs::create_dir(folder.path().join("feedback")).unwrap();
        Self(folder)
    }

    fn judge(&self, name: &str, arguments: &str) -> Run {
        let mut command = command(&format!("judge {name} {arguments}"));
        let run = feed(command.current_dir(&self.0), self.read("out"));
        assert_eq!(run.stdout, "");
        run
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Both systems give `message`, and the exit code that its first words stand for.
    #[track_caller]
    fn assert_judged(&self, name: &str, message: &str) {
        let codes = [
            ("ok", 0, 42),
            ("wrong answer", 1, 43),
            ("wrong output format", 2, 43),
            ("FAIL", 3, 3),
        ];
        let (_, testlib, icpc) = codes.iter().find(|code| message.starts_with(code.0)).unwrap();
        let shown = self.judge(name, TESTLIB).exits(*testlib).stderr;
        assert!(shown.starts_with(message), "{shown}");
        self.judge(name, ICPC).exits(*icpc);
        assert_eq!(self.read("feedback/judgemessage.txt"), shown);
    }
}

#[test]
fn an_output_is_right_wrong_or_malformed() {
    let eight = ("hdu1043", INPUT, ANSWER);
    let spaced = ("uva652", &*format!("2\n{INPUT}"), "r\n\nunsolvable\n");
    let length = ("luogu1379", "283104765\n", "4\n");
    let pair = ("hdu3567", "1\n1234567X8\n12345678X\n", "Case 1: 1\nr\n");
    for ((name, input, answer), output, message) in [
        (eight, ANSWER, "ok 2 cases"),
        (eight, "\u{feff}lrr \r\nunsolvable\r\n\r\n", "ok 2 cases"),
        (eight, "l\nunsolvable\n", "wrong answer in case 1 (output line 1): the moves end at"),
        (eight, "unsolvable\nunsolvable\n", "wrong answer in case 1"),
        (eight, "r\nud\n", "wrong answer in case 2"),
        (eight, "right\nunsolvable\n", "wrong output format in case 1"),
        (eight, "r\nimpossible\n", "wrong output format in case 2"),
        (eight, "", "wrong output format in case 1 (output line 1): the output ends here"),
        (eight, "r\nunsolvable\nr\n", "wrong output format output line 3 follows the last case"),
        (
            eight,
            &"lr".repeat(3 << 20),
            "wrong output format in case 1 (output line 1): the line is",
        ),
        (spaced, ANSWER, "wrong output format in case 2"),
        (length, "5\n", "wrong answer in case 1"),
        (length, "four\n", "wrong output format in case 1"),
        (pair, "Case 1: 3\nlrr\n", "wrong answer in case 1"),
        (pair, "Case 1: 1\nl\n", "wrong answer in case 1"),
        (pair, "Case #1: 1\nr\n", "wrong output format in case 1"),
        (pair, "Case 1: 1\nR\n", "wrong output format in case 1"),
    ] {
        Test::new(input, output, answer).assert_judged(name, message);
    }
}

#[test]
fn a_bad_input_or_answer_is_the_jurys_fault_whatever_the_output() {
    let (late, answers) = (INPUT.repeat(10_000) + "1 2 3\n", ANSWER.repeat(10_000));
    for (name, input, answer, message) in [
        ("hdu1043", &*late, &*answers, "FAIL in: line 20001, column 1: in case 20001"),
        ("hdu1043", INPUT, "r\nr\n", "FAIL the jury's answer is wrong: in case 2"),
        ("hdu1043", INPUT, "r\nunsolvable\nr\n", "FAIL the jury's answer is wrong: output line 3"),
        ("aoj13b", "2 1 3 4 5 6 7 8 0", "1\n", "FAIL in: case 1 is unsolvable"),
        ("poj1077", "", "\n", "FAIL in: the input is empty"),
    ] {
        for output in [answer, "l\n"] {
            Test::new(input, output, answer).assert_judged(name, message);
        }
    }
    let antipode = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\n";
    Test::new(antipode, "80\n", "80\n")
        .assert_judged("aoj13c --time-limit 0", "FAIL in: case 1 has no");
}

#[test]
fn missing_files_and_bad_arguments_get_each_systems_code() {
    let test = Test::new(INPUT, ANSWER, ANSWER);
    for (arguments, code) in [
        ("testlib --testset tests --group 1 in out ans --threads 1", 0),
        ("testlib in none ans", 2),
        ("testlib none out ans", 3),
        ("testlib in out none", 3),
        ("testlib in none none", 3),
        ("testlib in out", 3),
        ("testlib in out ans report more", 3),
        ("testlib in out ans none/report", 3),
        ("testlib in out ans --unknown", 3),
        ("icpc in ans feedback case_sensitive float_tolerance 1e-6", 42),
        ("icpc in none feedback/", 3),
        ("icpc in ans none/", 3),
        ("icpc in ans", 3),
    ] {
        test.judge("hdu1043", &format!("--checker {arguments}")).exits(code);
    }
    test.judge("hdu1", TESTLIB).exits(3);
    test.judge("hdu1043", "in out").exits(2);
}

#[test]
fn only_the_icpc_format_allows_an_empty_answer_file() {
    Test::new(INPUT, ANSWER, "").judge("hdu1043", ICPC).exits(42);
    Test::new(INPUT, "r\nr\n", "").judge("hdu1043", ICPC).exits(43);
    Test::new(INPUT, ANSWER, "").judge("hdu1043", TESTLIB).exits(3);
}

#[test]
fn testlibs_report_is_text_or_xml() {
    let test = Test::new(INPUT, "<é&>\n", ANSWER);
    test.judge("hdu1043", &format!("{TESTLIB} report")).exits(2);
    let reason =
        |word| format!("in case 1 (output line 1): `{word}` is not made of the letters udlr");
    assert_eq!(test.read("report"), reason("<é&>"));
    for flag in ["-appes", "-APPES"] {
        test.judge("hdu1043", &format!("{TESTLIB} report {flag}")).exits(2);
        let start = r#"<?xml version="1.0"?><result outcome = "presentation-error">"#;
        assert_eq!(test.read("report"), format!("{start}{}</result>\n", reason("&lt;?&amp;&gt;")));
    }
}
