//! Where a cache is, and how large it may grow.

use std::path::{Path, PathBuf};

/// The bytes that the folder may hold by default.
const DEFAULT_LIMIT: u64 = 1_000_000_000;

/// A folder of table files, which any number of processes may share.
///
/// ```
/// use tilegap::cache::Cache;
/// use tilegap::tiles::Solver;
///
/// let cache = Cache::at("my-tables").with_limit(16 << 30);
/// assert!(cache.tables()?.is_empty());
/// let solver = Solver::with_cache(cache);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
    pub(super) limit: u64,
}

impl Cache {
    /// `TILEGAP_CACHE`, or else the platform's cache folder. Nothing is touched until it is needed.
    pub fn standard() -> Self {
        let chosen = std::env::var_os("TILEGAP_CACHE").filter(|folder| !folder.is_empty());
        Self { folder: chosen.map(PathBuf::from).or_else(platform_folder), ..Self::none() }
    }

    /// The cache in `folder`, which is made when the first table is stored.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::none() }
    }

    /// No folder: tables live only in memory.
    pub fn none() -> Self {
        Self { folder: None, limit: DEFAULT_LIMIT }
    }

    /// Lets the folder grow to `bytes`, if that is more than 1 GB. Tables stored under a raised
    /// limit are safe from runs with a lower one, which neither count nor remove them.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: bytes.max(DEFAULT_LIMIT), ..self }
    }

    /// The bytes that the folder may hold.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }
}

#[cfg(not(target_family = "wasm"))]
fn platform_folder() -> Option<PathBuf> {
    use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
    Some(choose_native_strategy().ok()?.cache_dir().join("tilegap"))
}

#[cfg(target_family = "wasm")]
fn platform_folder() -> Option<PathBuf> {
    None
}
