//! Turns time into beam width.

use std::time::Duration;

use tilegap_search::beam::{Beam, Layer, Scored};
use tilegap_search::{Control, Progress, Stop};
use web_time::Instant;

/// The guess at a search's speed, in states a second, and how many seconds of measurement it is worth.
const FIRST_RATE: f64 = 3e6;
const FIRST_SECONDS: f64 = 3e-4;

/// What the observer is told.
#[derive(Clone, Copy, Default)]
pub struct News {
    pub lower_bound: u32,
    pub best: Option<u32>,
    pub nodes: u64,
}

impl News {
    pub fn report(self, control: &Control) {
        let Self { lower_bound, best, nodes } = self;
        control.report(Progress::Search { lower_bound, best, nodes, iteration_done: None });
    }
}

/// Paces beams so that a job ends when its time does. Only `control` ever cuts one short.
pub struct Effort<'a> {
    pub control: &'a Control,
    pub news: &'a mut News,
    started: Instant,
    time: Duration,
    states: f64,
}

impl<'a> Effort<'a> {
    pub fn new(time: Duration, news: &'a mut News, control: &'a Control) -> Self {
        Self { control, news, started: Instant::now(), time, states: 0.0 }
    }

    /// A job that gets this `share` of the time that is left.
    pub fn part(&mut self, share: f64) -> Effort<'_> {
        Effort::new(self.time_left().mul_f64(share), self.news, self.control)
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    /// The width at which so many more `layers` use the time that is left, at the speed so far.
    pub fn width(&self, layers: f64) -> usize {
        let seconds = self.started.elapsed().as_secs_f64();
        let rate = (self.states + FIRST_RATE * FIRST_SECONDS) / (seconds + FIRST_SECONDS);
        (rate * (self.time.as_secs_f64() - seconds) / layers.max(1.0)) as usize
    }

    /// Advances `beam`, as wide as asked if that fits in memory.
    pub fn advance<P: Scored>(
        &mut self,
        beam: &mut Beam<'_, P>,
        width: usize,
    ) -> Result<Layer, Stop> {
        // Asking for the default limit costs more than a narrow layer. Tables may hold half.
        let width = match width {
            ..256 => width,
            _ => width.min(Beam::<P>::widest(self.control.memory() / 2, 16)),
        };
        let before = beam.nodes();
        let layer = beam.advance(width, self.control)?;
        self.states += beam.width() as f64;
        let earlier = self.news.nodes;
        self.news.nodes += beam.nodes() - before;
        if earlier >> 16 != self.news.nodes >> 16 {
            self.news.report(self.control);
        }
        Ok(layer)
    }
}
