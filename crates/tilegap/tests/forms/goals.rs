//! A goal that the text states is the goal, however the text is saved.

use std::io::Read;

use tilegap::tiles::{self, Board, Goal, Layout, Record};

use crate::{assert_none, savings};

fn puzzles(input: impl Read + Send, pairs: bool) -> Vec<Result<(Board, Board), String>> {
    let puzzle = |record: Record| {
        let goal = record.goal().cloned().unwrap_or_default().board(record.board.size())?;
        Ok((record.board, goal))
    };
    let records = tiles::read(input, Layout { pairs, ..Layout::default() });
    records.map(|record| record.and_then(puzzle).map_err(|error| error.to_string())).collect()
}

fn pair(size: &str, seed: u64) -> (Board, Board) {
    let last = Goal::Last.board(size.parse().unwrap()).unwrap();
    (tiles::generate(&last, seed, 0), tiles::generate(&last, seed, 1))
}

/// `<S>` and `<G>` stand for a start and its goal as grids, `<s>` and `<g>` as lines, and `<[s]>` and `<[g]>`
/// as nested lists.
fn fill(template: &str, (start, goal): &(Board, Board)) -> String {
    [("S", "s", start), ("G", "g", goal)].iter().fold(
        template.to_owned(),
        |text, (grid, line, board)| {
            let board = board.to_string();
            let list = format!("[[{}]]", board.replace(' ', ", ").replace('/', "], ["));
            let text = text.replace(&format!("<{grid}>"), &board.replace('/', "\n"));
            text.replace(&format!("<{line}>"), &board).replace(&format!("<[{line}]>"), &list)
        },
    )
}

/// A header, what each puzzle is written as, and whether the boards must be declared pairs.
const FORMS: [(&str, &str, bool); 24] = [
    ("", "Start:\n<S>\nGoal:\n<G>\n", false),
    ("", "Goal state\n<G>\n\nInitial state\n<S>\n\n", false),
    ("", "## Start\n<S>\n## Target\n<G>\n", false),
    ("", "<S>\n\nEnter the goal state:\n<G>\n\n", false),
    ("", "Puzzle: <s>\nFinal: <g>\n", false),
    ("", "初始状态：\n<S>\n目标状态：\n<G>\n", false),
    ("", "Start\n<s>\nEnd\n<g>\n", false),
    ("", "Source:\n<S>\nReach the following goal configuration with A*:\n<G>\n", false),
    ("", "int start[N][N] = <[s]>;\nint goal[N][N] =\n<[g]>;\n", false),
    ("", "{\"puzzle\": {\"start\": <[s]>, \"goal\": <[g]>}}\n", false),
    ("", "{\"config\": {\"goal\": <[g]>}, \"board\": <[s]>}\n", false),
    ("#,puzzle,tiles,goal (blank = 0)\n", "1,7,<s>,<g>\n", false),
    ("solution_state,initial_state\n", "<g>,<s>\n", false),
    ("", "goal_state = <[g]>\nstart = <[s]>\n", false),
    ("", "board = <[s]>, target = <[g]>\n", false),
    ("", "{\"goal\": <[g]>, \"id\": {\"start\": 7}, \"board\": \"<s>\"}\n", false),
    ("", "{\n  \"start\": <[s]>,\n  \"end\": <[g]>\n}\n", false),
    ("id,Board,Goal\n", "#1,<s>,<g>\n", false),
    ("goal;name;board\n", "\"<[g]>\";\"Doe; Ann\";\"<[s]>\"\n", false),
    ("start,goal\n", "\"<S>\",\"<G>\"\n", false),
    ("| board | goal |\n|---|---|\n", "| <s> | <g> |\n", false),
    ("", "<S>\n\n<G>\n\n", true),
    ("", "<s>\n<g>\n", true),
    ("", "\"<s>\",\"<g>\"\n", true),
];

#[test]
fn every_way_to_state_a_goal_reads_back_however_it_is_saved() {
    let mut failures = Vec::new();
    for (size, seed) in ["3x3", "4x4", "3x2", "2x4"].into_iter().zip((0..).step_by(3)) {
        for ((header, template, pairs), count) in
            FORMS.into_iter().flat_map(|form| [(form, 1), (form, 3)])
        {
            let wanted: Vec<_> = (seed..seed + count).map(|seed| pair(size, seed)).collect();
            let text = header.to_owned()
                + &wanted.iter().map(|pair| fill(template, pair)).collect::<String>();
            let wanted: Vec<_> = wanted.into_iter().map(Ok).collect();
            let mut found = savings(&text)
                .into_iter()
                .map(|(saving, text)| (puzzles(text.as_bytes(), pairs), saving, text));
            if let Some((found, saving, text)) = found.find(|(found, ..)| *found != wanted) {
                let found: Vec<_> = found
                    .iter()
                    .map(|pair| pair.as_ref().map(|(a, b)| format!("{a} to {b}")))
                    .collect();
                failures.push(format!("{saving}:\n{text}{found:?}"));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn one_goal_serves_the_boards_on_its_side() {
    let (a, goal) = pair("3x3", 1);
    let (b, _) = pair("3x3", 2);
    for text in [
        format!("Goal:\n{goal}\nStart:\n{a}\n{b}"),
        format!("2\n{a}\n{b}\nGoal: {goal}"),
        format!(r#"{{"goal": "{goal}", "puzzles": [{{"board": "{a}"}}, {{"board": "{b}"}}]}}"#),
    ] {
        let wanted = [&a, &b].map(|board| Ok((board.clone(), goal.clone())));
        assert_eq!(puzzles(text.as_bytes(), false), wanted, "{text}");
    }
}

#[test]
fn other_talk_of_goals_states_none() {
    let (board, _) = pair("3x3", 1);
    let wanted = [1, 2].map(|_| Ok((board.clone(), Goal::Last.board(board.size()).unwrap())));
    for title in [
        "Ten moves from the goal:",
        "# near goal",
        "# cannot reach goal",
        "Final puzzle",
        "Final exam",
        "Solved puzzles, week 2",
        "END",
    ] {
        assert_eq!(
            puzzles(format!("{title}\n{board}\n{board}").as_bytes(), false),
            wanted,
            "{title}"
        );
    }
}

#[test]
fn a_board_is_never_answered_without_its_goal() {
    for (text, pairs) in [
        ("Start:\n1 2/0 3\nGoal:\n1 2/2 0", false),
        ("Goal:\n1 2/2 0\nStart:\n1 2/0 3", false),
        ("Start:\n1 2/0 3\nGoal:", false),
        (r#"{"board": "1 2/0 3", "goal": "1 2/2 0"}"#, false),
        ("1 2/0 3", true),
    ] {
        assert!(matches!(puzzles(text.as_bytes(), pairs)[..], [Err(_)]), "{text}");
    }
}

/// A pipe may hand over its text in any pieces.
#[test]
fn a_titled_start_waits_for_its_goal_and_a_bare_one_is_not_let_pass_in_silence() {
    let in_two =
        |first: &'static str| puzzles(first.as_bytes().chain(&b"Goal: 1 2/0 3\n"[..]), false);
    let board: Board = "1 2/0 3".parse().unwrap();
    assert_eq!(in_two("Start: 1 2/0 3\n"), [Ok((board.clone(), board))]);
    assert!(in_two("1 2/0 3\n")[1].as_ref().unwrap_err().contains("too late"));
}
