//! One thread's depth-first walk, on a single stack.
//!
//! The stack holds nodes of every depth in the order of their moves, the first on top. Expanding
//! the top few keeps that order, and keeps the batches full however ragged the tree is.
//!
//! A node knows only the first moves that lead to it. When a goal's trail is full, the rest of the
//! way is found by searching again below the trail's end, which is a tiny part of the tree.

use std::ops::ControlFlow;

use tilegap_search::Nodes;
use tilegap_search::ida::{Event, Space, Walker};

use super::columns::Columns;
use super::expand::{BATCH, Expand, Expansion, QUERY_WORDS};
use super::nodes::{EDGE, MOST_GROUPS, Node, Trail, WORDS};
use super::tree::AdditiveTree;
use crate::tiles::Move;
use crate::tiles::fsm_pruning::Edge;

impl Space for AdditiveTree {
    type Step = Move;

    fn stride(&self) -> u32 {
        2
    }

    fn least_length(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::max)
    }

    fn walker(&self, length: u32, lanes: usize) -> impl Walker<Move> {
        // Vector code needs larger batches than scalar code to keep its lanes full.
        VectorWalker::new(self, length, (2 * lanes).min(BATCH))
    }
}

pub(super) struct VectorWalker<'a> {
    tree: &'a AdditiveTree,
    tables: [&'a [u8]; MOST_GROUPS],
    /// The roots of the subtrees stay at the bottom.
    pub stack: Columns<WORDS>,
    subtrees: usize,
    queries: Columns<QUERY_WORDS>,
    lanes: usize,
}

impl Walker<Move> for VectorWalker<'_> {
    fn fan_out(&mut self, wanted: usize) -> (usize, Nodes) {
        let (mut nodes, mut met_goal) = (Nodes::default(), self.tree.is_goal(&self.stack.row(0)));
        for _ in 0..Trail::MOST_MOVES {
            if met_goal || self.stack.len >= wanted {
                break;
            }
            let expansion = self.expand(0);
            (nodes, met_goal) = (nodes + expansion.nodes, expansion.met_goal);
        }
        self.subtrees = self.stack.len;
        (self.subtrees, nodes)
    }

    fn descend(
        &mut self,
        subtree: usize,
        mut tell: impl FnMut(Event<Move>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut root = self.stack.row(self.subtrees - 1 - subtree);
        let path = Trail::restart(&mut root).moves().collect();
        self.search(root, path, &mut tell)
    }
}

impl<'a> VectorWalker<'a> {
    pub fn new(tree: &'a AdditiveTree, length: u32, lanes: usize) -> Self {
        let mut stack = Columns::new();
        stack.push(tree.root(length));
        Self { tree, tables: tree.tables(), stack, subtrees: 0, queries: Columns::new(), lanes }
    }

    /// Tells the solutions below `root`, which `path` leads to and whose trail is empty.
    fn search(
        &mut self,
        root: Node,
        path: Vec<Move>,
        tell: &mut impl FnMut(Event<Move>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.tree.is_goal(&root) {
            return tell(Event::Solution(path));
        }
        let base = self.stack.len;
        self.stack.push(root);
        // Trails that lead to goals, last first. Each waits for the nodes that come before it.
        let mut leads = Vec::new();
        loop {
            while let Some(lead) = leads.pop_if(|lead| self.is_due(*lead, base)) {
                let path = path.iter().copied().chain(lead.moves()).collect();
                if lead.is_full() {
                    let end = self.follow(root, lead);
                    self.search(end, path, tell)?;
                } else {
                    tell(Event::Solution(path))?;
                }
            }
            if self.stack.len == base {
                return ControlFlow::Continue(());
            }
            let first = self.stack.len.saturating_sub(self.lanes).max(base);
            let Expansion { nodes, met_goal } = self.expand(first);
            tell(Event::Expanded(nodes))?;
            if met_goal {
                self.take_leads(base, first, &mut leads);
            }
        }
    }

    /// Whether every node that comes before `lead` has been searched.
    fn is_due(&self, lead: Trail, base: usize) -> bool {
        self.stack.len == base || Trail::of(&self.stack.row(self.stack.len - 1)).key() > lead.key()
    }

    /// Notes the trails of the goals from row `first` on, and drops all nodes with those trails.
    fn take_leads(&mut self, base: usize, first: usize, leads: &mut Vec<Trail>) {
        let nodes = (first..self.stack.len).map(|row| self.stack.row(row));
        leads.extend(nodes.filter(|node| self.tree.is_goal(node)).map(|goal| Trail::of(&goal)));
        leads.sort_unstable_by_key(|lead| !lead.key());
        leads.dedup();
        self.stack.retain(base, |node| !leads.contains(&Trail::of(node)));
    }

    /// The node at the end of `trail` from `node`, with an empty trail.
    fn follow(&mut self, mut node: Node, trail: Trail) -> Node {
        let base = self.stack.len;
        for step in trail.moves() {
            self.stack.push(node);
            self.expand(base);
            self.stack.retain(base, |child| Edge(child[EDGE]).step() == step);
            (node, self.stack.len) = (self.stack.row(base), base);
        }
        Trail::restart(&mut node);
        node
    }

    /// Replaces the nodes from row `first` on with their children.
    pub fn expand(&mut self, first: usize) -> Expansion {
        let Self { tree, tables, stack, queries, .. } = self;
        tree.level.run(Expand { tree, tables, stack, queries, first })
    }
}
