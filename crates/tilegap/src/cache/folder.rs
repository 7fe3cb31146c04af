//! The files in the folder: listing them, making room and clearing up.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::file::Header;
use super::lock::claim;
use super::settings::Cache;

/// The extension of a table file. The cache touches only these and [`WORK`] files.
const TABLE: &str = "tilegap-table";
/// The extension of a work file: a build's lock, or a table being written. Its process keeps it locked.
pub(super) const WORK: &str = "tilegap-work";

/// A table file in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    /// The table's metric, shape and pattern, as in `stm-4x4-00fe-0`.
    pub name: String,
    /// The file.
    pub path: PathBuf,
    /// The file's size.
    pub bytes: u64,
    /// When it was last read or written.
    pub last_used: SystemTime,
}

impl Stored {
    fn at(path: PathBuf) -> Option<Self> {
        let metadata = fs::metadata(&path).ok()?;
        let name = path.file_stem()?.to_string_lossy().into_owned();
        Some(Self { name, bytes: metadata.len(), last_used: metadata.modified().ok()?, path })
    }

    /// The cache's limit when it was stored; 0 if its header is damaged or from another version.
    fn limit(&self) -> u64 {
        let header = File::open(&self.path).ok().and_then(|file| Header::read(file).ok());
        header.map_or(0, |header| header.limit())
    }
}

impl Cache {
    /// The table files, by name. Their contents are not checked.
    pub fn tables(&self) -> io::Result<Vec<Stored>> {
        let mut tables: Vec<_> = self.files(TABLE)?.into_iter().filter_map(Stored::at).collect();
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(tables)
    }

    /// Removes every table, and what killed builds left, but no other file. Returns the tables.
    /// Running solvers are not disturbed: their tables are in memory.
    pub fn clear(&self) -> io::Result<Vec<Stored>> {
        self.remove_abandoned_work();
        let tables = self.tables()?;
        for table in &tables {
            match fs::remove_file(&table.path) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(tables)
    }

    /// Whether there is a file for the table called `name`. One from another version would have to
    /// be rebuilt, so it does not count.
    pub(crate) fn contains(&self, name: &str) -> bool {
        let path = self.path(name).filter(|path| path.is_file());
        path.and_then(|path| File::open(path).ok()).is_some_and(|file| Header::read(file).is_ok())
    }

    pub(super) fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(name).with_extension(TABLE))
    }

    fn files(&self, extension: &str) -> io::Result<Vec<PathBuf>> {
        let entries = match self.folder().map(fs::read_dir) {
            Some(Ok(entries)) => entries,
            Some(Err(error)) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => return Ok(Vec::new()),
        };
        let is_ours = |path: &Path| path.extension() == Some(extension.as_ref()) && path.is_file();
        Ok(entries.flatten().map(|entry| entry.path()).filter(|path| is_ours(path)).collect())
    }

    /// Removes the work files that no process holds.
    pub(super) fn remove_abandoned_work(&self) {
        for path in self.files(WORK).unwrap_or_default() {
            // NFS locks a file only if it is open for writing. Another user's file cannot be, and
            // a local disk locks it all the same.
            let file = File::options().write(true).open(&path).or_else(|_| File::open(&path));
            if let Ok(file) = file
                && claim(&file, &path).is_ok()
            {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Removes the least recently used tables until `bytes` more would fit. Those stored under a
    /// higher limit are neither counted nor removed.
    pub(super) fn make_room(&self, bytes: u64) {
        let mut tables = self.tables().unwrap_or_default();
        if tables.iter().fold(bytes, |sum, table| sum.saturating_add(table.bytes)) <= self.limit {
            return;
        }
        tables.retain(|table| table.limit() <= self.limit);
        tables.sort_by_key(|table| Reverse(table.last_used));
        let mut total = bytes;
        for table in tables {
            total = total.saturating_add(table.bytes);
            if total > self.limit {
                let _ = fs::remove_file(table.path);
            }
        }
    }
}
