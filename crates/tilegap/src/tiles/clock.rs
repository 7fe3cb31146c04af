//! The time by which work is scheduled.

use std::time::Duration;

use tilegap_search::Control;
use web_time::Instant;

/// Seconds since the work on a board began.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clock {
    Wall(Instant),
    /// Time passes only as nodes are generated, so a run can be repeated exactly.
    #[cfg(test)]
    Nodes {
        node_seconds: f64,
        limit: f64,
    },
}

impl Clock {
    pub fn start() -> Self {
        Self::Wall(Instant::now())
    }

    /// The time now, when so many nodes have been generated.
    pub fn seconds(self, _nodes: u64) -> f64 {
        match self {
            Self::Wall(started) => started.elapsed().as_secs_f64(),
            #[cfg(test)]
            Self::Nodes { node_seconds, .. } => _nodes as f64 * node_seconds,
        }
    }

    /// Infinite without a time limit.
    pub fn seconds_left(self, _nodes: u64, control: &Control) -> f64 {
        match self {
            Self::Wall(_) => control.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64()),
            #[cfg(test)]
            Self::Nodes { limit, .. } => (limit - self.seconds(_nodes)).max(0.0),
        }
    }

    /// `control`, stopping after so many more `seconds` at the latest.
    pub fn limited(self, control: &Control, seconds: f64) -> Control {
        match (self, Duration::try_from_secs_f64(seconds.max(0.0))) {
            (Self::Wall(_), Ok(limit)) => control.clone().with_time_limit(limit),
            _ => control.clone(),
        }
    }
}
