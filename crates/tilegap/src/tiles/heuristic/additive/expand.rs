//! The hot loop: replaces the nodes on top of a stack with those of their children that no sum cuts.
//!
//! A move changes one distance in each layer. The children go through the layers together: all
//! their entries in a stage of layers are prefetched and then read, and only those still alive go
//! on to the next. No branch depends on a single node.

use std::ops::Range;

use tilegap_search::{Nodes, prefetch};

use super::columns::{Columns, Sheet};
use super::layer::Layer;
use super::nodes::{ALIVE, DEPTH, EDGE, MOST_GROUPS, PLACES, SLACK, TILE, TRAIL, WORDS};
use super::tree::AdditiveTree;
use crate::tiles::fsm_pruning::Edge;
use tilegap_search::simd::{Kernel, Vector};

/// So many nodes and their children stay in the processor's first cache.
pub(super) const BATCH: usize = 256;
/// The layers that are read together. One at a time would save a few reads, but wait twice as often.
const STAGE: usize = 2;

/// The lowest bit of each field of a word of places.
const FIELDS: u32 = 0x0210_8421;

/// The words of a query, which is one child's lookup in one layer: the group, the place in the
/// directory and later the offset in the PDB, the rank of the order, and the byte that was read.
const GROUP: usize = 0;
const OFFSET: usize = 1;
const ORDER: usize = 2;
const BYTE: usize = 3;
pub(super) const QUERY_WORDS: usize = 4;

pub(super) struct Expand<'a> {
    pub tree: &'a AdditiveTree,
    pub tables: &'a [&'a [u8]; MOST_GROUPS],
    pub stack: &'a mut Columns<WORDS>,
    pub queries: &'a mut Columns<QUERY_WORDS>,
    /// The first row to expand. Every node from there on has a move.
    pub first: usize,
}

pub(super) struct Expansion {
    pub nodes: Nodes,
    pub met_goal: bool,
}

impl Kernel for Expand<'_> {
    type Output = Expansion;

    #[inline(always)]
    fn run<V: Vector>(self) -> Expansion {
        let Self { tree, tables, stack, queries, first } = self;
        let parents = first..stack.len;
        let nodes = stack.open(parents.end + 4 * parents.len());
        let mut batch =
            Batch { tree, tables, nodes, queries: queries.open(4 * parents.len() * STAGE) };
        let mut children = batch.list(parents.clone());
        let nodes = Nodes { generated: children.len() as u64, expanded: parents.len() as u64 };
        let met_goal = batch.slide::<V>(children.clone());
        for stage in tree.collection.layers.chunks(STAGE) {
            batch.locate::<V>(stage, children.clone());
            batch.read::<V>(stage.len() * children.len());
            children = batch.cut::<V>(stage, children, first);
        }
        stack.len = children.end;
        Expansion { nodes, met_goal }
    }
}

struct Batch<'a> {
    tree: &'a AdditiveTree,
    tables: &'a [&'a [u8]; MOST_GROUPS],
    nodes: Sheet<'a, WORDS>,
    queries: Sheet<'a, QUERY_WORDS>,
}

