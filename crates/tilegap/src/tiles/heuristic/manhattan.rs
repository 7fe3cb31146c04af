//! Manhattan distance, for the few small boards that come before a distance table pays. A tree this
//! small is searched before a better heuristic would be ready, so all that counts is a cheap node.

use arrayvec::ArrayVec;
use tilegap_search::ida::{Batch, Deepening, Level, Objective, Tree};
use tilegap_search::{Control, Search};

use crate::tiles::Move;
use crate::tiles::puzzle::task::Task;

/// Ten cells are 2×5, where Manhattan distance is too weak.
pub const MAX_CELLS: usize = 9;

/// The first shortest solution to a solvable `task`.
pub fn solve(task: &Task, control: &Control) -> Search<Move> {
    let (tree, control) = (ManhattanTree::new(task), control.clone().with_threads(1));
    let mut search =
        Deepening::new(Objective { solutions: 1, in_order: true, ..Objective::default() });
    while search.is_open() {
        search.iterate(&tree, &control);
    }
    search.finish()
}

struct ManhattanTree {
    root: Node,
    manhattan: u32,
    /// The moves by the blank's cell and the cell that it came from, without the way back.
    slides: [[ArrayVec<Slide, 4>; MAX_CELLS]; MAX_CELLS],
}

#[derive(Clone, Copy)]
struct Slide {
    step: Move,
    to: u8,
    /// A bit for each home that the tile moves away from.
    away: u16,
}

#[derive(Clone, Copy)]
struct Node {
    /// Four bits a cell: the home of its tile, or 0 under the blank.
    homes: u64,
    blank: u8,
    came_from: u8,
    /// The moves away from home that are still allowed. Each costs two moves in all.
    detours: u8,
}

impl ManhattanTree {
    fn new(task: &Task) -> Self {
        let (size, blank) = (task.size, task.blank as u8);
        let mut slides: [[ArrayVec<_, 4>; MAX_CELLS]; MAX_CELLS] = Default::default();
        for (cell, step) in (0..size.cells()).flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
            let Some(to) = size.neighbour(cell, step) else { continue };
            let is_away = |&home: &usize| size.distance(cell, home) > size.distance(to, home);
            let away = (0..size.cells()).filter(is_away).map(|home| 1 << home).sum();
            for came_from in (0..size.cells()).filter(|&came_from| came_from != to) {
                slides[cell][came_from].push(Slide { step, to: to as u8, away });
            }
        }
        let homes = task.tiles().map(|(cell, home)| (home as u64) << (4 * cell)).sum();
        let root = Node { homes, blank, came_from: blank, detours: 0 };
        Self { root, manhattan: task.manhattan(), slides }
    }
}

impl Tree for ManhattanTree {
    type Node = Node;
    type Move = Move;
    type Scratch = ();

    const STRIDE: u32 = 2;

    fn lower_bound(&self) -> u32 {
        self.manhattan
    }

    fn root(&self, length: u32) -> (Node, ()) {
        (Node { detours: ((length - self.manhattan) / 2) as u8, ..self.root }, ())
    }

    fn expand(
        &self,
        batch: Batch<'_, Node, Move>,
        (): &mut (),
        children: &mut Level<Node, Move>,
    ) -> u64 {
        let mut generated = 0;
        for (parent, &Node { homes, blank, came_from, detours }) in batch.nodes.iter().enumerate() {
            let slides = &self.slides[usize::from(blank)][usize::from(came_from)];
            generated += slides.len() as u64;
            for &Slide { step, to, away } in slides {
                let home = homes >> (4 * to) & 15;
                if let Some(detours) = detours.checked_sub((away >> home & 1) as u8) {
                    let homes = homes ^ home << (4 * to) ^ home << (4 * blank);
                    children.push(
                        parent,
                        step,
                        Node { homes, blank: to, came_from: blank, detours },
                    );
                }
            }
        }
        generated
    }
}
