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

use super::stack::{BATCH, Expansion, Stack, Trail};
use super::tree::AdditiveTree;
use crate::tiles::Move;

/// The nodes that are expanded together while a solution seems near.
const FEW_LANES: usize = 8;

impl Space for AdditiveTree {
    type Step = Move;

    fn stride(&self) -> u32 {
        2
    }

    fn least_length(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::max)
    }

    fn walker(&self, length: u32, lanes: usize) -> impl Walker<Move> {
        // A batch waits for memory once for each partition, so it is larger than in other searches.
        let lanes = (2 * lanes).min(BATCH);
        StackWalker { stack: self.stack(length), subtrees: 0, lanes, fewest_left: length * 3 / 5 }
    }
}

struct StackWalker<'a> {
    /// The roots of the subtrees stay at the bottom.
    stack: Box<dyn Stack + 'a>,
    subtrees: usize,
    lanes: usize,
    /// The moves left to the deepest node that has been on top, or else to a depth that few reach.
    fewest_left: u32,
}

impl Walker<Move> for StackWalker<'_> {
    fn fan_out(&mut self, wanted: usize) -> (usize, Nodes) {
        let (mut nodes, mut met_goal) = (Nodes::default(), self.stack.head(0).is_goal());
        for _ in 0..Trail::MOST_MOVES {
            if met_goal || self.stack.len() >= wanted {
                break;
            }
            let expansion = self.stack.expand(0);
            (nodes, met_goal) = (nodes + expansion.nodes, expansion.met_goal);
        }
        self.subtrees = self.stack.len();
        (self.subtrees, nodes)
    }

    fn descend(
        &mut self,
        subtree: usize,
        mut tell: impl FnMut(Event<Move>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let root = self.subtrees - 1 - subtree;
        self.search(root, self.stack.head(root).trail.moves().collect(), &mut tell)
    }
}

impl StackWalker<'_> {
    /// Tells the solutions below the node `root`, which `path` leads to.
    fn search(
        &mut self,
        root: usize,
        path: Vec<Move>,
        tell: &mut impl FnMut(Event<Move>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.stack.head(root).is_goal() {
            return tell(Event::Solution(path));
        }
        let base = self.stack.len();
        self.stack.push_copy(root);
        // Trails that lead to goals, last first. Each waits for the nodes that come before it.
        let mut leads = Vec::new();
        loop {
            while let Some(lead) = leads.pop_if(|lead| self.is_due(*lead, base)) {
                let path = path.iter().copied().chain(lead.moves()).collect();
                if lead.is_full() {
                    let end = self.follow(root, lead);
                    self.search(end, path, tell)?;
                    self.stack.retain(end, &|_| false);
                } else {
                    tell(Event::Solution(path))?;
                }
            }
            if self.stack.len() == base {
                return ControlFlow::Continue(());
            }
            let first = self.stack.len().saturating_sub(self.next_lanes()).max(base);
            let Expansion { nodes, met_goal } = self.stack.expand(first);
            tell(Event::Expanded(nodes))?;
            if met_goal {
                self.take_leads(base, first, &mut leads);
            }
        }
    }

    /// A node about as deep as any before it is likely to lead to the goal, and then the rest of each
    /// batch would be searched in vain.
    fn next_lanes(&mut self) -> usize {
        let moves_left = self.stack.head(self.stack.len() - 1).moves_left;
        self.fewest_left = self.fewest_left.min(moves_left);
        if moves_left <= self.fewest_left + 2 { FEW_LANES } else { self.lanes }
    }

    /// Whether every node that comes before `lead` has been searched.
    fn is_due(&self, lead: Trail, base: usize) -> bool {
        self.stack.len() == base || self.stack.head(self.stack.len() - 1).trail.key() > lead.key()
    }

    /// Notes the trails of the goals from node `first` on, and drops all nodes with those trails.
    fn take_leads(&mut self, base: usize, first: usize, leads: &mut Vec<Trail>) {
        let heads = (first..self.stack.len()).map(|node| self.stack.head(node));
        leads.extend(heads.filter(|head| head.is_goal()).map(|goal| goal.trail));
        leads.sort_unstable_by_key(|lead| !lead.key());
        leads.dedup();
        self.stack.retain(base, &|head| !leads.contains(&head.trail));
    }

    /// Pushes the node at the end of `trail` from `root`, and returns its number.
    fn follow(&mut self, root: usize, trail: Trail) -> usize {
        let end = self.stack.len();
        self.stack.push_copy(root);
        for step in trail.moves() {
            self.stack.expand(end);
            self.stack.retain(end, &|child| child.edge.step() == step);
        }
        end
    }
}
