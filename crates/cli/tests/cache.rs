//! Whatever happens to the cache, answers stay right and nothing half-written stays for ever.
#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use common::signals::{STOPS, send, spawn_ignoring};
use common::{Run, closed_pipe, command, feed, tilegap};
use serde_json::Value;
use tempfile::TempDir;

/// Boards that are hard enough to earn tables, and a limit that keeps those small.
const GENERATE: &str = "tiles generate --size 4x4 --count 4 --seed 7";
const SOLVE: &str = "tiles solve --json --memory 8M";
const BUILD: &str = "tables build --size 4x4 --json --memory 8M";
/// It takes long enough to be caught at it.
const LONG_BUILD: &str = "tables build --size 5x5 --threads 1";

static BOARDS: LazyLock<String> = LazyLock::new(|| tilegap(GENERATE, "").exits(0).stdout);
static MOVES: LazyLock<Vec<Value>> =
    LazyLock::new(|| Folder::new().run(SOLVE, &BOARDS).exits(0).each("moves"));

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.env("TILEGAP_CACHE", self.0.path());
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        feed(&mut self.command(arguments), input)
    }

    fn files(&self, extension: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
    }

    fn tables(&self) -> Vec<PathBuf> {
        self.files("tilegap-table")
    }

    fn work(&self) -> Vec<PathBuf> {
        self.files("tilegap-work")
    }

    /// Starts a build, and returns once it is at work on a table.
    fn busy_builder(&self) -> Child {
        let mut child = spawn_ignoring(&[], self.command(LONG_BUILD));
        while self.work().is_empty() {
            assert!(child.try_wait().unwrap().is_none(), "the build ended unseen");
            std::thread::sleep(Duration::from_millis(1));
        }
        child
    }

    #[track_caller]
    fn assert_sound(&self) {
        assert_eq!(self.work(), [] as [PathBuf; 0]);
        self.run("tables verify", "").exits(0);
    }
}

#[track_caller]
fn assert_solves(command: &mut Command) {
    let run = feed(command, &*BOARDS).exits(0);
    assert_eq!((run.each("moves"), &*run.stderr), (MOVES.clone(), ""));
}

#[test]
fn tables_are_built_once_listed_proved_and_cleared() {
    let folder = Folder::new();
    let foreign = folder.0.path().join("notes.txt");
    fs::write(&foreign, "mine").unwrap();
    for build in [BUILD, "tables build --size 5x2 --metric mtm --json"] {
        for expected in ["built", "cached"] {
            let statuses = folder.run(build, "").exits(0).each("status");
            assert!(!statuses.is_empty() && statuses.iter().all(|status| status == expected));
        }
    }
    let names = folder.run("tables list --json", "").exits(0).each("name");
    assert_eq!(names.len(), folder.tables().len());
    assert_eq!(folder.run("tables verify --json", "").exits(0).each("name"), names);
    assert_eq!(folder.run("tables clear --json", "").exits(0).each("name"), names);
    assert!(folder.tables().is_empty() && foreign.exists());
}

/// A cache outlives the program that wrote it, and a file is trusted if its name, version and
/// checksum are in order. So a table that keeps its name may change only with the version.
#[test]
fn tables_change_only_with_the_formats_version() {
    const VERSION: u64 = 2;
    const CHECKSUMS: [(&str, u64); 6] = [
        ("stm-3x4-01b-2", 0x37eba006db61fc79),
        ("stm-3x4-2da-0", 0x30cb1321b538ff5a),
        ("stm-4x4-0007-3", 0xa45ad394c06481b8),
        ("stm-4x4-007e-0", 0x6fa6ba4702592a47),
        ("mtm-4x4-00f0-0", 0x1b17f9a07c75451c),
        ("mtm-4x4-100e-0", 0x7fd1721bfd40e842),
    ];
    let folder = Folder::new();
    for build in [
        BUILD,
        "tables build --size 4x3 --memory 2M",
        "tables build --size 4x4 --metric mtm --memory 2M",
    ] {
        folder.run(build, "").exits(0);
    }
    for (name, checksum) in CHECKSUMS {
        let file =
            fs::read(folder.0.path().join(name).with_extension("tilegap-table")).expect(name);
        let field = |start: usize| u64::from_le_bytes(*file[start..].first_chunk().unwrap());
        assert_eq!(field(8), VERSION, "pin the new version's checksums here");
        assert_eq!(field(120), checksum, "{name} has changed: raise VERSION in cache/file.rs");
    }
}

#[test]
fn a_closed_pipe_cuts_short_neither_a_build_nor_a_verdict() {
    let folder = Folder::new();
    let unread = |arguments| feed(folder.command(arguments).stdout(closed_pipe()), "");
    unread(BUILD).exits(0);
    assert!(folder.run(BUILD, "").each("status").iter().all(|status| status == "cached"));
    fs::write(folder.tables().iter().max().unwrap(), "damaged").unwrap();
    unread("tables verify").exits(1);
}

