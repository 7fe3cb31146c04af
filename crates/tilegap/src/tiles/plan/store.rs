//! The table store: what all the boards and threads of one solver share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use tilegap_search::{Control, Stop};
use web_time::Instant;

use super::cost::{Offer, Price, Rates};
use super::state::{Ledger, Loaded, PROVED_CELLS};
use super::tier::{Design, Heuristic, Kind, Tier};
use crate::cache::Cache;
use crate::tiles::heuristic::additive::Directory;
use crate::tiles::heuristic::additive::partitions::Partition;
use crate::tiles::heuristic::additive::selection::Candidates;
use crate::tiles::pdb::{Pattern, Pdb};
use crate::tiles::{Metric, Size};

/// The nominal speeds of reading a PDB and checking its sum, and of writing a [`Directory`].
const LOADED_BYTES_PER_SECOND: f64 = 2e9;
const LOAD_SECONDS: f64 = 3e-4;
const DIRECTORY_BYTES_PER_SECOND: f64 = 1e9;
/// A table that takes less for each thread does not keep them all busy, so its time says nothing.
const LEAST_TIMED_SECONDS: f64 = 2e-3;

pub struct Store {
    cache: Cache,
    /// A PDB stays in memory as long as some heuristic holds it.
    pdbs: Mutex<BTreeMap<Pattern, Weak<Pdb>>>,
    families: Mutex<BTreeMap<Kind, Arc<Family>>>,
    pub(super) rates: Mutex<Rates>,
}

/// What the boards of one kind share.
pub struct Family {
    pub kind: Kind,
    tiers: OnceLock<Vec<Tier>>,
    pub ledger: Mutex<Ledger>,
    /// The best heuristic that the ledger's work has paid for.
    pub heuristic: Mutex<Option<Arc<Heuristic>>>,
    /// Held by the one thread that is loading a better heuristic.
    pub loading: Mutex<()>,
}

impl Family {
    pub fn tiers(&self) -> &[Tier] {
        self.tiers.get_or_init(|| self.kind.tiers())
    }
}

impl Store {
    pub fn new(cache: Cache) -> Self {
        let (pdbs, families, rates) = Default::default();
        Self { cache, pdbs, families, rates }
    }

