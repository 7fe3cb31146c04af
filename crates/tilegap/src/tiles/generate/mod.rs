//! Random boards.

mod data_set;
mod distance;
mod hill_climbing;
mod layer;
mod limits;
mod quotas;
mod random_walk;
mod target;
#[cfg(test)]
mod tests;
mod uniform;
mod uniform_walk;

pub use data_set::DataSet;
pub use distance::Generator;
pub(super) use layer::Layers;
pub use target::NoBoard;
pub use uniform::generate;
