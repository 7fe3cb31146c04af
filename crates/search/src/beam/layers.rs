//! A beam search, one layer at a time.

use std::mem;
use std::ops::RangeInclusive;

use parking_lot::Mutex;

use super::Scored;
use super::history::History;
use super::shard::{GOAL, Part, Shard, shard_of};
use crate::{Control, Nodes, Stop, simd};

/// The least width at which a layer repays starting threads.
const PARALLEL_WIDTH: usize = 1024;
/// The cut-off for a layer is estimated from about this many of its candidates.
const SAMPLE: usize = 1024;
/// Keeps the history's indices within 32 bits.
const MAX_WIDTH: usize = 1 << 25;

/// What a beam's newest layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// States to go on from.
    Open,
    /// A goal, to which [`Beam::path`] leads.
    Goal,
    /// Nothing: no move led to a new state.
    Empty,
}

/// A beam search that the caller steps, to vary its width, limit its depth or follow its best
/// state. Its course is the same each time for the same widths and thread limit.
pub struct Beam<'a, P: Scored> {
    puzzle: &'a P,
    layer: Vec<Part<P>>,
    shards: Vec<Shard<P>>,
    history: History<P::Move>,
    sample: Vec<i64>,
    /// The candidates that the last layer took for each new state.
    takes_per_state: f64,
    depth: u32,
    /// The depth of the last layer that held every state there is.
    complete_depth: u32,
    lower_bound: u32,
    nodes: Nodes,
}

impl<'a, P: Scored> Beam<'a, P> {
    /// A beam whose only layer holds `start`.
    pub fn new(puzzle: &'a P, start: P::State) -> Self {
        let score = puzzle.score(&start);
        let mut part = Part::new();
        part.clear(1);
        part.states.push(start);
        part.expand_last(puzzle, score);
        Self {
            puzzle,
            lower_bound: u32::from(part.best != Some((GOAL, 0))),
            nodes: Nodes { generated: part.candidates[0].len() as u64, expanded: 1 },
            layer: vec![part],
            shards: Vec::new(),
            history: History::new(),
            sample: Vec::new(),
            takes_per_state: 1.0,
            depth: 0,
            complete_depth: 0,
        }
    }

    /// About the widest beam that fits in `memory` bytes, if the puzzle remembers no old layers
    /// and has `moves` moves from a state.
    pub fn widest(memory: u64, moves: usize) -> usize {
        let link = size_of::<(u32, P::Move)>();
        let state = 2 * size_of::<P::State>() + 2 * moves * (link + 4) + 64 * link;
        (memory / state as u64).clamp(1, MAX_WIDTH as u64) as usize
    }

    /// Advances until a layer is not [`Layer::Open`], or is `deepest` moves from the start.
    pub fn run(&mut self, width: usize, deepest: u32, control: &Control) -> Result<Layer, Stop> {
        while self.status() == Layer::Open && self.depth < deepest {
            self.advance(width, control)?;
        }
        Ok(self.status())
    }

    /// Moves on to about the `width` best new states that are one move further.
    ///
    /// The first `width` decides whether the beam uses threads: it does from about a thousand.
    /// After an error the beam still shows its last layer, but should not be advanced again.
    pub fn advance(&mut self, width: usize, control: &Control) -> Result<Layer, Stop> {
        if self.status() != Layer::Open {
            return Ok(self.status());
        }
        let width = width.clamp(1, MAX_WIDTH);
        if self.shards.is_empty() {
            self.share_out(if width < PARALLEL_WIDTH { 1 } else { control.threads() });
        }
        let took_all = self.fill(width, control)?;
        self.layer.resize_with(self.shards.len(), Part::new);
        for (part, shard) in self.layer.iter_mut().zip(&mut self.shards) {
            mem::swap(part, &mut shard.part);
        }
        self.history.push(self.layer.iter().map(|part| &part.links[..]));
        self.nodes += Nodes { generated: self.candidates() as u64, expanded: self.width() as u64 };
        let is_complete = took_all && self.is_complete();
        self.depth += 1;
        if is_complete {
            self.complete_depth = self.depth;
            self.lower_bound = self.depth + u32::from(self.status() != Layer::Goal);
        }
        Ok(self.status())
    }

    /// What the newest layer holds.
    pub fn status(&self) -> Layer {
        match self.leader() {
            None => Layer::Empty,
            Some((GOAL, ..)) => Layer::Goal,
            Some(_) => Layer::Open,
        }
    }

    /// The newest layer's goal, or else its state of least score.
    pub fn best(&self) -> Option<&P::State> {
        self.leader().map(|(_, part, index)| &self.layer[part].states[index])
    }

    /// The score of [`best`](Self::best), or `i32::MIN` if that is a goal.
    pub fn least_score(&self) -> Option<i32> {
        self.leader().map(|(merit, ..)| merit.max(i32::MIN.into()) as i32)
    }

