//! Cores shared between a batch and the searches inside it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::{panic, thread};

/// A count of the cores in use. Taking a lent core back never blocks: the threads briefly
/// outnumber the cores instead.
#[derive(Debug, Default)]
pub(crate) struct Cores {
    total: OnceLock<usize>,
    /// Busy threads besides the first.
    helpers: AtomicIsize,
}

impl Cores {
    pub(crate) fn exactly(total: usize) -> Self {
        Self { total: total.into(), helpers: AtomicIsize::new(0) }
    }

    pub(crate) fn total(&self) -> usize {
        *self.total.get_or_init(crate::machine::cores)
    }

    pub(crate) fn crew(&self) -> Crew<'_> {
        let most = self.total() as isize - 1;
        let busy = self.helpers.fetch_max(most, Relaxed);
        Crew { cores: self, helpers: (most - busy).max(0) as usize }
    }

    pub(crate) fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.helpers.fetch_sub(1, Relaxed);
        let result = wait();
        self.helpers.fetch_add(1, Relaxed);
        result
    }
}

/// The calling thread and the cores that it has borrowed. See [`Control::crew`](crate::Control::crew).
#[derive(Debug)]
pub struct Crew<'a> {
    cores: &'a Cores,
    helpers: usize,
}

impl Crew<'_> {
    /// The number of workers: at least one.
    #[inline]
    pub fn size(&self) -> usize {
        // Where no thread can be spawned, saying so keeps the code for it out of the download.
        let is_alone = cfg!(all(target_family = "wasm", target_os = "unknown"));
        if is_alone { 1 } else { self.helpers + 1 }
    }

    /// Runs `work(0)` on this thread and `work(1)`, `work(2)` … beside it, and returns their results.
    pub fn run<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        if self.size() == 1 {
            return vec![work(0)];
        }
        let work = &work;
        thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..self.size()).map(|id| scope.spawn(move || work(id))).collect();
            let mut results = vec![work(0)];
            for helper in helpers {
                results.push(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        })
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.cores.helpers.fetch_sub(self.helpers as isize, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crew_takes_only_free_and_lent_cores() {
        let cores = Cores::exactly(3);
        let outer = cores.crew();
        assert_eq!(outer.run(|id| id), [0, 1, 2]);
        assert_eq!(cores.crew().size(), 1);
        assert_eq!(cores.idle(|| cores.crew().size()), 2);
        drop(outer);
        assert_eq!(cores.crew().size(), 3);
    }
}
