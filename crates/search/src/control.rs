//! The one handle through which a search meets limits, threads and its observer.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::cores::{Cores, Crew};
use crate::{Stop, machine};

/// A switch that stops searches from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search whose [`Control`] holds this switch. A signal handler may call it.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// News from work under way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress<'a> {
    /// A job of known size, such as building a table.
    Job {
        /// What is being done, for people to read.
        name: &'a str,
        /// The units done.
        done: u64,
        /// The units in all.
        total: u64,
    },
    /// A search for a solution.
    Search {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The length of the best solution so far.
        best: Option<u32>,
        /// The nodes generated so far.
        nodes: u64,
        /// The estimated share, from 0 to 1, of the current iteration that is done.
        iteration_done: Option<f64>,
    },
}

type Observer = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// Limits, cancellation, threads and progress for a search.
///
/// By default there is no time limit, and a search may use all the cores and most of the memory
/// that the process has. Clones share their cores, their [`Cancel`] and their observer.
///
/// ```
/// use std::time::Duration;
/// use tilegap_search::{Control, Stop};
///
/// let control = Control::new().with_threads(1).with_time_limit(Duration::ZERO);
/// assert_eq!(control.check(), Err(Stop::Time));
/// ```
#[derive(Clone, Default)]
pub struct Control {
    deadline: Option<Instant>,
    memory: Option<u64>,
    cancel: Cancel,
    cores: Arc<Cores>,
    observer: Option<Observer>,
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("time_left", &self.time_left())
            .field("memory", &self.memory)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

impl Control {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops searches once `limit` has passed from now, or at the earlier deadline already set.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        let deadlines = [self.deadline, Instant::now().checked_add(limit)];
        self.deadline = deadlines.into_iter().flatten().min();
        self
    }

    /// Keeps tables and searches within `bytes`.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Uses up to `threads` threads, the caller's included, and never more than 1,024.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.cores = Arc::new(Cores::exactly(threads.clamp(1, 1024)));
        self
    }

    /// Stops searches when `cancel` is switched.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Calls `observer` with news, often and from any thread, so it should be quick.
    #[must_use]
    pub fn with_observer(
        mut self,
        observer: impl Fn(Progress<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Whether work may go on. Searches ask every few thousand nodes.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The bytes that may be used. Without a set limit, the first call asks the system.
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(machine::default_memory)
    }

    /// The most threads that may run at once.
    pub fn threads(&self) -> usize {
        self.cores.total()
    }

    /// The calling thread and every core that is free now, held until the crew is dropped.
    ///
    /// Long work should take a new crew for each phase: in a batch, cores come free as the other
    /// puzzles finish.
    pub fn crew(&self) -> Crew<'_> {
        self.cores.crew()
    }

    /// Runs `wait`, which blocks, and meanwhile lends the caller's core to new crews.
    pub fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.cores.idle(wait)
    }

    /// Passes news to the observer.
    pub fn report(&self, progress: Progress<'_>) {
        if let Some(observer) = &self.observer {
            observer(progress);
        }
    }

    /// Reports a search that has a bound, and no solution yet.
    pub(crate) fn report_bound(&self, lower_bound: u32, nodes: u64) {
        self.report(Progress::Search { lower_bound, best: None, nodes, iteration_done: None });
    }
}
