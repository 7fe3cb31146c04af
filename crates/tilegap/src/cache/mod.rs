//! Where built tables are kept between runs.
//!
//! The cache only ever saves time. A file that is missing, damaged or cannot be written costs a
//! build, and never changes an answer.

#[cfg(not(target_family = "wasm"))]
mod fault;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod file;
#[cfg(not(target_family = "wasm"))]
mod folder;
#[cfg(not(target_family = "wasm"))]
mod lock;
#[cfg(not(target_family = "wasm"))]
mod obtain;
mod order;
mod settings;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod wasm;

pub(crate) use order::{Order, WAITING};
pub use settings::Cache;
#[cfg(not(target_family = "wasm"))]
pub use {fault::Fault, folder::Stored};