    /// The patterns of every tier that a search to the usual goal could reach within the limits.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub fn patterns(
        size: Size,
        metric: Metric,
        cache: &Cache,
        control: &Control,
    ) -> BTreeSet<Pattern> {
        // Tables are priced as if none were cached, so the answer does not depend on which are.
        let store = Self::new(Cache::none().with_limit(cache.limit()));
        let family = store.family(Kind { size, blank_home: size.cells() - 1, metric });
        let mut patterns = BTreeSet::new();
        // The strongest come first, and the weaker ones take the room that is left.
        for offer in store.offers(&family, control).iter().rev() {
            let tier = &family.tiers()[offer.tier];
            let mut together = &patterns | &tier.patterns;
            if bytes(&together) <= cache.limit() {
                if let Design::Additive(design) = &tier.design
                    && patterns.is_empty()
                    && size.cells() > PROVED_CELLS
                {
                    together.extend(
                        store.candidates(family.kind, &design.partitions, control).patterns,
                    );
                }
                patterns = together;
            }
        }
        patterns
    }

    pub(super) fn family(&self, kind: Kind) -> Arc<Family> {
        let new = || {
            let (tiers, ledger, heuristic, loading) = Default::default();
            Arc::new(Family { kind, tiers, ledger, heuristic, loading })
        };
        self.families.lock().entry(kind).or_insert_with(new).clone()
    }

    /// The family's tiers that the memory and the cache could hold.
    pub(super) fn offers(&self, family: &Family, control: &Control) -> Vec<Offer> {
        let offer = |(number, tier): (usize, &Tier)| {
            let mut price = self.price(&tier.patterns)?;
            if let Design::Additive(_) = tier.design {
                let directory = Directory::bytes(&tier.patterns)?;
                price.load_seconds += directory as f64 / DIRECTORY_BYTES_PER_SECOND;
                price.bytes += directory;
            }
            (price.bytes <= room(control)).then_some(Offer { tier: number, pace: tier.pace, price })
        };
        family.tiers().iter().enumerate().filter_map(offer).collect()
    }

    pub(super) fn candidates(
        &self,
        kind: Kind,
        defaults: &[Partition],
        control: &Control,
    ) -> Candidates {
        Candidates::new(kind.size, kind.blank_home, defaults, room(control), self.cache.limit())
    }

    /// `None` if some must be built and the cache's limit cannot hold them all.
    pub(super) fn price(&self, patterns: &BTreeSet<Pattern>) -> Option<Price> {
        let fits = bytes(patterns) <= self.cache.limit();
        let (mut price, mut workspace) = (Price::default(), 0);
        for &pattern in patterns.iter().filter(|&&pattern| self.held(pattern).is_none()) {
            price.bytes += pattern.bytes();
            price.load_seconds += load_seconds(pattern);
            if !Pdb::is_cached(pattern, &self.cache) {
                price.build_seconds += fits.then(|| pattern.build_seconds())?;
                workspace = workspace.max(pattern.build_bytes().saturating_sub(pattern.bytes()));
            }
        }
        Some(Price { bytes: price.bytes + workspace, ..price })
    }

    /// The memory of all the PDBs that are held.
    pub fn pdb_bytes(&self) -> u64 {
        let held = |(pattern, pdb): (&Pattern, &Weak<Pdb>)| pdb.upgrade().map(|_| pattern.bytes());
        self.pdbs.lock().iter().filter_map(held).sum()
    }

    /// Whether `bytes` more fit in memory, if need be in place of other families' tables. Searches
    /// that run on those keep them until they end.
    pub(super) fn make_room(&self, own: &Family, bytes: u64, control: &Control) -> bool {
        let (room, families) = (room(control), self.families.lock());
        let fits = || {
            let held =
                families.values().filter_map(|one| Some(one.heuristic.lock().as_ref()?.bytes()));
            self.pdb_bytes() + held.sum::<u64>() + bytes <= room
        };
        if bytes <= room && !fits() {
            for other in families.values().filter(|other| other.kind != own.kind) {
                *other.ledger.lock() = Ledger::default();
                *other.heuristic.lock() = None;
            }
        }
        fits()
    }

    pub(super) fn heuristic(
        &self,
        family: &Family,
        (tier, fsm_depth): (usize, u32),
        earlier: Option<&Heuristic>,
        control: &Control,
    ) -> Result<Heuristic, Stop> {
        let Tier { design, pace, .. } = &family.tiers()[tier];
        let (loaded, pdb) = (Loaded { tier, pace: *pace, fsm_depth }, |one| self.pdb(one, control));
        Heuristic::new(family.kind, design, loaded, earlier, pdb, control)
    }

    /// The PDB from memory, from the cache or newly built. The time that it takes is measured.
    pub(super) fn pdb(&self, pattern: Pattern, control: &Control) -> Result<Arc<Pdb>, Stop> {
        if let Some(pdb) = self.held(pattern) {
            return Ok(pdb);
        }
        let (is_cached, started) = (Pdb::is_cached(pattern, &self.cache), Instant::now());
        let pdb = Arc::new(Pdb::obtain(pattern, &self.cache, control)?);
        self.pdbs.lock().insert(pattern, Arc::downgrade(&pdb));

        let (threads, rates) = (control.threads() as f64, &mut *self.rates.lock());
        let (rate, nominal) = match is_cached {
            true => (&mut rates.load, load_seconds(pattern)),
            false => (&mut rates.build, pattern.build_seconds()),
        };
        if nominal >= LEAST_TIMED_SECONDS * threads {
            rate.record(nominal, started.elapsed().as_secs_f64() * threads);
        }
        Ok(pdb)
    }

    fn held(&self, pattern: Pattern) -> Option<Arc<Pdb>> {
        self.pdbs.lock().get(&pattern)?.upgrade()
    }
}

/// The memory that tables may take. The rest is for the search.
fn room(control: &Control) -> u64 {
    control.memory() / 8 * 7
}

fn bytes(patterns: &BTreeSet<Pattern>) -> u64 {
    patterns.iter().map(|pattern| pattern.bytes()).sum()
}

fn load_seconds(pattern: Pattern) -> f64 {
    LOAD_SECONDS + pattern.bytes() as f64 / LOADED_BYTES_PER_SECOND
}
