//! Probes: incomplete searches for a solution of the next length, ahead of a long iteration.
//!
//! The last iteration is most of a proof, yet it only has to find one solution. The nodes that
//! keep a wide [margin](super::margins) usually hold one, so margins are tried from the widest down.

use tilegap_search::Control;
use tilegap_search::ida::{Deepening, Space};

use super::margins::Margins;
use super::tree::AdditiveTree;
use crate::tiles::Move;

/// The shares of the length over which margins fall to none. Each finds solutions that
/// the other misses.
const SPANS: [f64; 2] = [0.64, 0.48];
/// About how many times larger a probe is when its margin starts one pair of moves lower.
const PROBE_GROWTH: u64 = 4;

/// Probes `tree`, smallest probe first, for about `budget` nodes in all.
pub fn probe(
    tree: &AdditiveTree,
    search: &mut Deepening<Move>,
    mut budget: u64,
    control: &Control,
) {
    let length = search.next_length();
    let most_pairs = length.saturating_sub(tree.least_length()) / 2;
    let mut series = SPANS.map(|span| Probe { span, pairs: most_pairs, nodes: 0 });
    while search.may_probe()
        && let Some(next) =
            series.iter_mut().filter(|next| next.pairs > 0).min_by_key(|next| next.nodes)
        && next.nodes / 2 < budget
    {
        let margins = Margins::new(length, next.pairs, next.span);
        let nodes = search.probe(&tree.within(margins), next.nodes, budget, control);
        (next.pairs, next.nodes) = (next.pairs - 1, PROBE_GROWTH * nodes);
        budget = budget.saturating_sub(nodes);
    }
}

/// The next probe with one span.
struct Probe {
    span: f64,
    pairs: u32,
    /// An estimate of its size.
    nodes: u64,
}
