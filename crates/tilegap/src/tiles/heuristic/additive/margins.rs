//! The pruning rule of a probe: a node must keep g + h below the length by a margin.
//!
//! Along a shortest solution, h falls well short of the moves left until the last few dozen. Most
//! of a tree is nodes whose g + h reaches the length far earlier than that. The rule may cut
//! every solution, so only probes use it.

use tilegap_search::simd::{Lookup, Vector};

/// A node's depth is kept in 32nds of the length, with this many bits of fraction.
const FRACTION: u32 = 16;

/// The margin at each depth. The default asks for none, and leaves the whole tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    /// What one move adds to a node's depth.
    pub depth_step: u32,
    /// For each 32nd of the length: half the margin, repeated in the byte of every sum.
    pairs: Lookup,
}

impl Margins {
    /// A margin of so many `pairs` of moves at the root, which falls evenly to none over this
    /// `share` of `length`.
    pub fn new(length: u32, pairs: u32, share: f64) -> Self {
        let at = |part: usize| {
            let left = (1.0 - (part + 1) as f64 / 32.0 / share).max(0.0);
            (f64::from(pairs.min(0x40)) * left).round() as u32 * 0x0101_0101
        };
        Self { depth_step: (32 << FRACTION) / (length + 1), pairs: std::array::from_fn(at) }
    }

    #[inline(always)]
    pub fn at<V: Vector>(&self, depth: V) -> V {
        depth.down(FRACTION).look_up(&self.pairs)
    }
}
