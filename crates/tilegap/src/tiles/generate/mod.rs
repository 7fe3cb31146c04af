//! Random boards.

mod distance;
mod hill_climbing;
mod layer;
mod limits;
mod random_walk;
mod target;
#[cfg(test)]
mod tests;
mod uniform;

pub use distance::Generator;
pub use target::NoBoard;
pub use uniform::generate;
