//! Beam search on one state that is changed in place, for states that are too large to copy.
//!
//! A layer is the leaves of a tree of moves. Most leaves are close relatives, so an Euler tour of
//! the tree, which makes and unmakes moves, visits them all in a few moves each.

use std::{fmt, mem};

use super::Layer;
use crate::{Control, Nodes, Stop};

/// Leaves between two looks at the limits.
const POLL: usize = 256;

/// A state whose moves can be unmade, and scored without being made.
pub trait Reversible {
    /// A move.
    type Move: Copy;

    /// Makes a legal move.
    fn make(&mut self, step: Self::Move);

    /// Takes back `step`, the move that was made last.
    fn unmake(&mut self, step: Self::Move);

    /// Whether the search may end here.
    fn is_goal(&self) -> bool;

    /// Calls `visit` with each move that may follow `last`, what it adds to the score, and the
    /// *class* of the state after it. A lower score is more promising.
    ///
    /// A layer seldom takes two states of the same score and class. That keeps it varied, and
    /// spares it most duplicates without comparing states.
    fn score_moves(&mut self, last: Option<Self::Move>, visit: impl FnMut(Self::Move, i32, u32));
}

/// A scored move from a leaf. Its score counts from the least of the leaves'.
#[derive(Clone, Copy)]
struct Candidate<M> {
    score: i32,
    leaf: u32,
    step: M,
}

/// The leaves of a layer, in depth-first order.
struct Tour<M> {
    /// For each leaf, how many first moves it shares with the leaf that was visited before it.
    shared: Vec<u32>,
    /// The remaining moves of each leaf in turn.
    moves: Vec<M>,
}

/// A beam search over a [`Reversible`] state. It keeps the way to the best state of any layer, and
/// proves nothing.
pub struct InPlaceBeam<P: Reversible> {
    state: P,
    /// The moves that `state` has made, which lead to the last leaf.
    made: Vec<P::Move>,
    /// The number of first moves that all leaves share.
    trunk: usize,
    tour: Tour<P::Move>,
    candidates: Vec<Candidate<P::Move>>,
    /// Scores and classes of the candidates, each in the slot of its hash.
    seen: Vec<Option<(i32, u32)>>,
    status: Layer,
    best: Vec<P::Move>,
    /// The number of first moves that `best` shares with all later leaves.
    best_trunk: usize,
    /// How far the least score of the leaves is above that of `best`.
    excess: i64,
    nodes: Nodes,
}

impl<P: Reversible> fmt::Debug for InPlaceBeam<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InPlaceBeam").field("depth", &self.depth()).finish_non_exhaustive()
    }
}

impl<P: Reversible> InPlaceBeam<P> {
    /// A beam whose only layer holds `state`.
    pub fn new(state: P) -> Self {
        let mut beam = Self {
            status: if state.is_goal() { Layer::Goal } else { Layer::Open },
            state,
            made: Vec::new(),
            trunk: 0,
            tour: Tour { shared: vec![0], moves: Vec::new() },
            nodes: Nodes::default(),
            candidates: Vec::new(),
            seen: vec![None; 2],
            best: Vec::new(),
            best_trunk: 0,
            excess: 0,
        };
        beam.expand(0, None, 0);
        beam
    }

