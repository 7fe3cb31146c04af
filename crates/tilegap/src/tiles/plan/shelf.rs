//! The tables in memory and in the cache, and what more of them would cost.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tilegap_search::{Control, Stop};

use crate::cache::Cache;
use crate::tiles::pdb::{Pattern, Pdb};

/// Reading a table and checking its sum, and making its index.
const LOADED_BYTES_PER_SECOND: f64 = 2e9;
const LOAD_SECONDS: f64 = 3e-4;

/// Tables stay in memory as long as some guide holds them.
pub(super) struct Shelf {
    pub cache: Cache,
    tables: Mutex<BTreeMap<Pattern, Weak<Pdb>>>,
}

/// What it takes to have some tables in memory.
pub(super) struct Price {
    /// On one core.
    pub seconds: f64,
    /// The peak of memory beyond what is held now.
    pub bytes: u64,
}

impl Shelf {
    pub fn new(cache: Cache) -> Self {
        Self { cache, tables: Mutex::default() }
    }

    /// The memory that tables may take. The rest is for the search.
    pub fn room(control: &Control) -> u64 {
        control.memory() / 8 * 7
    }

    /// The memory of all the tables that are held.
    pub fn bytes(&self) -> u64 {
        let held =
            |(pattern, table): (&Pattern, &Weak<Pdb>)| table.upgrade().map(|_| pattern.bytes());
        self.tables.lock().iter().filter_map(held).sum()
    }

    /// `None` if some must be built and the cache's limit cannot hold them all.
    pub fn price(&self, patterns: &BTreeSet<Pattern>) -> Option<Price> {
        let fits =
            patterns.iter().map(|pattern| pattern.bytes()).sum::<u64>() <= self.cache.limit();
        let (mut seconds, mut bytes, mut workspace) = (0.0, 0, 0);
        for &pattern in patterns.iter().filter(|&&pattern| self.held(pattern).is_none()) {
            bytes += pattern.bytes();
            seconds += LOAD_SECONDS + pattern.bytes() as f64 / LOADED_BYTES_PER_SECOND;
            if !Pdb::is_cached(pattern, &self.cache) {
                seconds += fits.then(|| pattern.build_seconds())?;
                workspace = workspace.max(pattern.build_bytes().saturating_sub(pattern.bytes()));
            }
        }
        Some(Price { seconds, bytes: bytes + workspace })
    }

    pub fn obtain(&self, pattern: Pattern, control: &Control) -> Result<Arc<Pdb>, Stop> {
        if let Some(table) = self.held(pattern) {
            return Ok(table);
        }
        let table = Arc::new(Pdb::obtain(pattern, &self.cache, control)?);
        self.tables.lock().insert(pattern, Arc::downgrade(&table));
        Ok(table)
    }

    fn held(&self, pattern: Pattern) -> Option<Arc<Pdb>> {
        self.tables.lock().get(&pattern)?.upgrade()
    }
}
