//! The PDBs of one design, and the lookup tables that follow them from lane to lane.

use std::sync::Arc;

use tilegap_search::Stop;
use tilegap_search::simd::Pext;

use super::designs::{Design, MOST_VIEWS, View};
use super::turn::{Stand, Turn};
use crate::bits;
use crate::tiles::bitset_bfs::Axis;
use crate::tiles::pdb::{Pattern, Pdb, Ranks};
use crate::tiles::puzzle::task::Task;

/// The PDB collection for one shape and one home of the blank.
pub struct MaxPdbs {
    /// For each ending, the same number of views, each with its PDB.
    pub(super) views: [Vec<(View, Arc<Pdb>)>; 2],
    /// One serves every view, since a design's patterns all have the same number of tiles.
    pub(super) ranks: Box<Ranks>,
    pub(super) turns: Box<[[Turn; MOST_VIEWS]; Stand::COUNT]>,
    /// For each stand, the cells where its slides land.
    pub(super) landings: [u16; Stand::COUNT],
}

/// A position, as its word and distance under each view.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub(super) words: [u64; MOST_VIEWS],
    /// The slides that must follow the next one.
    pub(super) distances: [u8; MOST_VIEWS],
    pub(super) stand: Stand,
}

impl MaxPdbs {
    pub fn new(
        design: &Design,
        table: impl Fn(Pattern) -> Result<Arc<Pdb>, Stop>,
    ) -> Result<Self, Stop> {
        let (size, tiles) = (design.size, design.views[0][0].pattern.tiles());
        let mut collection = Self {
            views: Default::default(),
            ranks: Box::new(Ranks::new(size.cells() - 1, tiles)),
            turns: Box::new([[Turn::default(); MOST_VIEWS]; Stand::COUNT]),
            landings: [0; Stand::COUNT],
        };
        for ending in Axis::BOTH {
            let views = &design.views[ending as usize];
            for &view in views.iter().cycle().take(design.lookups()) {
                collection.views[ending as usize].push((view, table(view.pattern)?));
            }
            for (axis, cell) in (0..size.cells()).flat_map(|c| Axis::BOTH.map(|axis| (axis, c))) {
                let stand = Stand::new(ending, axis, cell).index();
                let image_axis = if axis == ending { Axis::Horizontal } else { Axis::Vertical };
                let others = axis.lane(size, cell).filter(|&other| other != cell);
                collection.landings[stand] = others.map(|other| 1 << other).sum();
                for (turn, view) in collection.turns[stand].iter_mut().zip(views.iter().cycle()) {
                    *turn = Turn::new(view.pattern, image_axis, view.map.cell(cell));
                }
            }
        }
        Ok(collection)
    }

    /// The start of `task`, for solutions that begin along `axis` and end along `ending`.
    #[inline(always)]
    pub(super) fn root(&self, pext: Pext, task: &Task, ending: Axis, axis: Axis) -> Node {
        let mut node = Node { stand: Stand::new(ending, axis, task.blank), ..Node::default() };
        for (number, (view, _)) in self.views[ending as usize].iter().enumerate() {
            let label = |(cell, home): (usize, usize)| {
                u64::from(view.labels[home]) << (4 * view.map.cell(cell))
            };
            let word = self.turns[node.stand.index()][number].enter(task.tiles().map(label).sum());
            node.words[number] = word;
            node.distances[number] = self.walk_home(pext, number, node.stand, word, axis != ending);
        }
        node
    }

    /// A lane's distance under one view, found by walking to the goal: a PDB's one bit an entry
    /// tells only which neighbours are nearer.
    #[inline(always)]
    fn walk_home(
        &self,
        pext: Pext,
        view: usize,
        mut stand: Stand,
        mut word: u64,
        is_odd: bool,
    ) -> u8 {
        let (View { pattern, .. }, table) = &self.views[stand.ending()][view];
        let goal = pattern.goal_slot(&self.ranks) * pattern.slot_bits();
        let mut entry = self.turns[stand.index()][view].entry(pext, &self.ranks, word);
        // The distance modulo 4.
        let mut residue = bits::bit(table.bits(), entry) << 1 | u8::from(is_odd);
        let mut distance = 0u8;
        while entry != goal {
            residue = (residue + 3) % 4;
            let mut nearer = None;
            for next in stand.next(self.landings[stand.index()] | 1 << stand.cell()) {
                let turn = &self.turns[next.index()][view];
                let entry = turn.entry(pext, &self.ranks, turn.follow(word));
                if bits::bit(table.bits(), entry) == residue >> 1 {
                    nearer = Some((next, turn.follow(word), entry));
                }
            }
            (stand, word, entry) = nearer.expect("every lane but the goal has a nearer neighbour");
            distance = distance.checked_add(1).expect("distances fit a byte");
        }
        distance
    }
}

impl Node {
    /// The slides that must follow the next one, by the maximum over the views.
    pub(super) fn distance(&self) -> u32 {
        self.distances.into_iter().max().unwrap_or(0).into()
    }
}
