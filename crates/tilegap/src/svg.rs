//! Pieces that move on a grid, as an animated SVG picture.
//!
//! The animation is SMIL, with no script, style sheet or id. So it plays in an `<img>`, and several
//! can stand inline in one page. A viewer that plays nothing shows the start.

use std::fmt::{self, Display};

/// The space between two pieces, and around them all, in pixels.
const GUTTER: usize = 4;
const MARGIN: usize = 12;
/// The room below the grid, for the caption and the progress bar.
const FOOTER: usize = 30;
const CAPTION_LETTER_WIDTH: usize = 8;
/// A wider picture is scaled down to this.
const MAX_WIDTH: usize = 800;

/// The seconds for which the start is shown. The end stays twice as long.
const PAUSE: f64 = 1.0;
/// Moves are hurried so as to take no more seconds than this in all.
const MAX_SECONDS: f64 = 120.0;
/// The share of a move's time in which its pieces travel.
const TRAVEL: f64 = 0.7;

const PLAIN: &str = "#fffdf7";
const HOME: &str = "#a8e6cf";
const MOVING: &str = "#ffcf6b";

/// How one puzzle's pieces look and move.
pub(crate) struct Look {
    /// A piece's width and height.
    pub piece: (usize, usize),
    pub font_size: usize,
    pub background: &'static str,
    pub move_seconds: f64,
    /// Whether pieces pass over others, so that the one in motion must be drawn on top.
    pub jumps: bool,
}

/// Where a piece lies after so many `moves`, and whether it belongs there.
struct Keyframe {
    moves: usize,
    cell: usize,
    is_home: bool,
}

struct Piece {
    label: String,
    ink: &'static str,
    keyframes: Vec<Keyframe>,
}

/// A picture, which [`Display`] writes. Its caption and labels are not escaped, so neither may hold
/// a user's text.
pub(crate) struct Animation {
    look: Look,
    columns: usize,
    rows: usize,
    caption: String,
    pieces: Vec<Piece>,
    moves: usize,
}

impl Animation {
    pub fn new(look: Look, columns: usize, rows: usize, caption: String) -> Self {
        Self { look, columns, rows, caption, pieces: Vec::new(), moves: 0 }
    }

    /// Adds a piece, which must be [placed](Self::place) before the first move. Pieces are
    /// numbered from 0.
    pub fn add(&mut self, label: String, ink: &'static str) {
        self.pieces.push(Piece { label, ink, keyframes: Vec::new() });
    }

    /// Starts the next move.
    pub fn advance(&mut self) {
        self.moves += 1;
    }

    /// Says where `piece` lies after the current move.
    pub fn place(&mut self, piece: usize, cell: usize, is_home: bool) {
        let keyframes = &mut self.pieces[piece].keyframes;
        if keyframes.last().is_none_or(|last| (last.cell, last.is_home) != (cell, is_home)) {
            keyframes.push(Keyframe { moves: self.moves, cell, is_home });
        }
    }

    fn move_seconds(&self) -> f64 {
        self.look.move_seconds.min(MAX_SECONDS / self.moves as f64)
    }

    /// The point `x y` of a cell's corner.
    fn corner(&self, cell: usize) -> String {
        let (width, height) = self.look.piece;
        let (column, row) = (cell % self.columns, cell / self.columns);
        format!("{} {}", column * (width + GUTTER), row * (height + GUTTER))
    }

    /// An animation element that starts with `head`. It has the value `first`, and then each of
    /// `changes`, whose times are in moves from the start.
    fn animate(&self, head: &str, first: &str, changes: Vec<(f64, String)>) -> String {
        let Some((_, last)) = changes.last() else { return String::new() };
        let seconds = 3.0 * PAUSE + self.moves as f64 * self.move_seconds();
        let digits = self.moves.ilog10() as usize + 4;
        let share = |moves: f64| (PAUSE + moves * self.move_seconds()) / seconds;
        let times: String =
            changes.iter().map(|&(moves, _)| format!("{:.digits$};", share(moves))).collect();
        let values: String = changes.iter().flat_map(|(_, value)| [value, ";"]).collect();
        format!(
            r#"<{head} dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="0;{times}1" values="{first};{values}{last}"/>"#
        )
    }

