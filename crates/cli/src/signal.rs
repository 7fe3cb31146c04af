//! Ctrl-C, SIGTERM and SIGHUP: work stops and is reported, and then the process dies of the signal.

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

use signal_hook::consts::*;
use signal_hook::low_level;
use tilegap::Cancel;

/// A signal that follows the first within this time is taken as the same, since `timeout` sends two.
const REPEAT_MILLISECONDS: u64 = 300;

/// The last signal caught, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// When the first one came, in milliseconds from [`catch`].
static FIRST: AtomicU64 = AtomicU64::new(u64::MAX);

/// Makes the signals switch `cancel`. A second one ends the process, which may be blocked on a pipe.
pub fn catch(cancel: &Cancel) {
    let started = Instant::now();
    for signal in stop_signals() {
        let cancel = cancel.clone();
        let handle = move || {
            let now = started.elapsed().as_millis() as u64;
            if now.saturating_sub(FIRST.fetch_min(now, SeqCst)) > REPEAT_MILLISECONDS {
                die_of(signal);
            }
            CAUGHT.store(signal, SeqCst);
            cancel.cancel();
        };
        // SAFETY: the handler only reads the clock, touches atomics and ends the process, all by
        // async-signal-safe calls. Should it be refused, the signal still ends the process.
        let _ = unsafe { low_level::register(signal, handle) };
    }
    // Past `ulimit -f` a write should fail as on a full disk, not end the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    );
}

/// Ends the process if a signal was caught. A shell stops its loop only for a child that dies so.
pub fn die_if_caught() {
    match CAUGHT.load(SeqCst) {
        0 => {}
        signal => die_of(signal),
    }
}

fn die_of(signal: c_int) -> ! {
    // Windows has no death by a signal, and a container's first process is immune to it.
    if cfg!(unix) && std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(128 + signal)
}

/// Those that the parent has not set to be ignored, as `nohup` and a script's `&` do.
#[cfg(unix)]
fn stop_signals() -> impl Iterator<Item = c_int> {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn stop_signals() -> [c_int; 1] {
    [SIGINT]
}
