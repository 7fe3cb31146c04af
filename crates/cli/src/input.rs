//! Where text comes from: files, `--board` or standard input.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use tilegap::{Cancel, Error, ErrorKind};

use crate::context::Context;

/// UTF-8 text.
pub type Text = Box<dyn Read + Send>;

#[derive(clap::Args)]
pub struct Input {
    /// Files of puzzles; `-` is standard input, the default
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The puzzle itself, with `/` between rows
    #[arg(short, long, value_name = "TEXT", conflicts_with = "files", allow_hyphen_values = true)]
    board: Option<String>,
}

impl Input {
    /// One puzzle, as if given with `--board`.
    pub fn of(puzzle: String) -> Self {
        Self { files: Vec::new(), board: Some(puzzle) }
    }

    /// Whether the puzzle was given on the command line.
    pub fn is_argument(&self) -> bool {
        self.board.is_some()
    }

    /// Each source's name, if it has one, and its text. Files are opened one at a time.
    pub fn sources<'a>(
        &'a self,
        context: &'a Context,
    ) -> impl Iterator<Item = (Option<String>, Result<Text, Error>)> + Send {
        let argument =
            self.board.clone().map(|text| (None, Ok(Box::new(Cursor::new(text)) as Text)));
        let standard = (self.files.is_empty() && argument.is_none()).then_some(Path::new("-"));
        let paths = self.files.iter().map(PathBuf::as_path).chain(standard);
        argument.into_iter().chain(paths.map(|path| (name(path), open_puzzles(path, context))))
    }
}

/// What messages call `path`. Standard input has no name.
pub fn name(path: &Path) -> Option<String> {
    (path != "-").then(|| path.to_string_lossy().replace(char::is_control, "\u{fffd}"))
}

/// The text of a file, or of standard input for `-`. A byte-order mark decides the encoding.
pub fn open(path: &Path, context: &Context) -> Result<Text, Error> {
    let bytes = raw(path, &context.cancel).map_err(|error| unreadable(&error))?;
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
}

/// As [`open`], with the file's name in the error.
pub fn open_named(path: &Path, context: &Context) -> Result<Text, Error> {
    open(path, context).map_err(|error| in_file(name(path).as_deref(), &error))
}

/// As [`open`], for an argument that may be a puzzle given where a file's name belongs.
fn open_puzzles(path: &Path, context: &Context) -> Result<Text, Error> {
    let is_word = |end: &str| end.starts_with(char::is_alphabetic);
    let has_extension = path.extension().and_then(|end| end.to_str()).is_some_and(is_word);
    open(path, context).map_err(|error| match has_extension || path == "-" || path.exists() {
        true => error,
        false => Error::new(format!("{error}; if this is the puzzle itself, put -b before it"))
            .of_kind(error.kind()),
    })
}

/// The whole of a file of moves, or of a goal.
pub fn read_whole(path: &Path, context: &Context) -> Result<String, Error> {
    const MAX_BYTES: u64 = 1 << 28;
    let mut text = Vec::new();
    let error = match open_named(path, context)?.take(MAX_BYTES + 1).read_to_end(&mut text) {
        Ok(bytes) if bytes as u64 <= MAX_BYTES => return Ok(String::from_utf8_lossy(&text).into()),
        Ok(_) => Error::new(format!("this file may take at most {} MiB", MAX_BYTES >> 20))
            .of_kind(ErrorKind::TooLarge),
        Err(error) => unreadable(&error),
    };
    Err(in_file(name(path).as_deref(), &error))
}

pub fn unreadable(error: &io::Error) -> Error {
    Error::new(format!("cannot read: {error}")).of_kind(ErrorKind::Io)
}

/// `error` as one line that starts with its file's name, if there is one.
pub fn in_file(name: Option<&str>, error: &Error) -> Error {
    let name = name.map_or(String::new(), |name| format!("{name}: "));
    Error::new(format!("{name}{error}")).of_kind(error.kind())
}

fn raw(path: &Path, cancel: &Cancel) -> io::Result<Text> {
    // Only `Stdin` turns a Windows console's UTF-16 into UTF-8, and ends at Ctrl-Z.
    if path == "-" && io::stdin().is_terminal() {
        return Ok(Box::new(Interruptible::new(io::stdin(), cancel.clone())));
    }
    let file = if path == "-" { standard_input()? } else { File::open(path)? };
    match file.metadata().map(|metadata| metadata.file_type()) {
        Ok(kind) if kind.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(kind) if kind.is_file() => Ok(Box::new(file)),
        _ => Ok(Box::new(Interruptible::new(file, cancel.clone()))),
    }
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}

/// A pipe or a terminal, read by a thread of its own so that a signal need not wait for more input.
struct Interruptible {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    cancel: Cancel,
}

impl Interruptible {
    fn new(mut source: impl Read + Send + 'static, cancel: Cancel) -> Self {
        let (sender, blocks) = sync_channel(4);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                let block = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
                if block.as_ref().is_ok_and(Vec::is_empty) || sender.send(block).is_err() {
                    return;
                }
            }
        });
        Self { blocks, block: Cursor::default(), cancel }
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            if self.cancel.is_cancelled() {
                return Err(io::Error::other("interrupted"));
            }
            match self.blocks.recv_timeout(Duration::from_millis(50)) {
                Ok(block) => self.block = Cursor::new(block?),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.block.read(buffer)
    }
}
