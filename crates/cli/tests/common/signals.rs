//! Signals to the program.

use std::ffi::c_int;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};

use super::Run;

/// The signals that stop work.
pub const STOPS: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// Starts `command` with just these of [`STOPS`] ignored, whatever the tests have inherited.
pub fn spawn_ignoring(ignored: &'static [c_int], mut command: Command) -> Child {
    // SAFETY: between fork and exec this calls only `signal`, which is async-signal-safe.
    unsafe {
        command.pre_exec(move || {
            for signal in STOPS {
                let is_ignored = ignored.contains(&signal);
                libc::signal(signal, if is_ignored { libc::SIG_IGN } else { libc::SIG_DFL });
            }
            Ok(())
        });
    }
    command.spawn().unwrap()
}

pub fn send(signal: c_int, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Run {
    #[track_caller]
    pub fn dies_of(self, signal: c_int) -> Self {
        assert_eq!(self.status.signal(), Some(signal), "{}: {}", self.status, self.stderr);
        self
    }
}
