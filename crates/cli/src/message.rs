//! The library's errors, in the command line's words.

use anstyle::AnsiColor;
use tilegap::{Error, Place, Setting};

/// How to make `setting`.
pub fn option(setting: &Setting) -> String {
    match setting {
        Setting::Size(size) => format!("pass --size {size}"),
        Setting::Goal(name) => format!("pass --goal {name}"),
        Setting::SkipColumns(count) => format!("pass --skip-columns {count}"),
        Setting::SkipLast(count) => format!("pass --skip-last {count}"),
        Setting::Pairs => "pass --pairs".to_owned(),
        Setting::Moves(name) => format!("pass --moves {name}"),
        Setting::Rules(name) => format!("pass --rules {name}"),
    }
}

/// The line to print below `place`'s excerpt.
pub fn caret(place: &Place) -> String {
    let indent = " ".repeat(place.excerpt[..place.marked.start].chars().count());
    indent + &"^".repeat(place.excerpt[place.marked.clone()].chars().count().max(1))
}

/// `error` for a terminal, with its line of `source` marked.
pub fn error(source: Option<&str>, error: &Error) -> String {
    marked("error", AnsiColor::Red, source, error)
}

/// As [`error`], for input that was read all the same.
pub fn doubt(source: Option<&str>, doubt: &Error) -> String {
    marked("note", AnsiColor::Yellow, source, doubt)
}

fn marked(label: &str, colour: AnsiColor, source: Option<&str>, error: &Error) -> String {
    let style = colour.on_default().bold();
    let source = source.map_or(String::new(), |name| format!("{name}: "));
    let mut text = format!("{style}{label}:{style:#} {source}{}", error.explain(option));
    if let Some(place @ Place { line, excerpt, .. }) = error.place() {
        let gutter = " ".repeat(line.to_string().len());
        text += &format!("\n {line} | {excerpt}\n {gutter} | {style}{}{style:#}", caret(place));
    }
    text
}
