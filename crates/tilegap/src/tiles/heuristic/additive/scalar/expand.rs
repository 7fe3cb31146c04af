//! The hot loop: the children of a batch of nodes, less those that a sum cuts.
//!
//! A move changes one distance in each partition. The children go through the partitions together:
//! all their entries in one are prefetched and then read, and only those still alive go on to the
//! next. No branch depends on a single node, and only the survivors are written out in full.

use tilegap_search::simd::accelerated;
use tilegap_search::{Nodes, prefetch};

use super::{GroupState, Node, Slides};
use crate::bits::ones;
use crate::tiles::fsm_pruning::{Edge, Fsm};
use crate::tiles::heuristic::additive::group::Group;
use crate::tiles::heuristic::additive::stack::{ALIVE, BATCH, Expansion, Head};
use crate::tiles::heuristic::additive::tree::AdditiveTree;
use crate::tiles::pdb::Entries;

const CHILDREN: usize = 4 * BATCH;

/// What a tile's move needs to know of its group in one partition.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Member<'a> {
    group: usize,
    sums: u64,
    slides: &'a Slides,
    entries: Entries<'a>,
}

/// One partition, and what a batch's moves do there.
struct Layer<'a> {
    /// By the home of the tile.
    members: [Member<'a>; 32],
    /// By child: the new state of the group that moved.
    states: [GroupState; CHILDREN],
}

pub(super) struct Expander<'a> {
    tree: &'a AdditiveTree,
    layers: Vec<Layer<'a>>,
    batch: Batch<'a>,
}

/// Indices into these are always in range. They are taken modulo the length, which is cheaper than
/// a check.
struct Batch<'a> {
    // By child: its move, its parent, the home of the tile that moved, and its slack so far.
    edges: [Edge; CHILDREN],
    parents: [u8; CHILDREN],
    tiles: [u8; CHILDREN],
    slacks: [u64; CHILDREN],
    /// The children that no layer has cut so far.
    alive: [u16; CHILDREN],
    // For each of those: the byte that holds its entry in the current layer, and the place in that.
    bytes: [&'a u8; CHILDREN],
    places: [u8; CHILDREN],
}

impl<'a> Expander<'a> {
    pub fn new(tree: &'a AdditiveTree) -> Self {
        let collection = &*tree.collection;
        let member = |(group, sums): (usize, u64)| {
            let Group { table, map, .. } = &collection.groups[group];
            Member { group, sums, slides: collection.slides(*map), entries: table.entries() }
        };
        let layer = |partition: usize| {
            let mut members = [member((0, 0)); 32];
            for own in collection.layer(partition).map(member) {
                ones(collection.groups[own.group].homes).for_each(|home| members[home] = own);
            }
            Layer { members, states: [GroupState::default(); _] }
        };
        let batch = Batch {
            edges: [Edge::default(); _],
            parents: [0; _],
            tiles: [0; _],
            slacks: [0; _],
            alive: [0; _],
            bytes: [&0; _],
            places: [0; _],
        };
        Self { tree, layers: (0..collection.partitions.len()).map(layer).collect(), batch }
    }

    /// Pushes the children of `parents` on `stack`.
    pub fn expand<const GROUPS: usize>(
        &mut self,
        parents: &[Node<GROUPS>],
        stack: &mut Vec<Node<GROUPS>>,
    ) -> Expansion {
        let Self { tree, layers, batch } = self;
        let (mut generated, mut met_goal) = (0, false);
        for parents in parents.chunks(BATCH) {
            let mut count = batch.list(tree, parents);
            generated += count as u64;
            for layer in layers.iter_mut() {
                count = accelerated(
                    #[inline(always)]
                    || {
                        batch.locate(parents, layer, count);
                        batch.cut(layer, count)
                    },
                );
            }
            met_goal |= accelerated(
                #[inline(always)]
                || batch.write(&tree.fsm, parents, layers, count, stack),
            );
        }
        Expansion { nodes: Nodes { generated, expanded: parents.len() as u64 }, met_goal }
    }
}

