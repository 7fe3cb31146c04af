//! Turns time into beam width.

use std::time::Duration;

use tilegap_search::beam::{Beam, InPlaceBeam, Layer, Reversible, Scored};
use tilegap_search::{Control, Nodes, Progress, Stop, simd};

use crate::tiles::clock::Clock;

/// A beam's nominal speed, in states a second. It counts as much as this many seconds of measurement.
const NOMINAL_RATE: f64 = 3e6;
const PRIOR_SECONDS: f64 = 3e-4;
/// A job that has taken this many times its time is overdue.
const OVERDUE: f64 = 5.0;
/// An in-place beam that was any wider would find few more scores and classes.
const MOST_IN_PLACE: usize = 1 << 15;
/// The memory for each of its states, with the slides from it.
const LEAF_BYTES: u64 = 4096;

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
    /// Of jobs that run side by side, only one reports its progress.
    reports: bool,
}

impl<'a> Effort<'a> {
    pub fn new(seconds: f64, tally: &'a mut Tally, control: &'a Control) -> Self {
        let started = tally.seconds();
        Self { control, tally, started, ends: started + seconds, states: 0.0, reports: true }
    }

    /// A job that gets this `share` of the time that is left.
    pub fn part(&mut self, share: f64) -> Effort<'_> {
        self.within(self.time_left().as_secs_f64() * share)
    }

    /// A job that gets so many `seconds`, or else the time that is left.
    pub fn within(&mut self, seconds: f64) -> Effort<'_> {
        let seconds = seconds.min(self.time_left().as_secs_f64());
        Effort { reports: self.reports, ..Effort::new(seconds, self.tally, self.control) }
    }

    pub fn time_left(&self) -> Duration {
        Duration::from_secs_f64((self.ends - self.tally.seconds()).max(0.0))
    }

    /// Whether the job has taken several times as long as it should.
    pub fn is_overdue(&self) -> bool {
        self.tally.seconds() - self.started > OVERDUE * (self.ends - self.started)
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
        let before = beam.cost();
        let layer = beam.advance(width, self.control)?;
        self.count(before, beam.cost());
        Ok(layer)
    }

    /// The same for a `beam` whose state is changed in place.
    pub fn advance_in_place<P: Reversible>(
        &mut self,
        beam: &mut InPlaceBeam<P>,
        width: usize,
    ) -> Result<Layer, Stop> {
        let (control, before) = (self.control, beam.cost());
        let width = match width {
            ..256 => width,
            _ => width
                .min(MOST_IN_PLACE)
                .min((control.memory() / control.threads() as u64 / LEAF_BYTES) as usize),
        };
        let layer = simd::accelerated(
            #[inline(always)]
            || beam.advance(width, control),
        )?;
        self.count(before, beam.cost());
        Ok(layer)
    }

    /// Counts the work by which a beam's cost rose from `before` to `after`.
    fn count(&mut self, before: Nodes, after: Nodes) {
        let expanded = after.expanded - before.expanded;
        self.states += expanded as f64;
        let earlier = self.tally.beam_nodes;
        self.tally.beam_nodes += Nodes { generated: after.generated - before.generated, expanded };
        if self.reports && earlier.generated >> 16 != self.tally.beam_nodes.generated >> 16 {
            self.tally.report(self.control);
        }
    }

    /// Runs `job` 0, 1 … side by side for the time that is left: one on each free core, up to `most`.
    pub fn on_each_core<T: Send>(
        &mut self,
        most: usize,
        job: impl Fn(usize, &mut Effort<'_>) -> T + Sync,
    ) -> Vec<T> {
        let Self { control, tally: &mut tally, ends, reports, .. } = *self;
        let results = control.crew().run(|core| {
            let mut tally = tally;
            if core > 0 {
                tally.beam_nodes = Nodes::default();
            }
            let reports = reports && core == 0;
            let mut effort = Effort { ends, reports, ..Effort::new(0.0, &mut tally, control) };
            ((core < most).then(|| job(core, &mut effort)), tally.beam_nodes)
        });
        self.tally.beam_nodes = results.iter().fold(Nodes::default(), |sum, one| sum + one.1);
        results.into_iter().filter_map(|(result, _)| result).collect()
    }
}
