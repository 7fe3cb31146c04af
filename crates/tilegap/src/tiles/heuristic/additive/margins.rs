//! Moves that a node must have to spare, which make a small and likely part of a tree.
//!
//! Along a shortest solution the bound falls well short of the moves left, until the last few
//! dozen. Most of a tree is nodes that have nothing to spare far earlier than that.

use tilegap_search::simd::{Lookup, Vector};

/// A node's way is counted in 32nds of the length, with this many bits of fraction.
const FRACTION: u32 = 16;

/// The default asks for nothing, and leaves the whole tree.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    /// What a move adds to a node's way.
    pub(super) pace: u32,
    /// By 32nd of the way: the pairs of moves, in each byte.
    pairs: Lookup,
}

impl Margins {
    /// So many `pairs` of moves at the start of a solution of `length`, which fall evenly to none
    /// over this `share` of it.
    pub fn new(length: u32, pairs: u32, share: f64) -> Self {
        let at = |part: usize| {
            let left = (1.0 - (part + 1) as f64 / 32.0 / share).max(0.0);
            (f64::from(pairs.min(0x40)) * left).round() as u32 * 0x0101_0101
        };
        Self { pace: (32 << FRACTION) / (length + 1), pairs: std::array::from_fn(at) }
    }

    /// The margin of nodes that have come this `way`.
    #[inline(always)]
    pub fn at<V: Vector>(&self, way: V) -> V {
        way.down(FRACTION).look_up(&self.pairs)
    }
}
