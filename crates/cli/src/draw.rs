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

    /// Draws the positions along a solution, under the caption that keeps them from being read
    /// back as puzzles.
    pub fn steps(&mut self, pictures: &[Picture]) {
        if !pictures.is_empty() {
            self.line(tilegap::STEPS_CAPTION);
            self.pictures(pictures);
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
        for (cell, style) in &picture.cells[row * picture.columns..][..picture.columns] {
            self.repeat(" ", 1 + picture.cell_width - cell.chars().count());
            self.styled(*style, cell);
        }
        self.put(" │");
        picture.inner_width() + 2
    }
}
