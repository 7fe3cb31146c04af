//! A request for a table.

use tilegap_search::Progress;

/// The progress to report while another thread or process builds a table.
pub(crate) const WAITING: Progress<'static> =
    Progress::Job { name: "waiting for a table", done: 0, total: 1 };

/// What the cache must know of a table, besides how to build it.
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(crate) struct Order {
    /// Its metric, shape and pattern, in letters, digits and hyphens.
    pub name: String,
    /// Its exact size.
    pub bytes: usize,
    /// About how long one core takes to build it.
    pub build_seconds: f64,
}
