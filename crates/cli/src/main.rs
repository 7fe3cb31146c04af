//! The `tilegap` command line. It reads arguments and text, and prints; the library does the rest.

mod check;
mod context;
mod draw;
mod exit;
mod gaps;
mod input;
mod items;
mod judge;
mod message;
mod meter;
mod report;
mod signal;
mod svg;
mod tables;
mod tiles;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use context::{ClosedPipe, Context, Settings};
use exit::{Exit, Failure};

/// Shortest solutions, with proof, to sliding-tile puzzles and the patience games Gap and Gaps
#[derive(Parser)]
#[command(name = "tilegap", version, max_term_width = 100)]
#[command(after_help = "Examples:
  tilegap tiles solve -b \"2 3 4/1 5 x/7 6 8\"
  tilegap tiles generate --size 4x4 --count 100 | tilegap tiles solve --json
  tilegap gaps generate --winnable | tilegap gaps solve
  tilegap judge hdu1067 deals.in

Exit codes: 0 answered, 1 a check failed, 2 bad input, 3 a limit was reached, 130 interrupted")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Sliding-tile puzzles of any size
    #[command(subcommand, after_help = "Example:\n  tilegap tiles solve -b \"2 3 4/1 5 x/7 6 8\"")]
    Tiles(tiles::Command),
    /// The patience games Gap and Gaps (Montana)
    #[command(
        subcommand,
        after_help = "Example:\n  tilegap gaps generate --winnable | tilegap gaps solve"
    )]
    Gaps(gaps::Command),
    /// The cache of tables that speed up tile searches
    #[command(subcommand, after_help = "Example:\n  tilegap tables build --size 4x4")]
    Tables(tables::Command),
    Judge(judge::Arguments),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  tilegap completions bash > ~/.local/share/bash-completion/completions/tilegap"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn closed_pipe(&self) -> ClosedPipe {
        match self {
            Self::Tiles(tiles::Command::Check(_) | tiles::Command::Review(_))
            | Self::Gaps(gaps::Command::Check(_) | gaps::Command::Review(_))
            | Self::Tables(_) => ClosedPipe::GoOn,
            Self::Judge(arguments) if arguments.is_check() => ClosedPipe::GoOn,
            _ => ClosedPipe::Stop,
        }
    }
}

fn run(command: Command, context: &Context) -> Result<Exit, Failure> {
    match command {
        Command::Tiles(command) => command.run(context),
        Command::Gaps(command) => command.run(context),
        Command::Tables(command) => command.run(context),
        Command::Judge(arguments) => arguments.run(context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tilegap", &mut script);
            context.print(&script).map(|()| Exit::Success)
        }
    }
}

/// Shows what clap has to say in place of a command: a mistake, the help or the version.
fn usage(mut error: clap::Error) -> ExitCode {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) {
        let commands: Vec<_> = (Arguments::command().get_subcommands())
            .filter(|group| group.find_subcommand(word).is_some())
            .map(|group| format!("tilegap {group} {word}"))
            .collect();
        if !commands.is_empty() {
            error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(commands));
        }
    }
    let _ = error.print();
    let is_checker = |word: std::ffi::OsString| word.as_encoded_bytes().starts_with(b"--checker");
    ExitCode::from(match error.use_stderr() {
        false => Exit::Success,
        // To testlib, exit 2 would blame the contestant.
        true if std::env::args_os().any(is_checker) => judge::JURYS_FAULT,
        true => Exit::BadInput,
    })
}

fn main() -> ExitCode {
    let Arguments { command, settings } = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return usage(error),
    };
    let context = Context::new(settings, command.closed_pipe());
    let exit = context.finish(run(command, &context));
    signal::die_if_caught();
    exit.into()
}
