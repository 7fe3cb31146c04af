//! Admissible heuristics, each with the IDA\* tree that it prunes.

pub mod additive;
pub mod linear_conflict;
pub mod manhattan;
pub mod multi_tile;
#[cfg(test)]
mod tests;
