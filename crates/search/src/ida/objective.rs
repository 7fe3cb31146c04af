//! What a search looks for.

/// What a [`Deepening`](super::Deepening) looks for. The default is the first shortest solution.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    /// A length that is taken as proved necessary. If it is wrong, the solutions may be too long.
    pub lower_bound: u32,
    /// The most shortest solutions to find.
    pub solutions: usize,
    /// Whether they must be the first ones in the order of the moves, at any thread count.
    pub in_order: bool,
}

impl Default for Objective {
    fn default() -> Self {
        Self { lower_bound: 0, solutions: 1, in_order: true }
    }
}
