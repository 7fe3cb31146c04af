//! One iteration, shared between threads.
//!
//! Every thread expands the same few levels at the top of the tree, and then takes the number (a
//! *ticket*) of the next subtree below them. So no node ever passes between threads.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::{Event, Objective, Space, Walker};
use crate::{Control, Nodes, Progress, Stop};

/// A smaller iteration runs on one thread: it would end before a second had started.
const SHARED_NODES: u64 = 1 << 16;
/// Subtrees should be large enough to fill batches, and many enough to keep all threads busy.
const SUBTREE_NODES: u64 = 1 << 13;
/// A lone thread splits the tree only to report its progress, so its subtrees are larger.
const LONE_SUBTREE_NODES: u64 = 1 << 18;
const MOST_SUBTREES: u64 = 1 << 13;
/// Nodes after the solution are searched in vain, about a batch at each depth, so batches grow
/// with the iteration.
const NODES_PER_LANE: u64 = 1 << 10;
const FEWEST_LANES: u64 = 8;
const MOST_LANES: u64 = 256;
/// The limits are checked after this many nodes.
const POLL_NODES: u64 = 1 << 12;

/// The search for the solutions of one length.
pub(super) struct Iteration<'a> {
    pub objective: &'a Objective,
    pub control: &'a Control,
    pub length: u32,
    pub expected_nodes: u64,
    /// After this many nodes it gives up, unfinished.
    pub most_nodes: u64,
    pub earlier_nodes: u64,
}

/// What an iteration found.
pub(super) struct Findings<M> {
    pub solutions: Vec<Vec<M>>,
    pub nodes: Nodes,
    pub threads: usize,
    pub stop: Option<Stop>,
}

struct Shared<M> {
    next_ticket: AtomicUsize,
    /// This subtree and those after it can add no solution that is wanted.
    cutoff: AtomicUsize,
    /// In order, each with its ticket.
    solutions: Mutex<Vec<(usize, Vec<M>)>>,
    nodes: AtomicU64,
    expanded: AtomicU64,
    stop: OnceLock<Stop>,
}

impl Iteration<'_> {
    pub fn run<T: Space>(&self, tree: &T) -> Findings<T::Step> {
        let shared = Shared {
            next_ticket: AtomicUsize::new(0),
            cutoff: AtomicUsize::new(usize::MAX),
            solutions: Mutex::default(),
            nodes: AtomicU64::new(0),
            expanded: AtomicU64::new(0),
            stop: OnceLock::new(),
        };
        let threads = if self.expected_nodes < SHARED_NODES {
            self.work(tree, &shared, 0, 1);
            1
        } else {
            let crew = self.control.crew();
            let size = if crew.size() > 1 { SUBTREE_NODES } else { LONE_SUBTREE_NODES };
            let subtrees = (self.expected_nodes / size).min(MOST_SUBTREES) as usize;
            crew.run(|worker| self.work(tree, &shared, worker, subtrees)).len()
        };
        let solutions = shared.solutions.into_inner();
        Findings {
            solutions: solutions.into_iter().map(|(_, moves)| moves).collect(),
            nodes: Nodes {
                generated: shared.nodes.into_inner(),
                expanded: shared.expanded.into_inner(),
            },
            threads,
            stop: shared.stop.into_inner(),
        }
    }

    fn work<T: Space>(&self, tree: &T, shared: &Shared<T::Step>, worker: usize, subtrees: usize) {
        let lanes = (self.expected_nodes / NODES_PER_LANE).clamp(FEWEST_LANES, MOST_LANES);
        let mut walk = tree.walker(self.length, lanes as usize);
        let (tickets, top_nodes) = walk.fan_out(subtrees);
        let mut uncounted = if worker == 0 { top_nodes } else { Nodes::default() };
        loop {
            let ticket = shared.next_ticket.fetch_add(1, Relaxed);
            let tell = |event| {
                match event {
                    Event::Solution(moves) => self.keep(shared, ticket, moves),
                    Event::Expanded(nodes) => uncounted += nodes,
                }
                if uncounted.generated >= POLL_NODES {
                    self.poll(shared, std::mem::take(&mut uncounted.generated), tickets);
                }
                match ticket < shared.cutoff.load(Relaxed) {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            };
            if ticket >= tickets || walk.descend(ticket, tell).is_break() {
                break;
            }
        }
        shared.nodes.fetch_add(uncounted.generated, Relaxed);
        shared.expanded.fetch_add(uncounted.expanded, Relaxed);
    }

    fn keep<M>(&self, shared: &Shared<M>, ticket: usize, moves: Vec<M>) {
        let mut solutions = shared.solutions.lock();
        let place = solutions.partition_point(|&(other, _)| other <= ticket);
        solutions.insert(place, (ticket, moves));
        solutions.truncate(self.objective.solutions);
        if solutions.len() == self.objective.solutions {
            let last = solutions.last().filter(|_| self.objective.in_order);
            shared.cutoff.fetch_min(last.map_or(0, |&(ticket, _)| ticket), Relaxed);
        }
    }

    fn poll<M>(&self, shared: &Shared<M>, nodes: u64, tickets: usize) {
        let nodes = shared.nodes.fetch_add(nodes, Relaxed) + nodes;
        if let Err(stop) = self.control.check() {
            shared.stop.get_or_init(|| stop);
            shared.cutoff.store(0, Relaxed);
        }
        if nodes > self.most_nodes {
            shared.cutoff.store(0, Relaxed);
        }
        let drawn = shared.next_ticket.load(Relaxed).min(tickets);
        self.control.report(Progress::Search {
            lower_bound: self.length.max(self.objective.lower_bound),
            best: None,
            nodes: self.earlier_nodes + nodes,
            iteration_done: (tickets > 1).then(|| drawn as f64 / tickets as f64),
        });
    }
}