#[test]
fn damaged_tables_change_no_answer_and_are_rebuilt() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.truncate(bytes.len() - 1),
        |bytes| bytes.clear(),
        |bytes| bytes[128..].iter_mut().for_each(|byte| *byte = !*byte),
        |bytes| *bytes = b"something else ".repeat(100),
    ];
    let folder = Folder::new();
    folder.run(BUILD, "").exits(0);
    for damage in damages {
        for table in folder.tables() {
            let mut bytes = fs::read(&table).unwrap();
            damage(&mut bytes);
            fs::write(table, bytes).unwrap();
        }
        let statuses = || folder.run("tables verify --json", "").each("status");
        folder.run("tables verify", "").exits(1);
        assert!(statuses().iter().all(|status| status == "damaged"));
        assert_solves(&mut folder.command(SOLVE));
        assert!(statuses().contains(&"ok".into()));
        folder.run(BUILD, "").exits(0);
        folder.assert_sound();
    }
}

#[test]
fn a_cache_that_cannot_be_made_leaves_the_tables_in_memory() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let below_a_file = file.path().join("cache");
    assert_solves(command(SOLVE).env("TILEGAP_CACHE", &below_a_file));
    let refusal = feed(command(BUILD).env("TILEGAP_CACHE", &below_a_file), "").exits(2);
    assert!(refusal.stderr.contains("cannot write to"));
}

#[test]
fn a_read_only_cache_is_left_as_it_is() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    folder.run(BUILD, "").exits(0);
    let tables = folder.tables();
    tables.iter().step_by(2).for_each(|table| fs::write(table, "damaged").unwrap());
    let contents = || tables.iter().map(|table| fs::read(table).unwrap()).collect::<Vec<_>>();
    let before = contents();
    fs::set_permissions(folder.0.path(), Permissions::from_mode(0o555)).unwrap();
    let mut solve = folder.command(SOLVE);
    // Permissions do not bind root, who must become another user, with a copy that it may run.
    let open = tempfile::tempdir().unwrap();
    if tempfile::tempfile_in(folder.0.path()).is_ok() {
        let copy = open.path().join("tilegap");
        // A file that this process had open for writing could be too busy to run.
        assert!(Command::new("cp").arg(solve.get_program()).arg(&copy).status().unwrap().success());
        for path in [open.path(), &copy] {
            fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
        }
        solve = Command::new(copy);
        common::piped(&mut solve).args(SOLVE.split(' ')).env("TILEGAP_CACHE", folder.0.path());
        solve.uid(NOBODY);
    }
    assert_solves(&mut solve);
    fs::set_permissions(folder.0.path(), Permissions::from_mode(0o755)).unwrap();
    assert!(contents() == before && folder.work().is_empty());
}

#[test]
fn a_full_disk_leaves_nothing_half_written() {
    let folder = Folder::new();
    // With a limit on the size of files, writes fail part of the way through.
    let cramped = |arguments: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -f 2; exec \"$0\" {arguments}")]);
        shell.arg(env!("CARGO_BIN_EXE_tilegap")).env("TILEGAP_CACHE", folder.0.path());
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    };
    assert_solves(&mut cramped(SOLVE));
    folder.assert_sound();
    assert!(feed(&mut cramped(BUILD), "").exits(2).stderr.contains("cannot write to"));
    folder.assert_sound();
}

#[test]
fn the_next_run_clears_up_after_a_killed_build() {
    let folder = Folder::new();
    // The signal may fall between two tables.
    while folder.work().is_empty() {
        let mut builder = folder.busy_builder();
        builder.kill().unwrap();
        builder.wait().unwrap();
    }
    assert_solves(&mut folder.command(SOLVE));
    folder.assert_sound();
}

#[test]
fn a_stopped_build_clears_up_after_itself() {
    let folder = Folder::new();
    for signal in STOPS {
        let builder = folder.busy_builder();
        send(signal, &builder);
        Run::of(builder).dies_of(signal);
        folder.assert_sound();
    }
    folder.run(&format!("{LONG_BUILD} --time-limit 50ms"), "").exits(3);
    folder.assert_sound();
}

#[test]
fn several_processes_build_each_table_once() {
    let folder = Folder::new();
    let builders = [(); 4].map(|()| folder.command(BUILD).spawn().unwrap());
    let statuses = builders.map(|builder| Run::of(builder).exits(0).each("status")).concat();
    assert_eq!(statuses.iter().filter(|&status| status == "built").count(), folder.tables().len());
    folder.assert_sound();
}

#[test]
fn clearing_does_not_disturb_a_solver() {
    let folder = Folder::new();
    folder.run(BUILD, "").exits(0);
    let mut solver = folder.command(SOLVE).spawn().unwrap();
    let mut boards = solver.stdin.take().unwrap();
    let mut answers = BufReader::new(solver.stdout.take().unwrap()).lines();
    for (board, moves) in BOARDS.lines().zip(&*MOVES) {
        writeln!(boards, "{board}").unwrap();
        folder.run("tables clear", "").exits(0);
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["moves"], *moves);
    }
    drop(boards);
    Run::of(solver).exits(0);
    folder.assert_sound();
}
