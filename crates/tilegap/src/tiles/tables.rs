//! Building tables ahead of need, and proving stored ones right.
//!
//! A [`Solver`](super::Solver) builds what it needs by itself, so none of this is required.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tilegap_search::Control;

use super::pdb::{Pattern, PdbLayout};
use super::plan::Store;
use super::{Metric, Size};
use crate::cache::file::{self, Header, require};
use crate::cache::{Cache, Fault, Stored};

/// What is wrong with a table whose checksum is right.
const WRONG_DISTANCES: &str = "its distances are wrong";

/// A table that [`build`] has put in the cache, or found there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Built {
    /// As in [`Stored::name`].
    pub name: String,
    /// The size of its file.
    pub bytes: u64,
    /// False if the cache had a sound copy.
    pub is_new: bool,
}

/// Fills `cache` with the strongest tables that fit its limit and the memory, and with the weaker
/// ones that easy boards use. They serve every goal whose blank is in a corner. Each table is
/// built when the iterator reaches it, and some sizes have none.
pub fn build(
    size: Size,
    metric: Metric,
    cache: &Cache,
    control: &Control,
) -> impl Iterator<Item = Result<Built, Fault>> {
    let mut patterns = Vec::from_iter(Store::patterns(size, metric, cache, control));
    // Those that are there already become the most recently used, so the others cannot evict them.
    patterns.sort_by_key(|pattern| (!cache.contains(&pattern.name()), pattern.bytes()));
    patterns.into_iter().map(move |pattern| {
        let layout = PdbLayout::new(pattern, control)?;
        let order = layout.order();
        if !cache.contains(&order.name) {
            cache.prepare()?;
        }
        let is_new = cache.obtain_and_keep(&order, control, || layout.build(control))?.1?;
        Ok(Built { name: order.name, bytes: Header::BYTES + order.bytes as u64, is_new })
    })
}

/// Checks a table's header and checksum, and then proves its distances: it repeats the exhaustive
/// search from the goal, and compares every entry.
///
/// A solver notices any other damage by itself, so only a file with wrong distances is removed.
pub fn verify(table: &Stored, control: &Control) -> Result<(), Fault> {
    let open = || File::open(&table.path);
    let verdict = prove(open, &table.name, control);
    if let Err(Fault::Damaged(WRONG_DISTANCES)) = verdict {
        let _ = fs::remove_file(&table.path);
    }
    verdict
}

/// As [`verify`], for the contents of a file. Any bytes are safe to pass.
///
/// ```
/// use tilegap::Control;
/// use tilegap::tiles::tables::verify_bytes;
///
/// let fault = verify_bytes(&[0; 200], &Control::new()).unwrap_err();
/// assert_eq!(fault.to_string(), "it is not a table");
/// ```
#[doc(hidden)]
pub fn verify_bytes(contents: &[u8], control: &Control) -> Result<(), Fault> {
    prove(|| Ok(Cursor::new(contents)), Header::read(contents)?.name(), control)
}

fn prove<F: Read + Seek>(
    open: impl Fn() -> io::Result<F> + Sync,
    name: &str,
    control: &Control,
) -> Result<(), Fault> {
    let mut file = open()?;
    Header::read(&mut file)?;
    let pattern = Pattern::named(name).ok_or(Fault::Damaged("its name is not a table's"))?;
    // The estimate spares laying out a huge table for a small file.
    require(file.seek(SeekFrom::End(0))? >= pattern.bytes() / 2, "its length is wrong")?;
    let layout = PdbLayout::new(pattern, control)?;
    let read = || file::read(&open, name, layout.order().bytes, control);
    // Read twice, so that damage is found at once and the build has the memory to itself.
    read()?;
    let proved = layout.build(control)?;
    require(*proved == *read()?, WRONG_DISTANCES)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_distance_is_found_behind_a_right_checksum() {
        let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
        let cache = Cache::at(folder.path());
        for name in ["stm-3x3-01e-0", "mtm-3x3-01e-0"] {
            let layout = PdbLayout::new(Pattern::named(name).unwrap(), &control).unwrap();
            let spoilt = layout.build(&control).map(|mut bits| {
                bits[100] ^= 4;
                bits
            });
            cache.obtain(&layout.order(), &control, || spoilt).unwrap();
            let fault = verify(&cache.tables().unwrap()[0], &control).unwrap_err();
            assert_eq!(fault.to_string(), WRONG_DISTANCES);
            assert!(cache.tables().unwrap().is_empty());
        }
    }

    #[test]
    fn names_of_no_pattern_are_refused() {
        let names = [
            "",
            "stm-3x3-000-0",
            "stm-3x3-201-1",
            "stm-3x3-001-0",
            "stm-3x3-001-9",
            "stm-3x3-1-1",
            "stm-9x1-001-1",
            "stm-9x9-000000000000000000001-1",
            "stm-4x4-01ff-9",
            "mtm-3x3-001-1",
            "mtm-5x5-0000002-0",
        ];
        assert_eq!(names.map(Pattern::named), [None; 11]);
    }
}
