//! Puzzles as people write and save them.

mod boards;
mod deals;
mod goals;
mod refusals;

/// The same text as Windows, an editor, a mail program or a Chinese page would leave it.
fn savings(text: &str) -> Vec<(&'static str, String)> {
    let each_line = |change: fn(&str) -> String| text.lines().map(change).collect();
    let full_width = |letter| match letter {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(u32::from(letter) + 0xfee0).unwrap(),
        _ => letter,
    };
    vec![
        ("clean", text.to_owned()),
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("CR CR LF", text.replace('\n', "\r\r\n")),
        ("BOM", format!("\u{feff}{text}")),
        ("no last newline", text.trim_end_matches('\n').to_owned()),
        ("DOS end mark", format!("{text}\x1a")),
        ("empty lines around", format!("\n\n{text}\n \n")),
        ("title", format!("My puzzles, week 3\n{text}")),
        ("title and empty line", format!("Exported on 2026-03-04\n\n{text}")),
        ("Chinese title", format!("输入样例：\n{text}")),
        ("comments", format!("# 1 2 3\n{text}# the end\n")),
        ("Markdown fence", format!("```text\n{text}```\n")),
        ("closing word", format!("{text}END\n")),
        ("trailing spaces", each_line(|line| format!("{line}  \n"))),
        ("indented", each_line(|line| format!("    {line}\n"))),
        ("double-spaced", each_line(|line| format!("{line}\n\n"))),
        ("no-break spaces", text.replace(' ', "\u{a0}")),
        ("full width", text.chars().map(full_width).collect()),
    ]
}

type Rows = [Vec<String>];

/// Each row's cells joined by `between`, and set between `before` and `after`.
fn each_row(rows: &Rows, before: &str, between: &str, after: &str) -> Vec<String> {
    rows.iter().map(|row| format!("{before}{}{after}", row.join(between))).collect()
}

fn lines(rows: &Rows, before: &str, between: &str, after: &str) -> String {
    each_row(rows, before, between, after).join("\n") + "\n"
}

/// Fails with the first few of `failures`.
#[track_caller]
fn assert_none(failures: &[String]) {
    let shown: String = failures
        .iter()
        .take(30)
        .map(|text| format!("{:.700}\n", text.replace('\n', "⏎")))
        .collect();
    assert!(failures.is_empty(), "{} failures:\n{shown}", failures.len());
}
