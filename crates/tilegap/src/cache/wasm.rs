//! The cache of a web page, which has no files: every table is built.

use tilegap_search::Control;

use super::order::Order;
use super::settings::Cache;

impl Cache {
    pub(crate) fn contains(&self, _name: &str) -> bool {
        false
    }

    pub(crate) fn obtain<T>(
        &self,
        _order: &Order,
        _control: &Control,
        build: impl FnOnce() -> T,
    ) -> T {
        build()
    }
}
