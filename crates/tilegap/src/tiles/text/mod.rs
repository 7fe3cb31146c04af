//! Boards and moves as text.

mod goals;
mod grid;
mod group;
mod heading;
mod held;
mod notation;
mod plain;
mod preamble;
mod read;
mod record;
mod replay;
mod symbols;

pub use notation::Notation;
pub use read::read;
pub use record::{Layout, Record};
pub use replay::scramble;
pub(super) use replay::{Illegal, Replay};
