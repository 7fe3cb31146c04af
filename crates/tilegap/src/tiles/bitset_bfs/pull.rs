//! A *pull*: one parallel pass in which target rows take in the bits of neighbouring source rows.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::{cast_slice, cast_slice_mut};
use tilegap_search::{Control, Stop, simd};

use super::rows::Rows;
use super::set::{BitSet, SHARE};
use super::shuffle::{LANES, Shuffle, Shuffler};
use crate::bits::Block;

/// The moves of a puzzle, row by row.
pub(crate) trait Graph: Sync {
    /// The permutations that [`Gather::take`] names by number. Number 0 is never applied.
    fn shuffles(&self) -> &[Shuffle];

    /// Tells `gather` which bits are one move from those of `row`. Mark it `#[inline(always)]`.
    fn neighbours(&self, row: usize, gather: &mut Gather<'_>);
}

impl BitSet {
    /// Adds to each row of `targets`, an ascending list, what `graph` brings from the rows flagged
    /// in `sources`. Those must be other rows. The new bits are also set in `marks`.
    pub fn pull(
        &mut self,
        graph: &impl Graph,
        sources: &[bool],
        targets: &[u32],
        marks: Option<&mut BitSet>,
        control: &Control,
    ) -> Result<(), Stop> {
        assert!(targets.is_sorted_by(|a, b| a < b));
        assert!(targets.iter().all(|&row| !sources[row as usize]));
        let share = SHARE.div_ceil(self.row_blocks());
        let rows = Rows::new(self, marks, sources);
        let claimed = AtomicUsize::new(0);
        let work = |_| {
            let mut gather = Gather::new(&rows, graph.shuffles());
            while let Some(rows) = targets.chunks(share).nth(claimed.fetch_add(1, Relaxed)) {
                control.check()?;
                simd::accelerated(
                    #[inline(always)]
                    || gather.fill(graph, rows),
                );
            }
            (0..gather.queues.len()).for_each(|shuffle| gather.flush(shuffle));
            Ok(())
        };
        if targets.len() <= share {
            work(0)
        } else {
            control.crew().run(work).into_iter().collect()
        }
    }
}

/// Pairs of source and target, which wait while their rows are prefetched and until there are
/// enough to shuffle together.
#[derive(Clone)]
struct Queue {
    pairs: [(u32, u32); LANES],
    len: usize,
}

/// Collects the bits that reach a row. Rows that are not sources in this pass are ignored.
pub(crate) struct Gather<'a> {
    rows: &'a Rows<'a>,
    /// The claimed row that is being filled.
    target: usize,
    has_source: bool,
    /// The union of some sources of one target.
    merged: Vec<Block>,
    shuffles: &'a [Shuffle],
    /// A queue for each shuffle.
    queues: Vec<Queue>,
    shuffler: Shuffler,
}

impl<'a> Gather<'a> {
    fn new(rows: &'a Rows<'a>, shuffles: &'a [Shuffle]) -> Self {
        Self {
            rows,
            target: 0,
            has_source: false,
            merged: bytemuck::zeroed_vec(rows.blocks),
            shuffles,
            queues: vec![Queue { pairs: [(0, 0); LANES], len: 0 }; shuffles.len()],
            shuffler: Shuffler::new(rows.blocks),
        }
    }

    /// Takes the bits of `source` through a shuffle, or as they lie if its number is 0.
    #[inline(always)]
    pub fn take(&mut self, source: usize, shuffle: usize) {
        // Without a branch, since it would be unpredictable.
        let (is_source, queue) = (self.rows.is_source(source), &mut self.queues[shuffle]);
        self.rows.prefetch(source * usize::from(is_source));
        self.has_source |= is_source;
        queue.pairs[queue.len % LANES] = (source as u32, self.target as u32);
        queue.len += usize::from(is_source);
        if queue.len == LANES {
            self.flush(shuffle);
        }
    }

    /// Takes a row that is pieced together from runs of `bytes` bytes, each given as a source and
    /// the number of a run in it.
    #[inline(always)]
    pub fn runs(&mut self, bytes: usize, runs: impl Iterator<Item = (usize, usize)>) {
        let (rows, mut is_empty) = (self.rows, true);
        for (place, (source, run)) in runs.enumerate().filter(|(_, run)| rows.is_source(run.0)) {
            if std::mem::take(&mut is_empty) {
                self.merged.fill(Block::splat(0));
            }
            let bits = &cast_slice::<_, u8>(rows.source(source))[run * bytes..][..bytes];
            cast_slice_mut(&mut self.merged)[place * bytes..][..bytes].copy_from_slice(bits);
        }
        if !is_empty {
            // SAFETY: the row is claimed.
            unsafe { rows.absorb(self.target, &self.merged) };
        }
    }

    #[inline(always)]
    fn fill(&mut self, graph: &impl Graph, claimed: &[u32]) {
        for &row in claimed {
            (self.target, self.has_source) = (row as usize, false);
            graph.neighbours(self.target, self);
            if self.has_source {
                self.rows.prefetch(self.target);
                self.rows.prefetch_marks(self.target);
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self, shuffle: usize) {
        let (rows, queue) = (self.rows, &mut self.queues[shuffle]);
        let pairs = &queue.pairs[..std::mem::take(&mut queue.len)];
        if shuffle == 0 {
            simd::vectorised(
                #[inline(always)]
                || {
                    for pairs in pairs.chunk_by(|a, b| a.1 == b.1) {
                        let bits = union(rows, pairs, &mut self.merged);
                        // SAFETY: only claimed rows are queued.
                        unsafe { rows.absorb(pairs[0].1 as usize, bits) };
                    }
                },
            );
        } else if !pairs.is_empty() {
            simd::vectorised(
                #[inline(always)]
                || {
                    self.shuffler.apply(
                        &self.shuffles[shuffle],
                        pairs.len(),
                        #[inline(always)]
                        |lane| rows.source(pairs[lane].0 as usize),
                        // SAFETY: only claimed rows are queued.
                        #[inline(always)]
                        |lane, bits| unsafe { rows.absorb(pairs[lane].1 as usize, bits) },
                    );
                },
            );
        }
    }
}

/// The union of the sources of one or more pairs, formed in `space` if need be.
#[inline(always)]
fn union<'a>(rows: &Rows<'a>, pairs: &[(u32, u32)], space: &'a mut [Block]) -> &'a [Block] {
    let source = |pair: &(u32, u32)| rows.source(pair.0 as usize);
    let [first, second, rest @ ..] = pairs else { return source(&pairs[0]) };
    for ((both, &first), &second) in space.iter_mut().zip(source(first)).zip(source(second)) {
        *both = first | second;
    }
    for pair in rest {
        space.iter_mut().zip(source(pair)).for_each(|(all, &more)| *all |= more);
    }
    space
}
