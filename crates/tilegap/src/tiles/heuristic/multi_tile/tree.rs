//! The IDA\* tree under the maximum of several PDBs. One slide moves tiles of several patterns, so
//! their sum would not be admissible.
//!
//! The length sought and the first axis fix the axis of the last slide, so each node is bounded by
//! the tables for that ending alone.

use std::sync::Arc;

use tilegap_search::ida::{Batch, Level, Tree};
use tilegap_search::prefetch;
use tilegap_search::simd::{Pext, with_pext};

use super::collection::{MaxPdbs, Node};
use super::designs::MOST_VIEWS;
use super::turn::Stand;
use crate::bits::{self, distance_beside};
use crate::tiles::bitset_bfs::Axis;
use crate::tiles::puzzle::task::Task;

/// The nominal time for a node.
pub const NODE_SECONDS: f64 = 22e-9;

/// The slides from a start, pruned by a [`MaxPdbs`].
pub struct MaxPdbTree {
    collection: Arc<MaxPdbs>,
    /// For solutions of even and of odd length, the start along each axis.
    roots: [[Node; 2]; 2],
    blank_home: usize,
    is_solved: bool,
}

/// A child that no view has ruled out so far.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// The child's distances under the views looked up so far, and its parent's under the rest.
    distances: [u8; MOST_VIEWS],
    /// The PDB entry that has been prefetched.
    entry: u32,
    parent: u16,
    stand: Stand,
}

impl MaxPdbTree {
    pub fn new(task: &Task, collection: Arc<MaxPdbs>) -> Self {
        let roots = [false, true].map(|is_odd| {
            Axis::BOTH.map(|axis| {
                let ending = if is_odd { axis } else { axis.other() };
                with_pext(
                    #[inline(always)]
                    |pext| collection.root(pext, task, ending, axis),
                )
            })
        });
        let is_solved = task.manhattan() == 0;
        Self { collection, roots, blank_home: task.blank_home(), is_solved }
    }

    /// Keeps the candidates that every view allows. Each round starts all its reads before it waits
    /// for one.
    #[inline(always)]
    fn prune(&self, pext: Pext, parents: &[Node], moves_left: u32, all: &mut Vec<Candidate>) {
        let (turns, ranks) = (&*self.collection.turns, &*self.collection.ranks);
        for (view, _) in (0..MOST_VIEWS).zip(&self.collection.views[0]) {
            let tables = self.collection.views.each_ref().map(|views| views[view].1.bits());
            for candidate in all.iter_mut() {
                let parent = &parents[usize::from(candidate.parent)];
                let turn = &turns[candidate.stand.index()][view];
                let entry = turn.entry(pext, ranks, turn.follow(parent.words[view]));
                prefetch(tables[candidate.stand.ending()], entry / 8);
                candidate.entry = entry as u32;
            }
            let (candidates, mut kept) = (all.as_mut_slice(), 0);
            for index in 0..candidates.len() {
                let candidate = candidates[index];
                let table = tables[candidate.stand.ending()];
                let bit = bits::bit(table, candidate.entry as usize);
                let distance = distance_beside(candidate.distances[view], bit);
                candidates[kept] = candidate;
                candidates[kept].distances[view] = distance;
                kept += usize::from(u32::from(distance) < moves_left);
            }
            all.truncate(kept);
        }
    }
}

impl Tree for MaxPdbTree {
    type Node = Node;
    type Move = u16;
    type Scratch = Vec<Candidate>;

    fn lower_bound(&self) -> u32 {
        let least = self.roots.as_flattened().iter().map(Node::distance).min();
        if self.is_solved { 0 } else { least.unwrap_or(0) + 1 }
    }

    /// The root stands for two nodes, which `expand` takes from `roots`.
    fn root(&self, _length: u32) -> (Node, Self::Scratch) {
        Default::default()
    }

    fn expand(
        &self,
        batch: Batch<'_, Node, u16>,
        candidates: &mut Self::Scratch,
        children: &mut Level<Node, u16>,
    ) -> u64 {
        let (tree, moves_left) = (self, batch.moves_left);
        let mut expand = |parents, first| {
            let expansion = Expansion { tree, parents, first, moves_left, candidates, children };
            with_pext(
                #[inline(always)]
                |pext| expansion.run(pext),
            )
        };
        if batch.depth() == 0 {
            let roots = self.roots[(moves_left as usize + 1) % 2].chunks(1);
            let allowed = roots.filter(|root| root[0].distance() <= moves_left);
            return allowed.map(|root| expand(root, 0)).sum();
        }
        let shares = batch.nodes.chunks(1 << 9).zip((0..).step_by(1 << 9));
        shares.map(|(parents, first)| expand(parents, first)).sum()
    }
}

/// The children of `parents`, which start at number `first` of their batch.
struct Expansion<'a> {
    tree: &'a MaxPdbTree,
    parents: &'a [Node],
    first: usize,
    moves_left: u32,
    candidates: &'a mut Vec<Candidate>,
    children: &'a mut Level<Node, u16>,
}

impl Expansion<'_> {
    #[inline(always)]
    fn run(self, pext: Pext) -> u64 {
        let Self { tree, parents, first, moves_left, candidates, children } = self;
        let collection = &*tree.collection;
        // Before the last slide every view is at distance 0, and together they cover the tiles. So
        // the slide that takes the blank home solves the board.
        let wanted = if moves_left == 0 { 1 << tree.blank_home } else { u16::MAX };
        candidates.clear();
        for (parent, node) in (0..).zip(parents) {
            for stand in node.stand.next(collection.landings[node.stand.index()] & wanted) {
                candidates.push(Candidate { distances: node.distances, entry: 0, parent, stand });
            }
        }
        let generated = candidates.len() as u64;
        if moves_left > 0 {
            tree.prune(pext, parents, moves_left, candidates);
        }
        for &Candidate { distances, parent, stand, .. } in candidates.iter() {
            let child = Node { distances, stand, ..Node::default() };
            let child = children.push(first + usize::from(parent), stand.cell() as u16, child);
            let before = &parents[usize::from(parent)].words[..collection.views[0].len()];
            let turns = &collection.turns[stand.index()];
            for ((word, &before), turn) in child.words.iter_mut().zip(before).zip(turns) {
                *word = turn.follow(before);
            }
        }
        generated
    }
}
