//! One thread's part of a layer.
//!
//! Equal states have equal scores, so sharing states out by score brings duplicates together
//! before they are even built. One thread then builds a state, tests it and scores its moves while
//! it is in the cache, with no lock.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use foldhash::fast::FixedState;
use hashbrown::hash_table::Entry;
use hashbrown::{HashSet, HashTable};

use super::Scored;
use super::history::Link;
use crate::{Control, Stop};

/// Candidates between two looks at the limits.
const POLL: usize = 512;
/// 2^32 over the golden ratio: multiples of it are spread evenly.
const SPREAD: u32 = 0x9e37_79b9;

/// A scored move whose state is not built yet.
#[derive(Clone, Copy)]
pub(super) struct Candidate<M> {
    score: i32,
    parent: u32,
    step: M,
}

impl<M> Candidate<M> {
    /// The order of admission. Ties are broken evenly over the list in which this has `place`.
    #[inline(always)]
    pub fn rank(&self, place: usize) -> i64 {
        i64::from(self.score) << 32 | i64::from((place as u32).wrapping_mul(SPREAD))
    }
}

/// Some states of a layer, and the moves from them.
pub(super) struct Part<P: Scored> {
    pub states: Vec<P::State>,
    pub links: Vec<Link<P::Move>>,
    /// The moves from `states`, by the shard that will build them.
    pub candidates: Vec<Vec<Candidate<P::Move>>>,
    /// The least score, and its state's index. A goal counts as less than any score.
    pub best: Option<(i64, usize)>,
}

/// What [`Part::best`] holds for a goal.
pub(super) const GOAL: i64 = i64::MIN;

impl<P: Scored> Part<P> {
    pub fn new() -> Self {
        Self { states: Vec::new(), links: Vec::new(), candidates: Vec::new(), best: None }
    }

    pub fn clear(&mut self, shards: usize) {
        self.states.clear();
        self.links.clear();
        self.candidates.resize_with(shards, Vec::new);
        self.candidates.iter_mut().for_each(Vec::clear);
        self.best = None;
    }

    pub fn bytes(&self) -> usize {
        let candidates: usize = self.candidates.iter().map(Vec::len).sum();
        self.states.len() * (size_of::<P::State>() + size_of::<Link<P::Move>>())
            + candidates * size_of::<Candidate<P::Move>>()
    }

    /// Scores the moves from the state that was added last.
    // Inlined for the caller's instruction set. WebAssembly has one, and a download to keep small.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn expand_last(&mut self, puzzle: &P, score: i32) {
        let parent = self.states.len() - 1;
        let state = &self.states[parent];
        let merit = if puzzle.is_goal(state) { GOAL } else { i64::from(score) };
        if self.best.is_none_or(|(least, _)| merit < least) {
            self.best = Some((merit, parent));
        }
        let lists = &mut self.candidates[..];
        puzzle.score_moves(
            state,
            score,
            #[inline(always)]
            |step, score| {
                let list = &mut lists[shard_of(score, lists.len())];
                list.push(Candidate { score, parent: parent as u32, step });
            },
        );
    }
}

#[inline(always)]
pub(super) fn shard_of(score: i32, shards: usize) -> usize {
    ((u64::from((score as u32).wrapping_mul(SPREAD)) * shards as u64) >> 32) as usize
}

/// Builds one part of each layer. Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Shard<P: Scored> {
    pub part: Part<P>,
    /// Every state so far, if the puzzle asks to remember them.
    pub seen: HashSet<P::State, FixedState>,
    /// Otherwise, indices into the part's states.
    in_layer: HashTable<u32>,
}

impl<P: Scored> Shard<P> {
    pub fn new() -> Self {
        Self { part: Part::new(), seen: HashSet::default(), in_layer: HashTable::new() }
    }

    pub fn start_layer(&mut self, shards: usize) {
        self.part.clear(shards);
        self.in_layer.clear();
    }

    /// The bytes held, and those that `more` states would add to a growing table.
    pub fn bytes(&self, more: usize) -> usize {
        let grows = P::REMEMBER && self.seen.len() + more > self.seen.capacity();
        self.seen.allocation_size() * if grows { 3 } else { 1 } + self.in_layer.allocation_size()
    }

    /// Builds and expands the candidates for shard number `id` whose rank is in `ranks`.
    #[inline(always)]
    pub fn admit(
        &mut self,
        puzzle: &P,
        id: usize,
        parents: &[Part<P>],
        ranks: &RangeInclusive<i64>,
        control: &Control,
    ) -> Result<(), Stop> {
        let mut first_parent = 0;
        let mut chosen = [0_u16; POLL];
        for source in parents {
            for (batch, candidates) in source.candidates[id].chunks(POLL).enumerate() {
                control.check()?;
                // Filtered without a branch, which would be mispredicted half the time.
                let mut count = 0;
                for (index, candidate) in candidates.iter().enumerate() {
                    let rank = candidate.rank(batch * POLL + index);
                    chosen[count] = index as u16;
                    count += usize::from((*ranks.start() <= rank) & (rank <= *ranks.end()));
                }
                for &index in &chosen[..count] {
                    let Candidate { score, parent, step } = candidates[usize::from(index)];
                    if self.insert(puzzle.play(&source.states[parent as usize], step)) {
                        self.part.links.push(Link { parent: first_parent + parent, step });
                        self.part.expand_last(puzzle, score);
                    }
                }
            }
            first_parent += source.states.len() as u32;
        }
        Ok(())
    }

    /// Adds `state` to the part unless it is a duplicate.
    #[inline(always)]
    fn insert(&mut self, state: P::State) -> bool {
        let states = &mut self.part.states;
        let is_new = if P::REMEMBER {
            self.seen.insert(state.clone())
        } else {
            let hash = |state: &P::State| FixedState::default().hash_one(state);
            let is_same = |&index: &u32| states[index as usize] == state;
            match self.in_layer.entry(hash(&state), is_same, |&index| hash(&states[index as usize]))
            {
                Entry::Occupied(_) => false,
                Entry::Vacant(slot) => {
                    slot.insert(states.len() as u32);
                    true
                }
            }
        };
        if is_new {
            states.push(state);
        }
        is_new
    }
}
