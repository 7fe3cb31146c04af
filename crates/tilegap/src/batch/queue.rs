//! The items that wait, and which of them a worker may take next.

use std::collections::VecDeque;

/// The most light items in a *slice*: the items that a worker takes at once.
const SLICE: usize = 64;
/// The most items whose results may wait behind a slow one, unless there are workers enough to need
/// more.
const WINDOW: usize = 1024;

/// How much work an item may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Always next to none, so a worker takes several such items at once.
    Light,
    /// Perhaps a lot: it has a worker to itself.
    Heavy,
    /// It runs while nothing else does, with every core.
    Alone,
}

pub(super) struct Queue<I, T> {
    /// `None` while a worker reads, and after the end.
    pub chunks: Option<I>,
    pub items: VecDeque<T>,
    /// The number of items that workers have taken.
    pub taken: usize,
    /// The number whose results have been emitted.
    pub emitted: usize,
    /// The number of slices under way.
    pub running: usize,
    /// Whether one of them is [`Weight::Alone`].
    pub alone: bool,
    /// No more items will come.
    pub ended: bool,
    pub panicked: bool,
}

impl<I, T> Queue<I, T> {
    pub fn new(chunks: I) -> Self {
        Self {
            chunks: Some(chunks),
            items: VecDeque::new(),
            taken: 0,
            emitted: 0,
            running: 0,
            alone: false,
            ended: false,
            panicked: false,
        }
    }

    pub fn has_work_for_two(&self, weight: impl Fn(&T) -> Weight) -> bool {
        self.taken + self.items.len() > SLICE && !(self.ended && self.items.is_empty())
            || (self.items.len() > 1 && self.items.iter().any(|item| weight(item) == Weight::Heavy))
    }

    pub fn abandon(&mut self) {
        (self.chunks, self.ended) = (None, true);
        self.items.clear();
    }

    /// The next items for one of `workers`, unless it must wait.
    pub fn take_slice(&mut self, workers: usize, weight: impl Fn(&T) -> Weight) -> Option<Vec<T>> {
        let first = weight(self.items.front()?);
        if self.alone
            || (first == Weight::Alone && self.running > 0)
            || self.taken - self.emitted > WINDOW.max(3 * SLICE * workers)
        {
            return None;
        }
        // The last slices shrink, so that the workers finish together.
        let most = if self.ended && workers > 1 { self.items.len() / (2 * workers) } else { SLICE };
        let light = self
            .items
            .iter()
            .take(most.min(SLICE))
            .take_while(|item| weight(item) == Weight::Light)
            .count();
        self.alone = first == Weight::Alone;
        self.running += 1;
        self.taken += light.max(1);
        Some(self.items.drain(..light.max(1)).collect())
    }
}
