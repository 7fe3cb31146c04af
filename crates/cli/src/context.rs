//! What every command runs with: its limits, the terminal, and the two output streams.

use std::hash::{BuildHasher, RandomState};
use std::io::{ErrorKind, IsTerminal, Write, stderr, stdout};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use tilegap::cache::Cache;
use tilegap::{Cancel, Control, Error};

use crate::exit::{Exit, Failure};
use crate::meter::Meter;
use crate::{message, signal};

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Output and limits")]
pub struct Settings {
    /// Print one JSON object a line
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, display_order = 101, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The time for each puzzle: 10s, 500ms, 2m or bare seconds
    #[arg(long, global = true, display_order = 102, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The memory for tables and search together, as in 2G [default: what the machine allows]
    #[arg(long, global = true, display_order = 103, value_name = "BYTES", value_parser = bytes)]
    memory: Option<u64>,
}

fn duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or_else(|| "write a time such as 10s, 500ms, 2m or 1.5".to_owned())
}

fn bytes(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes
        .filter(|&bytes| bytes >= 1 << 20)
        .ok_or_else(|| "write a size of at least 1M, such as 500M or 2G".to_owned())
}

/// What a command does once nobody reads its output.
#[derive(Clone, Copy)]
pub enum ClosedPipe {
    /// Its output is all that it is for.
    Stop,
    /// Its exit code is a verdict, or it has work to finish.
    GoOn,
}

pub struct Context {
    pub json: bool,
    /// Whether standard output takes colour.
    pub colour: bool,
    pub time_limit: Option<Duration>,
    /// Threads, memory, signals and progress. It has no deadline, since `time_limit` is for each puzzle.
    pub control: Control,
    pub cancel: Cancel,
    /// What `--memory` says.
    pub memory: Option<u64>,
    meter: Option<Arc<Meter>>,
    closed_pipe: ClosedPipe,
}

impl Context {
    pub fn new(settings: Settings, closed_pipe: ClosedPipe) -> Self {
        let Settings { json, threads, time_limit, memory } = settings;
        let cancel = Cancel::default();
        signal::catch(&cancel);
        let mut control = Control::new().with_cancel(cancel.clone());
        if let Some(threads) = threads {
            control = control.with_threads(threads.get());
        }
        if let Some(bytes) = memory {
            control = control.with_memory(bytes);
        }
        let meter = stderr().is_terminal().then(|| Arc::new(Meter::new()));
        if let Some(meter) = meter.clone() {
            control = control.with_observer(move |progress| meter.show(progress));
        }
        // Making the stream switches a Windows console to ANSI, if it can be.
        let colour =
            !json && AutoStream::auto(stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self { json, colour, time_limit, control, cancel, memory, meter, closed_pipe }
    }

    /// The table cache, with the room that `--memory` gives it.
    pub fn cache(&self) -> Cache {
        Cache::standard().with_limit(self.memory.unwrap_or(0))
    }

    /// The limits of a command that is one job, for which `time_limit` starts now.
    pub fn timed_control(&self) -> Control {
        self.control.clone().with_time_limit(self.time_limit.unwrap_or(Duration::MAX))
    }

    /// `given`, or else a random seed, which is shown on a terminal so that the run can be repeated.
    pub fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            // Below 2^53, so that every JSON reader keeps it exact.
            let seed = RandomState::new().hash_one(()) >> 11;
            if stderr().is_terminal() {
                self.note(&format!("seed {seed}"));
            }
            seed
        })
    }

    /// Writes results to standard output at once. A failure stops all work.
    pub fn print(&self, text: &[u8]) -> Result<(), Failure> {
        self.clear_meter();
        let mut stdout = stdout().lock();
        let Err(error) = stdout.write_all(text).and_then(|()| stdout.flush()) else {
            return Ok(());
        };
        let failure = match (error.kind(), self.closed_pipe) {
            (ErrorKind::BrokenPipe, ClosedPipe::GoOn) => return Ok(()),
            (ErrorKind::BrokenPipe, ClosedPipe::Stop) => Failure::ClosedPipe,
            _ => Failure::io(format!("cannot write the output: {error}")),
        };
        self.cancel.cancel();
        Err(failure)
    }

    /// Writes a line to standard error. If that fails, there is nowhere left to say so.
    pub fn note(&self, line: &str) {
        self.clear_meter();
        let _ = writeln!(anstream::stderr(), "{line}");
    }

    /// Shows `error` on standard error, with its line of `source` marked.
    pub fn complain(&self, source: Option<&str>, error: &Error) {
        self.note(&message::error(source, error));
    }

    /// Reports how a command ended, and gives its exit code.
    pub fn finish(&self, result: Result<Exit, Failure>) -> Exit {
        self.clear_meter();
        match result {
            Ok(_) if self.cancel.is_cancelled() => Exit::Interrupted,
            Ok(exit) => exit,
            Err(Failure::ClosedPipe) => Exit::Success,
            Err(Failure::Error(error)) => {
                self.complain(None, &error);
                Exit::BadInput
            }
        }
    }

    fn clear_meter(&self) {
        if let Some(meter) = &self.meter {
            meter.clear();
        }
    }
}