    /// Draws `piece` on its way. The `lifted` copy shows only while the piece moves.
    fn piece(&self, f: &mut fmt::Formatter<'_>, piece: &Piece, lifted: bool) -> fmt::Result {
        let Piece { label, ink, keyframes } = piece;
        let colour = |keyframe: &Keyframe| if keyframe.is_home { HOME } else { PLAIN };
        let (mut path, mut colours, mut opacities) = (Vec::new(), Vec::new(), Vec::new());
        for (from, to) in keyframes.iter().zip(&keyframes[1..]) {
            let start = (to.moves - 1) as f64;
            if from.cell != to.cell {
                path.push((start, self.corner(from.cell)));
                path.push((start + TRAVEL, self.corner(to.cell)));
                opacities.extend([(start, "1".to_owned()), (start + 1.0, "0".to_owned())]);
            }
            if from.is_home != to.is_home {
                colours.push((start + TRAVEL, colour(to).to_owned()));
            }
        }
        let discrete = |name| format!(r#"animate attributeName="{name}" calcMode="discrete""#);
        let (fill, opacity, changes) = match lifted {
            true if path.is_empty() => return Ok(()),
            true => (MOVING, r#" opacity="0""#, self.animate(&discrete("opacity"), "0", opacities)),
            false => {
                let fill = colour(&keyframes[0]);
                (fill, "", self.animate(&discrete("fill"), fill, colours))
            }
        };
        let (corner, (width, height)) = (self.corner(keyframes[0].cell), self.look.piece);
        let translate = r#"animateTransform attributeName="transform" type="translate""#;
        let motion = self.animate(translate, &corner, path);
        let (x, y) = (width / 2, height / 2 + self.look.font_size * 7 / 20);
        writeln!(
            f,
            r#"<g transform="translate({corner})" fill="{fill}"{opacity}>{motion}{changes}<rect width="{width}" height="{height}" rx="7"/><text x="{x}" y="{y}" fill="{ink}">{label}</text></g>"#
        )
    }
}

impl Display for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { look: Look { piece, font_size, background, .. }, caption, .. } = self;
        let grid_width = self.columns * (piece.0 + GUTTER) - GUTTER;
        let inner = grid_width.max(CAPTION_LETTER_WIDTH * caption.len());
        let width = inner + 2 * MARGIN;
        let height = self.rows * (piece.1 + GUTTER) - GUTTER + 2 * MARGIN + FOOTER;
        let shown_width = width.min(MAX_WIDTH);
        let shown_height = (height * shown_width).div_ceil(width);
        let (centre, left) = (width / 2, (width - grid_width) / 2);
        let (baseline, bar) = (height - MARGIN - 9, height - MARGIN - 2);
        let growth = [(0.0, "0".to_owned()), (self.moves as f64, inner.to_string())];
        let growth = if self.moves > 0 { growth.into() } else { Vec::new() };
        let progress = self.animate(r#"animate attributeName="width""#, "0", growth);
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,sans-serif" text-anchor="middle">
<title>{caption}</title>
<rect width="{width}" height="{height}" rx="14" fill="{background}"/>
<text x="{centre}" y="{baseline}" font-size="13" fill="{PLAIN}">{caption}</text>
<rect x="{MARGIN}" y="{bar}" width="0" height="3" rx="1.5" fill="{MOVING}">{progress}</rect>
<g transform="translate({left} {MARGIN})" font-size="{font_size}" font-weight="700">"##
        )?;
        let (width, height) = piece;
        for corner in (0..self.columns * self.rows).map(|cell| self.corner(cell)) {
            writeln!(
                f,
                r#"<rect transform="translate({corner})" width="{width}" height="{height}" rx="7" opacity=".25"/>"#
            )?;
        }
        self.pieces.iter().try_for_each(|piece| self.piece(f, piece, false))?;
        if self.look.jumps {
            self.pieces.iter().try_for_each(|piece| self.piece(f, piece, true))?;
        }
        f.write_str("</g>\n</svg>\n")
    }
}
