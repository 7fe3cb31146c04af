//! A board's solution as a moving picture.

use super::Answer;
use crate::svg::{Animation, Look};
use crate::{Error, ErrorKind};

/// On a longer side the numbers would be too small to read.
const MAX_SIDE: usize = 32;

impl Answer {
    /// A self-contained SVG picture that plays the solution over and over, or shows the board if
    /// there is none. Fails if a side has more than 32 cells.
    ///
    /// ```
    /// use tilegap::Control;
    /// use tilegap::tiles::{Options, Solver};
    ///
    /// let answer = Solver::new().solve(&"4 1 2/5 0 3".parse()?, &Options::default(), &Control::new())?;
    /// assert!(answer.svg()?.contains("<title>5 moves, proved shortest</title>"));
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn svg(&self) -> Result<String, Error> {
        let size = self.board.size();
        if size.width().max(size.height()) > MAX_SIDE {
            let message = format!("a picture shows up to {MAX_SIDE}x{MAX_SIDE} cells, not {size}");
            return Err(Error::new(message).of_kind(ErrorKind::TooLarge));
        }
        let look = Look {
            piece: (56, 56),
            font_size: if size.cells() <= 100 { 26 } else { 18 },
            background: "#263538",
            move_seconds: 0.4,
            jumps: false,
        };
        let mut animation = Animation::new(look, size.width(), size.height(), self.summary());
        (1..size.cells()).for_each(|tile| animation.add(tile.to_string(), "#1f2a2b"));
        let place = |animation: &mut Animation, tile: u16, cell: usize| {
            animation.place(usize::from(tile) - 1, cell, self.goal.tiles()[cell] == tile);
        };
        for (cell, &tile) in self.board.tiles().iter().enumerate().filter(|(_, tile)| **tile > 0) {
            place(&mut animation, tile, cell);
        }
        let (mut board, mut blank) = (self.board.clone(), self.board.blank());
        for slide in self.metric.moves(self.steps.as_deref().unwrap_or_default()) {
            animation.advance();
            for &step in slide {
                let cell = blank;
                let tile = board.step(&mut blank, step);
                place(&mut animation, tile.ok_or_else(|| Error::new("a step is illegal"))?, cell);
            }
        }
        Ok(animation.to_string())
    }
}
