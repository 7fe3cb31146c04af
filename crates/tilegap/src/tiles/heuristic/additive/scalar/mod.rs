//! The search on any processor. A node keeps each group's placement, which a move updates in a few
//! instructions, and the ranks of a placement come from small tables.

mod expand;
mod slide;

use std::array::from_fn;

use self::expand::Expander;
pub(super) use self::slide::{Slides, slides};
use super::stack::{Expansion, Head, MOST_GROUPS, Stack, Trail};
use super::tree::AdditiveTree;

/// A position under a collection of up to `GROUPS` groups.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Node<const GROUPS: usize> {
    homes: [u8; 32],
    groups: [GroupState; GROUPS],
    head: Head,
}

/// A group's [`Placement`](crate::tiles::pdb::Placement) in its PDB. The top two bits of `order`
/// hold its distance modulo 4.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct GroupState {
    cells: u32,
    order: u32,
}

struct Nodes<'a, const GROUPS: usize> {
    nodes: Vec<Node<GROUPS>>,
    parents: Vec<Node<GROUPS>>,
    expander: Expander<'a>,
}

/// A stack that holds the `root` of `tree`. Nodes are copied often, so they are kept small.
pub(super) fn stack(tree: &AdditiveTree, root: Head) -> Box<dyn Stack + '_> {
    match tree.collection.groups.len() {
        0..=4 => Nodes::<4>::new(tree, root),
        5..=8 => Nodes::<8>::new(tree, root),
        9..=16 => Nodes::<16>::new(tree, root),
        _ => Nodes::<MOST_GROUPS>::new(tree, root),
    }
}

impl<'a, const GROUPS: usize> Nodes<'a, GROUPS> {
    fn new(tree: &'a AdditiveTree, head: Head) -> Box<Self> {
        let homes = from_fn(|cell| tree.task.homes.get(cell).map_or(0, |&home| home as u8));
        let mut groups = [GroupState::default(); GROUPS];
        for (state, &(placement, distance)) in groups.iter_mut().zip(&tree.placements) {
            (state.cells, state.order) = (placement.cells as u32, placement.order | distance << 30);
        }
        let nodes = vec![Node { homes, groups, head }];
        Box::new(Self { nodes, parents: Vec::new(), expander: Expander::new(tree) })
    }
}

impl<const GROUPS: usize> Stack for Nodes<'_, GROUPS> {
    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn head(&self, node: usize) -> Head {
        self.nodes[node].head
    }

    fn homes(&self, node: usize) -> [u8; 32] {
        self.nodes[node].homes
    }

    fn push_copy(&mut self, node: usize) {
        self.nodes.push_mut(self.nodes[node]).head.trail = Trail::EMPTY;
    }

    fn retain(&mut self, first: usize, wanted: &dyn Fn(Head) -> bool) {
        self.nodes.extract_if(first.., |node| !wanted(node.head)).for_each(drop);
    }

    fn expand(&mut self, first: usize) -> Expansion {
        self.parents.clear();
        self.parents.extend_from_slice(&self.nodes[first..]);
        self.nodes.truncate(first);
        self.expander.expand(&self.parents, &mut self.nodes)
    }
}
