//! Locks on work files, which are builds' lock files and tables being written. The system frees a
//! lock when its process ends, however it ends.
//!
//! A work file is removed only by whoever has locked it, so one name never has two holders.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use same_file::Handle;
use tilegap_search::{Control, Stop};

use super::order::WAITING;

/// How often a taken lock is tried again.
const POLL: Duration = Duration::from_millis(2);

/// Locks `file`, just opened at `path`. Fails with `AlreadyExists` if another holds the lock, or
/// held it and removed the file. On NFS, `file` must be open for writing.
pub(super) fn claim(file: &File, path: &Path) -> io::Result<()> {
    match file.try_lock() {
        Ok(()) if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) => {
            Ok(())
        }
        Ok(()) | Err(TryLockError::WouldBlock) => Err(ErrorKind::AlreadyExists.into()),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// The right to build one table. Dropping it removes the lock file.
pub(super) struct BuildLock {
    path: PathBuf,
    _locked: File,
}

impl BuildLock {
    /// Waits for the lock at `path`. Gives `None` if the folder cannot hold a lock, or if another
    /// holds it past `timeout`, as a suspended process would.
    pub fn wait(path: PathBuf, timeout: Duration, control: &Control) -> Result<Option<Self>, Stop> {
        let started = Instant::now();
        let _ = path.parent().map(fs::create_dir_all);
        while started.elapsed() < timeout {
            let file = File::options().read(true).append(true).create(true).open(&path);
            match file.and_then(|file| claim(&file, &path).map(|()| file)) {
                Ok(file) => return Ok(Some(Self { path, _locked: file })),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    control.report(WAITING);
                    control.idle(|| sleep(POLL));
                }
                Err(_) => break,
            }
            control.check()?;
        }
        Ok(None)
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