impl<'a> Batch<'a> {
    /// Numbers the children that the FSM allows. Returns how many there are.
    fn list<const GROUPS: usize>(
        &mut self,
        tree: &AdditiveTree,
        parents: &[Node<GROUPS>],
    ) -> usize {
        let mut count = 0;
        for (number, Node { homes, head, .. }) in parents.iter().enumerate() {
            let (edges, children) = (*tree.fsm.after(head.edge), count..count + 4);
            self.edges[children.clone()].copy_from_slice(&edges);
            self.parents[children.clone()].fill(number as u8);
            for (tile, edge) in self.tiles[children.clone()].iter_mut().zip(edges) {
                *tile = homes[edge.blank()];
            }
            self.slacks[children].fill(head.slack + tree.margins.release(head.moves_left));
            count += head.edge.fanout();
        }
        self.alive[..count].iter_mut().zip(0..).for_each(|(alive, child)| *alive = child);
        count
    }

    /// Makes the move of each of the `count` living children in one `layer`, and prefetches its entry.
    #[inline(always)]
    fn locate<const GROUPS: usize>(
        &mut self,
        parents: &[Node<GROUPS>],
        layer: &mut Layer<'a>,
        count: usize,
    ) {
        for at in 0..count.min(CHILDREN) {
            let child = usize::from(self.alive[at]) % CHILDREN;
            let member = &layer.members[usize::from(self.tiles[child]) % 32];
            let slide = &member.slides[self.edges[child].arrival()];
            let parent = &parents[usize::from(self.parents[child])];
            let state = slide.make(parent.groups[member.group % GROUPS]);
            let (byte, place) = member.entries.locate(state.cells, state.order, slide.blank);
            prefetch(std::slice::from_ref(byte), 0);
            (layer.states[child], self.bytes[at], self.places[at]) = (state, byte, place);
        }
    }

    /// Reads the entries, and closes up the children that stay alive. Returns how many they are.
    #[inline(always)]
    fn cut(&mut self, layer: &mut Layer, count: usize) -> usize {
        let mut kept = 0;
        for at in 0..count.min(CHILDREN) {
            let child = usize::from(self.alive[at]) % CHILDREN;
            // The state has the lesser of two possible distances, which differ in the entry's bit.
            let order = &mut layer.states[child].order;
            let bit = u32::from(*self.bytes[at]).wrapping_shr(self.places[at].into());
            let rises = (bit ^ *order >> 31) & 1;
            *order ^= rises << 31;
            let slack = &mut self.slacks[child];
            *slack -= layer.members[usize::from(self.tiles[child]) % 32].sums * u64::from(rises);
            self.alive[kept % CHILDREN] = child as u16;
            kept += usize::from(!*slack & ALIVE == 0);
        }
        kept
    }

    /// Pushes the living children as whole nodes. Returns whether one is the goal.
    #[inline(always)]
    fn write<const GROUPS: usize>(
        &self,
        fsm: &Fsm,
        parents: &[Node<GROUPS>],
        layers: &[Layer],
        count: usize,
        stack: &mut Vec<Node<GROUPS>>,
    ) -> bool {
        let alive = self.alive[..count].iter().map(|&child| usize::from(child) % CHILDREN);
        let (first, mut met_goal, mut met_dead_end) = (stack.len(), false, false);
        stack.extend(alive.clone().map(|child| parents[usize::from(self.parents[child])]));
        let nodes = &mut stack[first..];
        for (node, child) in nodes.iter_mut().zip(alive.clone()) {
            let (before, edge) = (node.head, self.edges[child]);
            fsm.prefetch(edge);
            let (trail, moves_left) = (before.trail.then(edge.step()), before.moves_left - 1);
            node.head = Head { slack: self.slacks[child], trail, edge, moves_left };
            met_goal |= node.head.is_goal();
            met_dead_end |= edge.fanout() == 0;
            node.homes[before.edge.blank()] = self.tiles[child];
        }
        for Layer { members, states } in layers {
            for (node, child) in nodes.iter_mut().zip(alive.clone()) {
                let group = members[usize::from(self.tiles[child]) % 32].group;
                node.groups[group % GROUPS] = states[child];
            }
        }
        // The vector search needs every parent to have a move, and both must count the same nodes.
        if met_dead_end {
            let is_dead_end = |head: Head| head.edge.fanout() == 0 && !head.is_goal();
            stack.extract_if(first.., |node| is_dead_end(node.head)).for_each(drop);
        }
        met_goal
    }
}
