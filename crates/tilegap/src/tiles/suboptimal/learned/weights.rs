//! The weights that `train.rs` learned.

use std::sync::OnceLock;

use super::features::{FEATURES, weight_numbers};
use crate::tiles::Metric;

/// One move, in the units of weights and scores.
pub const UNIT: i32 = 64;

/// A weight for each feature.
pub type Weights = [i8; FEATURES];

/// By metric, each shared weight once.
pub const STORED: [&[u8]; 2] = [include_bytes!("stm.weights"), include_bytes!("mtm.weights")];

pub fn weights(metric: Metric) -> &'static Weights {
    static WEIGHTS: [OnceLock<Box<Weights>>; 2] = [OnceLock::new(), OnceLock::new()];
    let stored = bytemuck::cast_slice(STORED[metric as usize]);
    WEIGHTS[metric as usize].get_or_init(|| spread(stored, &weight_numbers()))
}

/// The weight of each feature, given the `shared` weights and each feature's number among them.
pub fn spread(shared: &[i8], numbers: &[u16]) -> Box<Weights> {
    let weights: Vec<i8> = numbers.iter().map(|&number| shared[usize::from(number)]).collect();
    weights.try_into().expect("one number for each feature")
}
