//! Distance tables: every answer for boards of up to 10 cells, from one breadth-first search.

mod entry;
mod ranker;
mod space;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use entry::TableEntry;
pub(super) use space::MAX_CELLS;
pub(super) use store::DistanceTables;
pub use table::DistanceTable;
