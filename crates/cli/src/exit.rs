//! The ways in which a command ends.

use std::process::ExitCode;

use tilegap::{Error, ErrorKind};

/// An exit code. Where a batch earns several, the greatest in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    /// A limit left a puzzle unknown, or short of the proof that was asked for.
    Limit,
    /// A check found something wrong.
    Wrong,
    BadInput,
    Interrupted,
    /// The code that a contest system expects of its checker.
    Checker(u8),
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Wrong => 1,
            Exit::BadInput => 2,
            Exit::Limit => 3,
            Exit::Interrupted => 130,
            Exit::Checker(code) => code,
        })
    }
}

/// Why a command cannot go on.
#[derive(Debug)]
pub enum Failure {
    /// Bad arguments or input, or a file that cannot be read or written.
    Error(Error),
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Error(Error::new(message))
    }

    /// A failure to read or write.
    pub fn io(message: String) -> Self {
        Self::Error(Error::new(message).of_kind(ErrorKind::Io))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}
