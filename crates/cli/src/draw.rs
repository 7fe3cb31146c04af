//! Text for people: framed grids, verdicts and colour.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = Style::new().dimmed();
/// A tile or a card that is where it belongs.
pub const HOME: Style = AnsiColor::Green.on_default();
/// The tile or card that has just moved.
pub const MOVED: Style = AnsiColor::Yellow.on_default().bold().invert();

const PAGE_WIDTH: usize = 80;
/// More moves than this are numbered, and come in groups of [`GROUP`].
const FEW_MOVES: usize = 20;
const GROUP: usize = 5;

/// The numbers of so many moves from the `first` on: "21-40", or "21" for one.
pub fn move_numbers(first: usize, count: usize) -> String {
    if count == 1 { first.to_string() } else { format!("{first}-{}", first + count - 1) }
}

/// How the moves of a notation are written.
pub enum Spacing {
    /// Run together: `udlr`.
    Letters,
    /// With spaces between them: `6 7 11`.
    Words,
}

/// A grid of short texts to be drawn in a frame.
pub struct Picture {
    pub label: String,
    pub columns: usize,
    /// The characters in the widest cell.
    pub cell_width: usize,
    pub cells: Vec<(Cell, Style)>,
}

pub type Cell = arrayvec::ArrayString<12>;

impl Picture {
    fn inner_width(&self) -> usize {
        self.columns * (self.cell_width + 1) + 1
    }

    fn width(&self) -> usize {
        (self.inner_width() + 2).max(self.label.chars().count())
    }
}

pub struct Canvas<'a> {
    text: &'a mut Vec<u8>,
    colour: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(text: &'a mut Vec<u8>, colour: bool) -> Self {
        Self { text, colour }
    }

    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn repeat(&mut self, text: &str, times: usize) {
        (0..times).for_each(|_| self.put(text));
    }

    fn styled(&mut self, style: Style, text: &str) {
        if self.colour && style != PLAIN {
            self.put(&format!("{style}{text}{style:#}"));
        } else {
            self.put(text);
        }
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").expect("memory takes every write");
    }

    /// Lines up `rows` in columns: so many `left` ones to the left, and the rest to the right.
    pub fn table(&mut self, rows: &[impl AsRef<[String]>], left: usize) {
        let rows = rows.iter().map(AsRef::as_ref);
        let width = |column: usize| {
            rows.clone().filter_map(|row| Some(row.get(column)?.chars().count())).max()
        };
        let widths: Vec<_> = (0..).map_while(width).collect();
        for row in rows {
            let cell = |(column, (cell, &width))| match column < left {
                true => format!("{cell:width$}  "),
                false => format!("{cell:>width$}  "),
            };
            let line: String = row.iter().zip(&widths).enumerate().map(cell).collect();
            self.line(line.trim_end());
        }
    }

    /// Starts puzzle number `index` of a batch.
    pub fn heading(&mut self, noun: &str, index: u64, name: Option<&str>) {
        self.repeat("\n", usize::from(index > 1));
        for part in ["# ", noun, " ", itoa::Buffer::new().format(index)] {
            self.styled(FAINT, part);
        }
        if let Some(name) = name {
            self.styled(PLAIN, &format!(": {}", tilegap::Place::shown(name)));
        }
        self.put("\n");
    }

    pub fn verdict(&mut self, is_good: bool, text: &str) {
        self.styled(
            if is_good { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold(),
            text,
        );
        self.put("\n");
    }

    /// Lists `moves` after a `label` that ends in "moves", so that no line reads back as a puzzle.
    /// The first has the number `first`. `write` gives the text of each next stretch of them.
    pub fn moves<M>(
        &mut self,
        label: &str,
        first: usize,
        moves: &[M],
        spacing: Spacing,
        mut write: impl FnMut(&[M]) -> String,
    ) {
        if first == 1 && (1..=FEW_MOVES).contains(&moves.len()) {
            return self.line(format_args!("{label}: {}", write(moves)));
        }
        let (in_line, gap) = match spacing {
            Spacing::Letters => (4 * GROUP, " "),
            Spacing::Words => (2 * GROUP, "   "),
        };
        let width = 2 * (first + moves.len() - 1).to_string().len() + 1;
        for (line, first) in moves.chunks(in_line).zip((first..).step_by(in_line)) {
            let numbers = move_numbers(first, line.len());
            let groups: Vec<_> = line.chunks(GROUP).map(&mut write).collect();
            self.line(format_args!("{label} {numbers:>width$}: {}", groups.join(gap)));
        }
    }

    /// Draws the positions along a solution, if it has any moves, under the caption that keeps
    /// them from being read back as puzzles.
    pub fn steps(&mut self, start: Picture, later: impl Iterator<Item = Picture>) {
        let pictures: Vec<_> = std::iter::once(start).chain(later).collect();
        if pictures.len() > 1 {
            self.line(tilegap::STEPS_CAPTION);
            self.pictures(&pictures);
        }
    }

    /// Draws pictures of one shape side by side, as many to a line as fit the page.
    pub fn pictures(&mut self, pictures: &[Picture]) {
        let width = pictures.iter().map(Picture::width).max().unwrap_or(0) + 2;
        for band in pictures.chunks((PAGE_WIDTH / width).max(1)) {
            if !band[0].label.is_empty() {
                self.across(band, width, |canvas, picture| {
                    canvas.styled(FAINT, &picture.label);
                    picture.label.chars().count()
                });
            }
            self.across(band, width, |canvas, picture| canvas.border(picture, "┌", "┐"));
            for row in 0..band[0].cells.len() / band[0].columns {
                self.across(band, width, |canvas, picture| canvas.row(picture, row));
            }
            self.across(band, width, |canvas, picture| canvas.border(picture, "└", "┘"));
        }
    }

    /// Draws one line of each picture; `part` returns the characters that it drew.
    fn across(
        &mut self,
        band: &[Picture],
        width: usize,
        part: impl Fn(&mut Self, &Picture) -> usize,
    ) {
        let mut gap = 0;
        for picture in band {
            self.repeat(" ", gap);
            gap = width - part(self, picture);
        }
        self.put("\n");
    }

    fn border(&mut self, picture: &Picture, left: &str, right: &str) -> usize {
        self.put(left);
        self.repeat("─", picture.inner_width());
        self.put(right);
        picture.inner_width() + 2
    }

    fn row(&mut self, picture: &Picture, row: usize) -> usize {
        self.put("│");
        // Brackets mark what has moved even where there is no colour.
        let mut in_brackets = false;
        for (cell, style) in &picture.cells[row * picture.columns..][..picture.columns] {
            let has_moved = *style == MOVED;
            self.put(match (std::mem::replace(&mut in_brackets, has_moved), has_moved) {
                (false, true) => "[",
                (true, false) => "]",
                _ => " ",
            });
            self.repeat(" ", picture.cell_width - cell.chars().count());
            self.styled(*style, cell);
        }
        self.put(if in_brackets { "]│" } else { " │" });
        picture.inner_width() + 2
    }
}
