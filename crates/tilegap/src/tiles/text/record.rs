//! What a caller says about some text, and what the text says about each board.

use std::borrow::Cow;

use super::Notation;
use crate::Snippet;
use crate::tiles::{Board, Goal, Metric, Options, Size};

/// What settles text that could be read in more than one way. Whatever is given here beats what
/// the text states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Every board's size. Needed only for a flat list that is not a square.
    pub size: Option<Size>,
    /// The fields to ignore at the start of each line.
    pub skip_columns: usize,
    /// The fields to ignore at the end of each line.
    pub skip_last: usize,
    /// The boards come in twos: a start, then its goal.
    pub pairs: bool,
    /// Every board's goal. One that is a board gives flat lists their shape.
    pub goal: Option<Goal>,
    /// Every board's metric.
    pub metric: Option<Metric>,
}

impl Layout {
    /// Boards of `size`, if there is one, and nothing else given.
    pub fn of_size(size: Option<Size>) -> Self {
        Self { size, ..Self::default() }
    }

    /// The default options, with the goal and metric that are given here.
    pub fn options(&self) -> Options {
        let (goal, metric) =
            (self.goal.clone().unwrap_or_default(), self.metric.unwrap_or_default());
        Options { goal, metric, ..Options::default() }
    }

    /// The size that is given, or else that of a goal that is a board.
    pub fn shape(&self) -> Option<Size> {
        self.size.or(self.goal.as_ref().and_then(Goal::size))
    }
}

/// A board, with whatever its text states about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The board.
    pub board: Board,
    /// Boxed, since most boards come alone and by the million.
    stated: Option<Box<Stated>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stated {
    pub goal: Option<Goal>,
    pub metric: Option<Metric>,
    pub solution: Option<Snippet>,
    pub notation: Option<Notation>,
    pub name: Option<String>,
}

impl From<Board> for Record {
    fn from(board: Board) -> Self {
        Self { board, stated: None }
    }
}

impl Record {
    pub(super) fn state(&mut self) -> &mut Stated {
        self.stated.get_or_insert_default()
    }

    /// The goal that the text states.
    pub fn goal(&self) -> Option<&Goal> {
        self.stated.as_ref()?.goal.as_ref()
    }

    /// The metric that the text states.
    pub fn metric(&self) -> Option<Metric> {
        self.stated.as_ref()?.metric
    }

    /// The moves that came with the board.
    pub fn solution(&self) -> Option<&Snippet> {
        self.stated.as_ref()?.solution.as_ref()
    }

    /// The notation that the text states for them.
    pub fn notation(&self) -> Option<Notation> {
        self.stated.as_ref()?.notation
    }

    /// Whose they are.
    pub fn name(&self) -> Option<&str> {
        self.stated.as_ref()?.name.as_deref()
    }

    /// `options` with the goal and metric that the text states.
    pub fn options<'a>(&self, options: &'a Options) -> Cow<'a, Options> {
        let mut options = Cow::Borrowed(options);
        if let Some(goal) = self.goal() {
            options.to_mut().goal = goal.clone();
        }
        if let Some(metric) = self.metric() {
            options.to_mut().metric = metric;
        }
        options
    }
}
