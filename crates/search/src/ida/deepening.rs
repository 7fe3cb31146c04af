//! The series of iterations.

use std::convert::identity;

use super::iteration::{Findings, Iteration};
use super::{Objective, Space};
use crate::{Control, Nodes, Outcome, Search, Stop};

/// Only this many of the last iterations below a trusted bound are skipped. The earlier ones cost
/// next to nothing, and show how the tree grows.
const SKIPPED: u32 = 2;
/// The ratio between the sizes of successive iterations before it is measured, and its cap after.
const FIRST_GROWTH: f64 = 6.0;
const MOST_GROWTH: f64 = 12.0;

/// A search under way. Call [`iterate`](Self::iterate) while it [is open](Self::is_open). Between
/// iterations the tree may be replaced by one for the same start with a better bound.
#[derive(Debug)]
pub struct Deepening<M> {
    objective: Objective,
    /// No solution is shorter than this.
    length: u32,
    nodes: Nodes,
    threads: usize,
    last_nodes: f64,
    growth: f64,
    /// Whether `last_nodes` is a guess for another tree, and so says nothing of the growth.
    is_rescaled: bool,
    solutions: Vec<Vec<M>>,
    stop: Option<Stop>,
}

impl<M: Copy + Send> Deepening<M> {
    /// A search that has not begun.
    pub fn new(objective: Objective) -> Self {
        Self {
            objective: Objective { solutions: objective.solutions.max(1), ..objective },
            length: 0,
            nodes: Nodes::default(),
            threads: 1,
            last_nodes: 0.0,
            growth: FIRST_GROWTH,
            is_rescaled: false,
            solutions: Vec::new(),
            stop: None,
        }
    }

    /// Whether it has met no solution and no limit.
    pub fn is_open(&self) -> bool {
        self.solutions.is_empty() && self.stop.is_none()
    }

    /// Takes the search up again after a limit, and returns that limit.
    pub fn resume(&mut self) -> Option<Stop> {
        self.stop.take()
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        match self.solutions.is_empty() {
            true => self.length.max(self.objective.lower_bound),
            false => self.length,
        }
    }

    /// The nodes generated so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.generated
    }

    /// The nodes generated and expanded so far.
    pub fn cost(&self) -> Nodes {
        self.nodes
    }

    /// The length of the solutions that the next iteration seeks, unless its tree rules them out.
    pub fn next_length(&self) -> u32 {
        self.length
    }

    /// An estimate of the nodes in the whole of the next iteration.
    pub fn expected_nodes(&self) -> u64 {
        (self.last_nodes * self.growth) as u64
    }

    /// Says that the next tree should need `factor` times fewer nodes than the last.
    pub fn expect_fewer(&mut self, factor: f64) {
        self.last_nodes /= factor;
        self.is_rescaled |= factor != 1.0;
    }

    /// The threads that the last iteration or probe ran on.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Skips the lengths below `length`, which must be a tree's [least](Space::least_length).
    pub fn skip_to(&mut self, length: u32) {
        if self.solutions.is_empty() {
            self.length = self.length.max(length);
        }
    }

    /// Searches for solutions of the least length not yet ruled out, on all free cores.
    pub fn iterate<T: Space<Step = M>>(&mut self, tree: &T, control: &Control) {
        self.iterate_as(tree, control, identity);
    }

    /// The same on a tree whose moves are of another kind. Solutions are kept as `rewrite` gives them.
    pub fn iterate_as<T: Space>(
        &mut self,
        tree: &T,
        control: &Control,
        rewrite: impl Fn(Vec<T::Step>) -> Vec<M>,
    ) {
        if !self.is_open() {
            return;
        }
        self.skip_to(tree.least_length());
        let nodes = self.run(tree, self.expected_nodes(), u64::MAX, control, rewrite);
        if self.is_open() {
            self.deepen(tree.stride(), nodes as f64);
            self.stop = control.check().err();
        }
    }

    /// Whether [`probe`](Self::probe) may be called: any one solution will do, and the next
    /// iteration is not below the trusted bound.
    pub fn may_probe(&self) -> bool {
        let Objective { lower_bound, solutions, in_order, .. } = self.objective;
        self.is_open() && !in_order && solutions == 1 && self.length >= lower_bound
    }

    /// Searches a `part` of the next iteration's tree, of about `expected_nodes`, but hardly more
    /// than `most_nodes` of it. Returns the nodes generated. A solution there is a shortest one,
    /// but the lack of one proves nothing.
    pub fn probe<T: Space<Step = M>>(
        &mut self,
        part: &T,
        expected_nodes: u64,
        most_nodes: u64,
        control: &Control,
    ) -> u64 {
        if !self.may_probe() || self.length < part.least_length() {
            return 0;
        }
        self.run(part, expected_nodes, most_nodes, control, identity)
    }

    fn run<T: Space>(
        &mut self,
        tree: &T,
        expected_nodes: u64,
        most_nodes: u64,
        control: &Control,
        rewrite: impl Fn(Vec<T::Step>) -> Vec<M>,
    ) -> u64 {
        let (objective, length, earlier_nodes) =
            (&self.objective, self.length, self.nodes.generated);
        let Findings { solutions, nodes, threads, stop } =
            Iteration { objective, control, length, expected_nodes, most_nodes, earlier_nodes }
                .run(tree);
        self.solutions = solutions.into_iter().map(rewrite).collect();
        (self.nodes, self.threads, self.stop) = (self.nodes + nodes, threads, stop);
        nodes.generated
    }

    fn deepen(&mut self, stride: u32, nodes: f64) {
        if !std::mem::take(&mut self.is_rescaled) && self.last_nodes > 0.0 {
            self.growth = (nodes / self.last_nodes).clamp(2.0, MOST_GROWTH);
        }
        self.last_nodes = nodes;
        self.length += stride;
        let skipped = self.objective.lower_bound.saturating_sub(self.length).div_ceil(stride);
        if skipped <= SKIPPED {
            self.length += skipped * stride;
            self.last_nodes *= self.growth.min(FIRST_GROWTH).powi(skipped as i32);
        }
    }

    /// The first solution found, or the limit that came before it.
    ///
    /// # Panics
    ///
    /// If it has met neither.
    pub fn finish(self) -> Search<M> {
        let lower_bound = self.lower_bound();
        let outcome = match (self.solutions.into_iter().next(), self.stop) {
            (best, Some(reason)) => Outcome::Stopped { reason, best },
            (moves, None) => Outcome::Solved(moves.expect("the search has ended")),
        };
        Search::new(outcome, lower_bound, self.nodes)
    }

    /// The solutions found so far, in order.
    pub fn solutions(&self) -> &[Vec<M>] {
        &self.solutions
    }

    /// The limit that it has met, if any.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
