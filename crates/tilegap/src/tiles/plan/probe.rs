//! Quick looks for a solution before a long iteration.
//!
//! The last iteration is most of a proof, yet it only has to find one solution. The likeliest
//! parts of its tree usually hold one, so these are tried first, from the smallest up.

use tilegap_search::Control;
use tilegap_search::ida::{Deepening, Space};

use crate::tiles::Move;
use crate::tiles::heuristic::additive::{AdditiveTree, Margins};

/// A smaller iteration is not worth sparing.
pub(super) const LEAST_NODES: u64 = 1 << 20;
/// The looks take at most this share of the iteration's time.
const SHARE: f64 = 0.06;
/// The shares of a solution over which margins fall to none. Each finds solutions that the other misses.
const SPANS: [f64; 2] = [0.64, 0.48];
/// About how many times larger a part is when its margin starts one pair lower.
const GROWTH: u64 = 4;

/// Looks for a solution of the next length in parts of `tree`. The `whole` iteration would take as
/// long as so many of its nodes.
pub(super) fn run(
    tree: &AdditiveTree<'_>,
    search: &mut Deepening<Move>,
    whole: u64,
    control: &Control,
) {
    let length = search.next_length();
    let most_pairs = length.saturating_sub(tree.least_length()) / 2;
    let mut series = SPANS.map(|span| Part { span, pairs: most_pairs, nodes: 0 });
    let mut left = (SHARE * whole as f64) as u64;
    while search.may_probe()
        && let Some(part) =
            series.iter_mut().filter(|part| part.pairs > 0).min_by_key(|part| part.nodes)
        && part.nodes < 2 * left
    {
        let margins = Margins::new(length, part.pairs, part.span);
        let nodes = search.probe(&tree.within(margins), part.nodes, left, control);
        (part.pairs, part.nodes) = (part.pairs - 1, GROWTH * nodes);
        left = left.saturating_sub(nodes);
    }
}

/// The next part of a series.
struct Part {
    span: f64,
    pairs: u32,
    /// An estimate of its size.
    nodes: u64,
}