    /// Moves on to about the `width` best states that are one move further. After an error the beam
    /// should not be advanced again.
    #[inline(always)]
    pub fn advance(&mut self, width: usize, control: &Control) -> Result<Layer, Stop> {
        if self.status != Layer::Open {
            return Ok(self.status);
        }
        let Some((chosen, least)) = self.choose(width.max(1)) else {
            self.status = Layer::Empty;
            return Ok(self.status);
        };
        let (depth, trunk) = (self.made.len(), self.trunk);
        let mut is_record = self.excess + i64::from(least) < 0;
        self.excess = (self.excess + i64::from(least)).max(0);
        let (shared, moves) = (self.tour.shared.len(), self.tour.moves.len());
        let empty = Tour { shared: Vec::with_capacity(shared), moves: Vec::with_capacity(moves) };
        let parents = mem::replace(&mut self.tour, empty);
        // The moves to the parent that was read last, from where the old tour begins.
        let (root, mut path) = (parents.shared[0] as usize, Vec::new());
        let (mut parents_read, mut unread) = (0, &parents.moves[..]);
        let mut shared = trunk;
        self.trunk = depth + 1;
        for (leaf, candidate) in chosen.into_iter().enumerate() {
            if leaf % POLL == 0 {
                control.check()?;
            }
            while parents_read <= candidate.leaf as usize {
                let fork = parents.shared[parents_read] as usize;
                let own;
                (own, unread) = unread.split_at(depth - fork);
                path.truncate(fork - root);
                path.extend_from_slice(own);
                shared = shared.min(fork.max(trunk));
                parents_read += 1;
            }
            self.go_to(shared, &path[shared - root..], candidate.step);
            if leaf > 0 {
                self.trunk = self.trunk.min(shared);
            }
            shared = depth;
            let is_goal = self.state.is_goal();
            if is_goal || (is_record && candidate.score == least) {
                self.best.truncate(self.best_trunk);
                self.best.extend_from_slice(&self.made[self.best_trunk..]);
                (self.best_trunk, is_record) = (trunk, false);
            }
            if is_goal {
                self.status = Layer::Goal;
                break;
            }
            self.expand(leaf as u32, Some(candidate.step), candidate.score - least);
        }
        Ok(self.status)
    }

    /// The moves to a goal, or else to the state of least score that any layer has held.
    pub fn path(&self) -> &[P::Move] {
        &self.best
    }

    /// A state of the newest layer.
    pub fn state(&self) -> &P {
        &self.state
    }

    /// The number of moves from the start to the newest layer.
    pub fn depth(&self) -> usize {
        self.made.len()
    }

    /// The moves scored, and the states whose moves those are.
    pub fn cost(&self) -> Nodes {
        self.nodes
    }

    /// Takes about the `width` best candidates, in order, with their least score.
    fn choose(&mut self, width: usize) -> Option<(Vec<Candidate<P::Move>>, i32)> {
        let mut scores: Vec<i32> = self.candidates.iter().map(|one| one.score).collect();
        let (least, count) = (*scores.iter().min()?, width.min(scores.len()));
        let cut_off = *scores.select_nth_unstable(count - 1).1;
        let chosen = self.candidates.drain(..).filter(|one| one.score <= cut_off).collect();
        self.seen.clear();
        self.seen.resize((4 * scores.len()).next_power_of_two(), None);
        Some((chosen, least))
    }

    /// Adds a leaf to the tour and goes there: back to `shared` moves, on by `path`, and one `step`.
    #[inline(always)]
    fn go_to(&mut self, shared: usize, path: &[P::Move], step: P::Move) {
        for step in self.made.drain(shared..).rev() {
            self.state.unmake(step);
        }
        self.tour.shared.push(shared as u32);
        for &step in path.iter().chain([&step]) {
            self.state.make(step);
            self.made.push(step);
            self.tour.moves.push(step);
        }
    }

    // Inlined for the caller's instruction set. WebAssembly has one, and a download to keep small.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn expand(&mut self, leaf: u32, last: Option<P::Move>, score: i32) {
        let Self { state, candidates, seen, nodes, .. } = self;
        nodes.expanded += 1;
        state.score_moves(
            last,
            #[inline(always)]
            |step, change, class| {
                let score = score + change;
                let hash = (u64::from(class) << 32 | u64::from(score as u32))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let slot = (hash >> (64 - seen.len().ilog2())) as usize;
                nodes.generated += 1;
                if seen[slot].replace((score, class)) != Some((score, class)) {
                    candidates.push(Candidate { score, leaf, step });
                }
            },
        );
    }
}
