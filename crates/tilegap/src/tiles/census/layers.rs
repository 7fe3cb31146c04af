//! The census's positions at one distance, as a bit set from which the n-th can be selected.

use tilegap_search::{Control, Stop, simd};

use super::search::MetricBfs;
use super::{Upright, require_room};
use crate::bits::ones;
use crate::tiles::generate::Layers;
use crate::tiles::{Board, Metric};

/// The layers of a board of 9 cells or more, whose rows of bits are whole words.
pub(in crate::tiles) struct CensusLayers {
    upright: Upright,
    search: MetricBfs,
    distance: u32,
    seen: u64,
    /// The layer's positions, row by row.
    words: Vec<u64>,
    /// For each row and for the end, the layer's positions before it.
    before_row: Vec<usize>,
}

impl CensusLayers {
    pub fn new(goal: &Board, metric: Metric, control: &Control) -> Result<Self, Stop> {
        require_room(goal.size(), MetricBfs::bit_set_count(metric) + 1, control)
            .map_err(|_| Stop::Memory)?;
        let upright = Upright::new(goal);
        let search = MetricBfs::new(&upright.space, metric)?;
        let [set, _] = search.bit_sets();
        let (words, before_row) = (vec![0; set.rows() * set.row_bits() / 64], Vec::new());
        Ok(Self { upright, search, distance: 0, seen: 1, words, before_row })
    }

    /// Sets each word to `change` of it and of the same word of the positions seen.
    fn update(&mut self, change: impl Fn(u64, u64) -> u64) {
        let [a, b] = self.search.bit_sets();
        self.before_row = vec![0];
        for (row, words) in self.words.chunks_mut(a.row_bits() / 64).enumerate() {
            let seen = a.row(row).as_chunks().0.iter().zip(b.row(row).as_chunks().0);
            let count: u32 = simd::vectorised(
                #[inline(always)]
                || {
                    let each = words.iter_mut().zip(seen).map(|(word, (&a, &b))| {
                        *word = change(*word, u64::from_le_bytes(a) | u64::from_le_bytes(b));
                        word.count_ones()
                    });
                    each.sum()
                },
            );
            self.before_row.push(self.before_row[row] + count as usize);
        }
    }
}

impl Layers for CensusLayers {
    fn go_to(&mut self, distance: u32, control: &Control) -> Result<u32, Stop> {
        while self.distance < distance && self.seen < self.upright.space.len() {
            control.check()?;
            self.distance += 1;
            if self.distance == distance {
                self.update(|_, seen| seen);
            }
            self.seen = self.search.add_level(&self.upright.space, control)?;
        }
        self.update(|nearer, seen| seen & !nearer);
        Ok(self.distance)
    }

    fn len(&self) -> usize {
        self.before_row.last().map_or(0, |&all| all)
    }

    fn board(&self, rank: usize) -> Board {
        let row = self.before_row.partition_point(|&before| before <= rank) - 1;
        let row_words = self.words.len() / (self.before_row.len() - 1);
        let (words, mut rank, mut at) =
            (&self.words[row * row_words..], rank - self.before_row[row], 0);
        while let Some(later) = rank.checked_sub(words[at].count_ones() as usize) {
            (rank, at) = (later, at + 1);
        }
        let bit = ones(words[at]).nth(rank).expect("the word has more bits than that");
        self.upright.board(row, 64 * at + bit)
    }
}
