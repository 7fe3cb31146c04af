//! The hot loop, in the steps of the [scalar](super::super::scalar) one. Since a vector copies many
//! nodes at once, each child is written out in full from the start.

use std::ops::Range;

use tilegap_search::{Nodes, prefetch};

use super::columns::Sheet;
use super::layer::Layer;
use super::nodes::{EDGE, MOVES_LEFT, PLACES, SLACK, TILE, TRAIL, WORDS};
use crate::tiles::fsm_pruning::Edge;
use crate::tiles::heuristic::additive::stack::{ALIVE, Expansion, MOST_GROUPS};
use crate::tiles::heuristic::additive::tree::AdditiveTree;
use tilegap_search::simd::{Kernel, LANES, Vector};

/// The layers that are read together. One at a time would save a few reads, but wait twice as often.
const STAGE: usize = 2;

/// The lowest bit of each field of a word of places.
const FIELDS: u32 = 0x0210_8421;

/// The words of a query, which is one child's lookup in one layer: the group; the place in the
/// directory, and later the slot; the offset in the PDB, first without the slot; the byte there.
const GROUP: usize = 0;
const SLOT: usize = 1;
const OFFSET: usize = 2;
const BYTE: usize = 3;
pub(super) const QUERY_WORDS: usize = 4;

pub(super) struct Expand<'a, 'b> {
    pub stack: &'a mut super::Nodes<'b>,
    /// The first row to expand. Every node from there on has a move.
    pub first: usize,
}

impl Kernel for Expand<'_, '_> {
    type Output = Expansion;

    #[inline(always)]
    fn run<V: Vector>(self) -> Expansion {
        let Self { stack: super::Nodes { tree, tables, bits, nodes: stack, queries }, first } =
            self;
        let parents = first..stack.len;
        let nodes = stack.open(parents.end + 4 * parents.len());
        let queries = queries.open(4 * parents.len() * STAGE);
        let mut batch = Batch {
            tree,
            goal: &tables.goal,
            directory: &tables.directory.slots,
            tables: bits,
            nodes,
            queries,
        };
        let mut children = batch.list(parents.clone());
        let nodes = Nodes { generated: children.len() as u64, expanded: parents.len() as u64 };
        let met_goal = batch.slide::<V>(children.clone());
        for stage in tables.layers.chunks(STAGE) {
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
    goal: &'a [u32; PLACES.end],
    directory: &'a [u32],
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
        for row in children.clone().step_by(LANES) {
            // Every parent has a child, so one vector holds the parents of a vector of children.
            let first = self.nodes.lanes(TILE, row)[0];
            let parents = self.nodes.load::<V>(TILE, row).sub(V::splat(first));
            let mut node: [V; WORDS] = self.nodes.load_words(first as usize);
            for word in &mut node {
                *word = parents.pick(*word);
            }
            let edge = self.nodes.load(EDGE, row);
            if let releases @ [_, ..] = &self.tree.margins.releases[..] {
                let release = node[MOVES_LEFT].gather(releases);
                SLACK.for_each(|word| node[word] = node[word].add(release));
            }
            let is_goal = play(&mut node, edge, self.goal);
            goals |= is_goal.bits() & first_lanes(children.end - row);
            let is_stuck = edge.masked(Edge::FANOUT).or(is_goal).is(0);
            node[SLACK.start] = is_stuck.select(V::splat(!ALIVE as u32), node[SLACK.start]);
            for (column, &word) in node.iter().enumerate() {
                self.nodes.store(column, row, word);
            }
        }
        goals != 0
    }

    /// Writes the queries of all the children for each layer in turn.
    #[inline(always)]
    fn locate<V: Vector>(&mut self, stage: &[Layer], children: Range<usize>) {
        let directory = self.directory;
        for (number, layer) in stage.iter().enumerate() {
            for child in (0..children.len()).step_by(LANES) {
                let (row, query) = (children.start + child, number * children.len() + child);
                let (tile, blank): (V, V) =
                    (self.nodes.load(TILE, row), self.nodes.load(EDGE, row));
                let (place, offset) = layer.locate(self.nodes.load_words(row), tile, blank);
                self.queries.store(GROUP, query, tile.look_up(&layer.groups));
                self.queries.store(SLOT, query, place);
                self.queries.store(OFFSET, query, offset);
                for &place in &self.queries.lanes(SLOT, query)[..LANES] {
                    prefetch(directory, place as usize);
                }
            }
        }
    }

    #[inline(always)]
    fn read<V: Vector>(&mut self, count: usize) {
        let (queries, tables) = (&mut self.queries, self.tables);
        let directory = self.directory;
        for query in (0..count).step_by(LANES) {
            let slot = queries.load::<V>(SLOT, query).gather(directory);
            let offset = queries.load::<V>(OFFSET, query).add(slot.down(3));
            queries.store(SLOT, query, slot);
            queries.store(OFFSET, query, offset);
        }
        let [groups, _, offsets, bytes] = queries.columns(count);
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
        for child in (0..children.len()).step_by(LANES) {
            let mut node: [V; WORDS] = self.nodes.load_words(children.start + child);
            for (number, layer) in stage.iter().enumerate() {
                let query = number * children.len() + child;
                let place = self.queries.load::<V>(SLOT, query).masked(7);
                layer.update(&mut node, self.queries.load::<V>(BYTE, query).shr(place).masked(1));
            }
            let mut alive = V::splat(ALIVE as u32);
            for word in SLACK {
                alive = alive.and(node[word]);
            }
            let alive = alive.is(ALIVE as u32).bits() & first_lanes(children.len() - child);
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
    node[MOVES_LEFT] = node[MOVES_LEFT].sub(V::splat(1));
    (node[EDGE], node[TILE]) = (edge, tile.sub(V::splat(1)).count_ones());

    let (low, high) = (node[TRAIL[0]], node[TRAIL[1]]);
    let (has_room, step) = (high.down(30).is(0), edge.down(Edge::STEP_SHIFT).masked(3));
    node[TRAIL[0]] = has_room.select(low.up(2).or(step), low);
    node[TRAIL[1]] = has_room.select(high.up(2).or(low.down(30)), high);
    astray.is(0)
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

/// The lowest bit of each five-bit field that is zero. Adding 15 to any other's low four bits carries.
#[inline(always)]
fn zero_fields<V: Vector>(words: V) -> V {
    let carried = words.masked(15 * FIELDS).add(V::splat(15 * FIELDS)).or(words);
    carried.xor(V::splat(!0)).down(4).masked(FIELDS)
}