    /// The moves from the start to [`best`](Self::best); none if the layer is empty.
    pub fn path(&self) -> Vec<P::Move> {
        self.leader().map_or(Vec::new(), |(_, part, index)| {
            let before: usize = self.layer[..part].iter().map(|part| part.states.len()).sum();
            self.history.path(before + index)
        })
    }

    /// The newest layer's states.
    pub fn states(&self) -> impl Iterator<Item = &P::State> {
        self.layer.iter().flat_map(|part| &part.states)
    }

    /// The number of states in the newest layer.
    pub fn width(&self) -> usize {
        self.layer.iter().map(|part| part.states.len()).sum()
    }

    /// The number of moves from the start to the newest layer.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Whether no state was ever dropped, so that this is still a breadth-first search.
    pub fn is_complete(&self) -> bool {
        self.complete_depth == self.depth
    }

    /// What the layers before the first drop prove: no solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The number of moves scored.
    pub fn nodes(&self) -> u64 {
        self.nodes.generated
    }

    /// The moves scored, and the states whose moves those are.
    pub fn cost(&self) -> Nodes {
        self.nodes
    }

    fn leader(&self) -> Option<(i64, usize, usize)> {
        let parts = self.layer.iter().enumerate();
        parts.filter_map(|(id, part)| part.best.map(|(merit, index)| (merit, id, index))).min()
    }

    fn candidates(&self) -> usize {
        self.layer.iter().flat_map(|part| &part.candidates).map(Vec::len).sum()
    }

    /// Makes the shards, and deals the start's moves out to them.
    fn share_out(&mut self, shards: usize) {
        self.shards.resize_with(shards, Shard::new);
        let part = &mut self.layer[0];
        let start = part.states.remove(0);
        let score = self.puzzle.score(&start);
        if P::REMEMBER {
            self.shards[shard_of(score, shards)].seen.insert(start.clone());
        }
        part.clear(shards);
        part.states.push(start);
        part.expand_last(self.puzzle, score);
    }

    /// Admits the best candidates to the shards, and more of them while duplicates leave the layer
    /// much too narrow. Returns whether that took them all.
    fn fill(&mut self, width: usize, control: &Control) -> Result<bool, Stop> {
        let (candidates, shards) = (self.candidates(), self.shards.len());
        self.shards.iter_mut().for_each(|shard| shard.start_layer(shards));
        self.check_memory(width.min(candidates), control)?;
        let mut quota = (width as f64 * self.takes_per_state) as usize;
        let mut first = i64::MIN;
        loop {
            let last = if quota < candidates { self.cut_off(quota, candidates) } else { i64::MAX };
            self.admit(first..=last, quota.min(candidates) >= PARALLEL_WIDTH, control)?;
            let kept: usize = self.shards.iter().map(|shard| shard.part.states.len()).sum();
            let takes_per_state = quota.min(candidates) as f64 / kept.max(1) as f64;
            if last == i64::MAX || kept * 4 >= width * 3 {
                self.takes_per_state = takes_per_state.clamp(1.0, 4.0);
                return Ok(last == i64::MAX);
            }
            quota += ((width - kept) as f64 * takes_per_state.clamp(1.0, 4.0)) as usize;
            first = first.max(last + 1);
        }
    }

    /// A rank that about `quota` of the `candidates` reach.
    fn cut_off(&mut self, quota: usize, candidates: usize) -> i64 {
        let stride = (candidates / SAMPLE).min(quota / 64).max(1);
        self.sample.clear();
        for list in self.layer.iter().flat_map(|part| &part.candidates) {
            let places = (0..list.len()).step_by(stride);
            self.sample.extend(places.map(|place| list[place].rank(place)));
        }
        let place = (quota - 1) as u64 * self.sample.len() as u64 / candidates as u64;
        *self.sample.select_nth_unstable(place as usize).1
    }

    fn admit(
        &mut self,
        ranks: RangeInclusive<i64>,
        in_parallel: bool,
        control: &Control,
    ) -> Result<(), Stop> {
        let (puzzle, parents) = (self.puzzle, &self.layer[..]);
        let waiting = Mutex::new(self.shards.iter_mut().enumerate());
        let next = || waiting.lock().next();
        let work = |_| {
            while let Some((id, shard)) = next() {
                simd::accelerated(
                    #[inline(always)]
                    || shard.admit(puzzle, id, parents, &ranks, control),
                )?;
            }
            Ok(())
        };
        if in_parallel { control.crew().run(work).into_iter().collect() } else { work(0) }
    }

    /// Fails if a next layer of `width` states would not fit.
    fn check_memory(&self, width: usize, control: &Control) -> Result<(), Stop> {
        let layer: u64 = self.layer.iter().map(|part| part.bytes() as u64).sum();
        let next = layer / self.width().max(1) as u64 * width as u64;
        let share = width / self.shards.len();
        let tables: u64 = self.shards.iter().map(|shard| shard.bytes(share) as u64).sum();
        let bytes = layer + next + tables + self.history.bytes() as u64;
        // Asking for the default limit costs more than a small search.
        if bytes > 1 << 20 && bytes > control.memory() { Err(Stop::Memory) } else { Ok(()) }
    }
}
