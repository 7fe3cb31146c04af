//! Turns time into beam width.

use std::time::Duration;

use tilegap_search::beam::{Beam, Layer, Scored};
use tilegap_search::{Control, Nodes, Progress, Stop};

use crate::tiles::clock::Clock;

/// A beam's nominal speed, in states a second. It counts as much as this many seconds of measurement.
const NOMINAL_RATE: f64 = 3e6;
const PRIOR_SECONDS: f64 = 3e-4;

/// The results and the costs so far on one board.
#[derive(Clone, Copy)]
pub struct Tally {
    pub lower_bound: u32,
    pub best: Option<u32>,
    pub proof_nodes: Nodes,
    pub beam_nodes: Nodes,
    pub clock: Clock,
}

impl Tally {
    pub fn nodes(&self) -> Nodes {
        self.proof_nodes + self.beam_nodes
    }

    pub fn seconds(&self) -> f64 {
        self.clock.seconds(self.nodes().generated)
    }

    pub fn report(&self, control: &Control) {
        let (Self { lower_bound, best, .. }, nodes) = (*self, self.nodes().generated);
        control.report(Progress::Search { lower_bound, best, nodes, iteration_done: None });
    }
}

/// Sets the widths of beams so that a job ends when its time does. Only `control` ever cuts one short.
pub struct Effort<'a> {
    pub control: &'a Control,
    pub tally: &'a mut Tally,
    /// The times at which the job began and is to end.
    started: f64,
    ends: f64,
    /// The states that its own beams have kept.
    states: f64,
}

impl<'a> Effort<'a> {
    pub fn new(seconds: f64, tally: &'a mut Tally, control: &'a Control) -> Self {
        let started = tally.seconds();
        Self { control, tally, started, ends: started + seconds, states: 0.0 }
    }

    /// A job that gets this `share` of the time that is left.
    pub fn part(&mut self, share: f64) -> Effort<'_> {
        Effort::new(self.time_left().as_secs_f64() * share, self.tally, self.control)
    }

    pub fn time_left(&self) -> Duration {
        Duration::from_secs_f64((self.ends - self.tally.seconds()).max(0.0))
    }

    /// The width at which so many more `layers` use the time that is left, at the speed so far.
    pub fn width(&self, layers: f64) -> usize {
        let now = self.tally.seconds();
        let rate =
            (self.states + NOMINAL_RATE * PRIOR_SECONDS) / (now - self.started + PRIOR_SECONDS);
        (rate * (self.ends - now) / layers.max(1.0)) as usize
    }

    /// Advances `beam`, as wide as asked if that fits in memory.
    pub fn advance<P: Scored>(
        &mut self,
        beam: &mut Beam<'_, P>,
        width: usize,
    ) -> Result<Layer, Stop> {
        // Asking the system for its memory takes longer than a narrow layer. Half is left for tables.
        let width = match width {
            ..256 => width,
            _ => width.min(Beam::<P>::widest(self.control.memory() / 2, 16)),
        };
        let before = beam.nodes();
        let layer = beam.advance(width, self.control)?;
        self.states += beam.width() as f64;
        let earlier = self.tally.beam_nodes;
        self.tally.beam_nodes +=
            Nodes { generated: beam.nodes() - before, expanded: beam.width() as u64 };
        if earlier.generated >> 16 != self.tally.beam_nodes.generated >> 16 {
            self.tally.report(self.control);
        }
        Ok(layer)
    }
}
