//! The library's errors, in the command line's words.

use anstyle::AnsiColor;
use tilegap::Error;

/// `error` for a terminal, with its line of `source` marked.
pub fn error(source: Option<&str>, error: &Error) -> String {
    let red = AnsiColor::Red.on_default().bold();
    let source = source.map_or(String::new(), |name| format!("{name}: "));
    let mut text = format!("{red}error:{red:#} {source}{error}");
    if let Some(place) = error.place() {
        let indent = " ".repeat(place.excerpt[..place.marked.start].chars().count());
        let marks = "^".repeat(place.excerpt[place.marked.clone()].chars().count().max(1));
        let (line, gutter) = (place.line, " ".repeat(place.line.to_string().len()));
        text += &format!("\n {line} | {}\n {gutter} | {indent}{red}{marks}{red:#}", place.excerpt);
    }
    text
}
