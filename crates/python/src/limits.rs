//! Runs work within its limits, without the GIL, and stops it at Ctrl-C.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{panic, thread};

use parking_lot::Mutex;
use pyo3::prelude::*;
use tilegap::batch::{self, Load, Weight};
use tilegap::{Cancel, Control};

use crate::input::Natural;
use crate::report::refuse;

const LEAST_MEMORY: u64 = 1 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// `(time_limit, threads, memory)`
pub struct Limits {
    /// For each puzzle.
    pub time: Option<Duration>,
    control: Control,
}

impl<'py> FromPyObject<'_, 'py> for Limits {
    type Error = PyErr;

    fn extract(limits: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (time, threads, memory): (Option<Bound<'py, PyAny>>, Option<Natural>, Option<Natural>) =
            limits.extract()?;
        let mut control = Control::new();
        match threads {
            Some(Natural(0)) => return Err(refuse("threads must be at least 1")),
            Some(Natural(threads)) => {
                control = control.with_threads(usize::try_from(threads).unwrap_or(usize::MAX))
            }
            None => {}
        }
        match memory {
            Some(Natural(..LEAST_MEMORY)) => {
                return Err(refuse(format!("memory is in bytes, and at least {LEAST_MEMORY}")));
            }
            Some(Natural(bytes)) => control = control.with_memory(bytes),
            None => {}
        }
        Ok(Self { time: time.as_ref().map(duration).transpose()?, control })
    }
}

fn duration(time: &Bound<'_, PyAny>) -> PyResult<Duration> {
    let duration = match (time.extract::<f64>(), time.extract::<String>()) {
        (Ok(f64::INFINITY), _) => Some(Duration::MAX),
        (Ok(seconds), _) => Duration::try_from_secs_f64(seconds).ok(),
        (_, Ok(text)) => humantime::parse_duration(&text).ok(),
        _ => time.extract().ok(),
    };
    duration.ok_or_else(|| refuse("time_limit is seconds, a timedelta, or text such as '500ms'"))
}

/// Runs Python's signal handlers. A daemon thread may get here while the interpreter shuts down,
/// when it can no longer be attached to.
fn check_signals() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

impl Limits {
    /// Runs `work`. Python hears signals only on its own thread, so unless the work is light it
    /// gets another thread while this one listens.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        weight: Weight,
        work: impl FnOnce(&Control) -> T + Send,
    ) -> PyResult<T> {
        if weight == Weight::Light {
            return Ok(py.detach(|| work(&self.control)));
        }
        let cancel = Cancel::default();
        let control = self.control.clone().with_cancel(cancel.clone());
        py.detach(|| {
            let (running, ended) = channel::<()>();
            thread::scope(|scope| {
                let worker = scope.spawn(move || {
                    let _running = running;
                    work(&control)
                });
                let mut signal = Ok(());
                while signal.is_ok()
                    && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
                {
                    signal = check_signals();
                }
                cancel.cancel();
                let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                signal.map(|()| result)
            })
        })
    }

    /// Runs the `work` on one board, in the way that suits its `weight`.
    pub fn run_board<T: Send>(
        &self,
        py: Python<'_>,
        weight: Weight,
        work: impl FnOnce(&Control) -> T + Send,
    ) -> PyResult<T> {
        match weight {
            Weight::Heavy => self.run_briefly(py, work),
            weight => self.run(py, weight, work),
        }
    }

    /// Runs `work`, which may end in less time than a thread takes to start, and which reports
    /// its progress often if it does not. It stays on this thread, and listens as it reports.
    pub fn run_briefly<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Control) -> T + Send,
    ) -> PyResult<T> {
        let (cancel, caller) = (Cancel::default(), thread::current().id());
        let heard = Arc::new(Mutex::new((Instant::now(), Ok(()))));
        let (switch, latest) = (cancel.clone(), heard.clone());
        let control = self.control.clone().with_cancel(cancel).with_observer(move |_| {
            if thread::current().id() == caller
                && let (last, signal @ Ok(())) = &mut *latest.lock()
                && last.elapsed() > SIGNAL_INTERVAL
            {
                (*signal, *last) = (check_signals(), Instant::now());
                if signal.is_err() {
                    switch.cancel();
                }
            }
        });
        let result = py.detach(|| work(&control));
        std::mem::replace(&mut heard.lock().1, Ok(())).map(|()| result)
    }

    /// The results of `work` on each item, on all cores and in order, or the first failure.
    pub fn map<T: Send, S: Default, R: Send>(
        &self,
        py: Python<'_>,
        items: impl Iterator<Item = T> + Send,
        weight: impl Fn(&T) -> Weight + Send + Sync,
        work: impl Fn(&mut S, T, Load, &Control) -> PyResult<R> + Send + Sync,
    ) -> PyResult<Vec<R>> {
        self.run(py, Weight::Heavy, |control| {
            let mut results = Vec::new();
            let work = |state: &mut S, item, load, some: &mut Vec<_>| {
                some.push(work(state, item, load, control))
            };
            let keep = |some: Vec<PyResult<R>>| {
                some.into_iter().try_for_each(|result| result.map(|result| results.push(result)))
            };
            batch::run(batch::chunked(items), control, weight, work, keep).map(|()| results)
        })?
    }
}