impl Batch<'_> {
    /// Gives each child a row above the `parents`, with its edge, and its parent's row in `TILE`.
    #[inline(always)]
    fn list(&mut self, parents: Range<usize>) -> Range<usize> {
        let mut children = parents.end..parents.end;
        for parent in parents {
            let edge = Edge(self.nodes.lanes(EDGE, parent)[0]);
            let after = bytemuck::cast_slice(self.tree.fsm.after(edge));
            self.nodes.lanes(EDGE, children.end)[..4].copy_from_slice(after);
            self.nodes.lanes(TILE, children.end)[..4].fill(parent as u32);
            children.end += edge.fanout();
        }
        children
    }

    /// Copies each child from its parent and makes its move. Returns whether one is the goal.
    #[inline(always)]
    fn slide<V: Vector>(&mut self, children: Range<usize>) -> bool {
        let mut goals = 0;
        for row in children.clone().step_by(V::LANES) {
            // Every parent has a child, so one vector holds the parents of a vector of children.
            let first = self.nodes.lanes(TILE, row)[0];
            let parents = self.nodes.load::<V>(TILE, row).sub(V::splat(first));
            let mut node: [V; WORDS] = self.nodes.load_words(first as usize);
            for word in &mut node {
                *word = parents.pick(*word);
            }
            let edge = self.nodes.load(EDGE, row);
            let is_goal = play(&mut node, edge, &self.tree.goal);
            node[DEPTH] = node[DEPTH].add(V::splat(self.tree.margins.depth_step));
            goals |= is_goal.bits() & first_lanes::<V>(children.end - row);
            let is_stuck = edge.masked(Edge::FANOUT).or(is_goal).is(0);
            node[SLACK.start] = is_stuck.select(V::splat(!ALIVE), node[SLACK.start]);
            for (column, &word) in node.iter().enumerate() {
                self.nodes.store(column, row, word);
            }
        }
        goals != 0
    }

    /// Writes the queries of all the children for each layer in turn.
    #[inline(always)]
    fn locate<V: Vector>(&mut self, stage: &[Layer], children: Range<usize>) {
        let directory = &*self.tree.collection.directory.offsets;
        for (number, layer) in stage.iter().enumerate() {
            for child in (0..children.len()).step_by(V::LANES) {
                let (row, query) = (children.start + child, number * children.len() + child);
                let (tile, blank): (V, V) =
                    (self.nodes.load(TILE, row), self.nodes.load(EDGE, row));
                let (place, order) = layer.locate(self.nodes.load_words(row), tile, blank);
                self.queries.store(GROUP, query, tile.look_up(&layer.groups));
                self.queries.store(OFFSET, query, place);
                self.queries.store(ORDER, query, order);
                for &place in &self.queries.lanes(OFFSET, query)[..V::LANES] {
                    prefetch(directory, place as usize);
                }
            }
        }
    }

    #[inline(always)]
    fn read<V: Vector>(&mut self, count: usize) {
        let (queries, tables) = (&mut self.queries, self.tables);
        let directory = &*self.tree.collection.directory.offsets;
        for query in (0..count).step_by(V::LANES) {
            let start = queries.load::<V>(OFFSET, query).gather(directory);
            let offset = start.add(queries.load::<V>(ORDER, query).down(3));
            queries.store(OFFSET, query, offset);
        }
        let [groups, offsets, _, bytes] = queries.columns(count);
        for (&group, &offset) in groups.iter().zip(&*offsets) {
            prefetch(tables[group as usize % MOST_GROUPS], offset as usize);
        }
        for ((&group, &offset), byte) in groups.iter().zip(&*offsets).zip(bytes) {
            *byte = tables[group as usize % MOST_GROUPS][offset as usize].into();
        }
    }

    /// Updates the distances and sums, and closes up the children that stay alive from row `first`.
    #[inline(always)]
    fn cut<V: Vector>(
        &mut self,
        stage: &[Layer],
        children: Range<usize>,
        first: usize,
    ) -> Range<usize> {
        let mut kept = first..first;
        for child in (0..children.len()).step_by(V::LANES) {
            let mut node: [V; WORDS] = self.nodes.load_words(children.start + child);
            for (number, layer) in stage.iter().enumerate() {
                let query = number * children.len() + child;
                let place = self.queries.load::<V>(ORDER, query).masked(7);
                layer.update(&mut node, self.queries.load::<V>(BYTE, query).shr(place).masked(1));
            }
            let (mut alive, margin) = (V::splat(ALIVE), self.tree.margins.at(node[DEPTH]));
            for word in SLACK {
                alive = alive.and(node[word].sub(margin));
            }
            let alive = alive.is(ALIVE).bits() & first_lanes::<V>(children.len() - child);
            let packing = V::packing(alive);
            for (column, &word) in node.iter().enumerate() {
                self.nodes.store(column, kept.end, packing.pick(word));
            }
            kept.end += alive.count_ones() as usize;
        }
        kept
    }
}

/// Takes `edge` from `node`. Returns a mask of the lanes that reach the `goal`.
#[inline(always)]
fn play<V: Vector>(node: &mut [V; WORDS], edge: V, goal: &[u32; PLACES.end]) -> V {
    let from = edge.masked(Edge::BLANK).mul(V::splat(FIELDS));
    let change = edge.xor(node[EDGE]).masked(Edge::BLANK).mul(V::splat(FIELDS));
    let (mut tile, mut astray) = (V::splat(0), V::splat(0));
    for word in PLACES {
        let found = zero_fields(node[word].xor(from));
        node[word] = node[word].xor(found.up(5).sub(found).and(change));
        tile = tile.or(found.up(word as u32));
        astray = astray.or(node[word].xor(V::splat(goal[word])));
    }
    (node[EDGE], node[TILE]) = (edge, tile.sub(V::splat(1)).count_ones());

    let (low, high) = (node[TRAIL[0]], node[TRAIL[1]]);
    let (has_room, step) = (high.down(30).is(0), edge.down(Edge::STEP_SHIFT).masked(3));
    node[TRAIL[0]] = has_room.select(low.up(2).or(step), low);
    node[TRAIL[1]] = has_room.select(high.up(2).or(low.down(30)), high);
    astray.is(0)
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
fn first_lanes<V: Vector>(count: usize) -> u32 {
    (1 << count.min(V::LANES)) - 1
}

/// The lowest bit of each five-bit field that is zero. Adding 15 to any other's low four bits carries.
#[inline(always)]
fn zero_fields<V: Vector>(words: V) -> V {
    let carried = words.masked(15 * FIELDS).add(V::splat(15 * FIELDS)).or(words);
    carried.xor(V::splat(!0)).down(4).masked(FIELDS)
}
