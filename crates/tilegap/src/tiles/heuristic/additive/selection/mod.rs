//! Pattern selection: partitions chosen for one board.
//!
//! Which tiles hinder each other differs from board to board, and stays much the same throughout a
//! board's search tree. So before a long iteration, positions are sampled from a shorter one, and
//! of many partitions those are chosen that would prune the most of them. Any partition is
//! admissible, so the choice changes only the time.

mod candidates;
mod choice;
pub mod compact;
mod select;

pub use candidates::Candidates;
