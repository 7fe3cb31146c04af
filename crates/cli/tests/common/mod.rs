//! Runs the real program, with a cache of its own.

#![allow(dead_code, reason = "each test file uses its own part")]

#[cfg(unix)]
pub mod signals;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use serde_json::Value;

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Waits for `child` to end.
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("the program writes UTF-8");
        Self { status: output.status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.status.code(),
            Some(code),
            "stdout:\n{:.2000}\nstderr:\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Each line of `--json` output.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The field `name` of each line of `--json` output.
    #[track_caller]
    pub fn each(&self, name: &str) -> Vec<Value> {
        self.json().into_iter().map(|mut line| line[name].take()).collect()
    }
}

/// The program with `arguments`, split as a shell would, and all three streams piped.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilegap"));
    command.args(shlex::split(arguments).expect("balanced quotes"));
    piped(&mut command);
    command
}

/// Gives `command` the tests' cache, and pipes all three streams.
pub fn piped(command: &mut Command) -> &mut Command {
    command.env("TILEGAP_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

/// An output that nobody reads.
pub fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

/// Runs `command` to its end on `input`.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The program may refuse its input before it has read it all.
        scope.spawn(move || drop(stdin.write_all(input)));
        Run::of(child)
    })
}

/// Runs the program with `arguments` on `input`.
pub fn tilegap(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    feed(&mut command(arguments), input)
}

/// A public data set with known answers, from the folder `shared` beside the project.
pub fn shared_data(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
