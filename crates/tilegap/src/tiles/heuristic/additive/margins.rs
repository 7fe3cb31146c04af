//! The pruning rule of a probe: a node must keep g + h below the length by a margin.
//!
//! Along a shortest solution, h falls well short of the moves left until the last few dozen. Most
//! of a tree is nodes whose g + h reaches the length far earlier than that. The rule may cut
//! every solution, so only probes use it.

/// Slack that is held back at the root, and released on the way down. The default holds none, and
/// leaves the whole tree.
#[derive(Clone, Default)]
pub(super) struct Margins {
    /// By the moves left: the slack that a node's children gain, in each byte.
    pub releases: Vec<u32>,
}

impl Margins {
    /// A margin of so many `pairs` of moves at the root, which falls evenly to none over this
    /// `share` of `length`.
    pub fn new(length: u32, pairs: u32, share: f64) -> Self {
        let at = |depth: u32| {
            let left = (1.0 - f64::from(depth) / f64::from(length) / share).max(0.0);
            (f64::from(pairs.min(0x40)) * left).round() as u32 * 0x0101_0101
        };
        Self { releases: (0..=length).rev().map(|depth| at(depth) - at(depth + 1)).collect() }
    }

    /// The slack that the root lacks.
    pub fn held(&self) -> u64 {
        (0..self.releases.len() as u32).map(|moves_left| self.release(moves_left)).sum()
    }

    #[inline(always)]
    pub fn release(&self, moves_left: u32) -> u64 {
        self.releases.get(moves_left as usize).map_or(0, |&half| u64::from(half) * 0x1_0000_0001)
    }
}
