//! Loading a table, or building and storing it once, however many threads and processes need it.
//!
//! The lock only prevents duplicate builds. Files are right because each is written under a name of its own,
//! renamed when it is whole, and checked whenever it is read.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;
use tilegap_search::{Control, Stop};

use super::fault::Fault;
use super::file::{self, Header};
use super::folder::WORK;
use super::lock::{BuildLock, claim};
use super::order::Order;
use super::settings::Cache;
use crate::bits::Bits;

impl Cache {
    /// The table from its file, or else from `build`.
    pub(crate) fn obtain(
        &self,
        order: &Order,
        control: &Control,
        build: impl FnOnce() -> Result<Bits, Stop>,
    ) -> Result<Bits, Stop> {
        // A table that could not be stored is still usable.
        self.obtain_and_keep(order, control, build).map(|(bits, _)| bits)
    }

    /// As [`obtain`](Self::obtain), with `Ok(true)` if the table was built, `Ok(false)` if it was
    /// loaded, or the reason why it could not be stored.
    pub(crate) fn obtain_and_keep(
        &self,
        order: &Order,
        control: &Control,
        build: impl FnOnce() -> Result<Bits, Stop>,
    ) -> Result<(Bits, Result<bool, Fault>), Stop> {
        let Some(path) = self.path(&order.name) else { return Ok((build()?, Ok(true))) };
        self.remove_abandoned_work();
        if let Some(bits) = load(&path, order, control)? {
            return Ok((bits, Ok(false)));
        }
        let timeout = Duration::from_secs_f64(5.0 + 10.0 * order.build_seconds);
        let _lock = BuildLock::wait(path.with_extension(WORK), timeout, control)?;
        // Whoever held the lock may have stored the table.
        if let Some(bits) = load(&path, order, control)? {
            return Ok((bits, Ok(false)));
        }
        let bits = build()?;
        let stored = self.store(&path, &order.name, &bits, control);
        Ok((bits, stored.map(|()| true)))
    }

    /// Makes the folder, and finds out whether tables can be stored in it.
    pub(crate) fn prepare(&self) -> io::Result<()> {
        self.work_file().map(drop)
    }

    /// A new, locked file in the folder, which is removed when dropped.
    fn work_file(&self) -> io::Result<NamedTempFile> {
        let folder = self.folder().ok_or_else(|| io::Error::other("there is no cache folder"))?;
        fs::create_dir_all(folder)?;
        // `create_new` gives the usual permissions, so that users can share a folder.
        let create = |path: &Path| {
            let file = File::create_new(path)?;
            match claim(&file, path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(error),
                // Some file systems have no locks.
                _ => Ok(file),
            }
        };
        tempfile::Builder::new().suffix(&format!(".{WORK}")).make_in(folder, create)
    }

    fn store(&self, path: &Path, name: &str, bits: &[u8], control: &Control) -> Result<(), Fault> {
        let bytes = Header::BYTES + bits.len() as u64;
        if bytes <= self.limit {
            let work = self.work_file()?;
            self.make_room(bytes);
            file::write(work.as_file(), name, bits, self.limit, control)?;
            work.persist(path).map_err(io::Error::from)?;
            // Another process may have taken the same room meanwhile.
            self.make_room(0);
        }
        Ok(())
    }
}

/// The table, if `path` holds it. A damaged file is removed.
fn load(path: &Path, order: &Order, control: &Control) -> Result<Option<Bits>, Stop> {
    if !path.is_file() {
        return Ok(None);
    }
    match file::read(|| File::open(path), &order.name, order.bytes, control) {
        Ok(bits) => {
            // Eviction goes by the time of modification.
            let touch = |file: File| file.set_modified(SystemTime::now());
            let _ = File::options().write(true).open(path).and_then(touch);
            Ok(Some(bits))
        }
        Err(Fault::Stopped(stop)) => Err(stop),
        Err(Fault::Io(_)) => Ok(None),
        Err(Fault::Damaged(_)) => {
            let _ = fs::remove_file(path);
            Ok(None)
        }
    }
}
