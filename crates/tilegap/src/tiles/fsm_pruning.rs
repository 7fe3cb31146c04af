//! FSM pruning: a finite-state machine that refuses move sequences which duplicate an earlier one.
//!
//! Two sequences from the same cell are alike if they rearrange the board in the same way. Of alike
//! sequences only the shortest is kept, and of those the first in the order of [`Move`] (Taylor and
//! Korf, 1993). The first shortest solution holds no other, since putting the kept one in its place
//! would give a shorter or an earlier solution. Sequences are tried from each cell of the real
//! board, so the kept one never leaves it.

use bytemuck::{Pod, Zeroable};
use foldhash::fast::RandomState;
use hashbrown::HashSet;
use tilegap_search::{Control, Progress, Stop, prefetch};

use crate::tiles::{Move, Size};

/// A board must fit a `u128`, at five bits a cell.
const MOST_CELLS: usize = 25;
/// What building nominally takes, for each sequence that does not turn back.
const SECONDS_PER_SEQUENCE: f64 = 45e-9;
const BYTES_PER_SEQUENCE: f64 = 60.0;
/// Beyond these, the states no longer fit the processor's cache.
const MOST_SEQUENCES: f64 = 1.5e7;
const MOST_DEPTH: u32 = 30;

/// A move that is allowed, and the state after it. From the lowest bit: the blank's new cell (5),
/// the move (2), the number of edges from the new state (3), and that state.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Edge(pub u32);

impl Edge {
    pub const BLANK: u32 = 31;
    pub const STEP_SHIFT: u32 = 5;
    pub const FANOUT: u32 = 7 << 7;
    /// Every [`arrival`](Self::arrival) is below this.
    pub const ARRIVALS: usize = 1 << 7;

    /// The edge, to no state, of the `step` that takes the blank to `cell`.
    pub fn new(step: Move, cell: usize) -> Self {
        Self((step as u32) << Self::STEP_SHIFT | cell as u32)
    }

    /// The blank's new cell.
    #[inline(always)]
    pub fn blank(self) -> usize {
        (self.0 & Self::BLANK) as usize
    }

    #[inline(always)]
    pub fn step(self) -> Move {
        match self.0 >> Self::STEP_SHIFT & 3 {
            0 => Move::Down,
            1 => Move::Left,
            2 => Move::Right,
            _ => Move::Up,
        }
    }

    /// A number for the move and the blank's new cell.
    #[inline(always)]
    pub fn arrival(self) -> usize {
        self.0 as usize % Self::ARRIVALS
    }

    /// How many of [`Fsm::after`] this edge are in use.
    #[inline(always)]
    pub fn fanout(self) -> usize {
        self.0 as usize >> 7 & 7
    }
}

/// The allowed moves from each state.
pub struct Fsm {
    edges: Vec<[Edge; 4]>,
    starts: Vec<Edge>,
    depth: u32,
}

impl Fsm {
    /// Refuses the needless sequences of up to `depth` moves.
    pub fn new(size: Size, depth: u32, control: &Control) -> Result<Self, Stop> {
        assert!(size.cells() <= MOST_CELLS);
        let mut trie = Trie::new(size);
        let mut explorers: Vec<_> =
            (0..size.cells()).map(|cell| Explorer::new(size, cell)).collect();
        for length in 1..=depth {
            for explorer in &mut explorers {
                control.check()?;
                explorer.lengthen(&mut trie, length == depth);
            }
            let (done, total) = (length.into(), depth.into());
            control.report(Progress::Job { name: "listing needless moves", done, total });
        }
        Ok(trie.into_automaton(depth))
    }

    /// Refuses only a move and its undoing, so it keeps every shortest solution.
    pub fn plain(size: Size) -> Self {
        Self::new(size, 2, &Control::new()).expect("there is no limit")
    }

    /// The greatest even depth that can be built in about `seconds` and `bytes`, and at least 2.
    pub fn depth_within(size: Size, seconds: f64, bytes: u64) -> u32 {
        let affordable = (seconds / SECONDS_PER_SEQUENCE).min(bytes as f64 / BYTES_PER_SEQUENCE);
        let around =
            |cell| Move::ALL.into_iter().filter_map(move |step| size.neighbour(cell, step));
        // The sequences of the last two lengths that end in each cell. One that enters a cell may
        // leave it by any way but the one that it came by.
        let mut before = vec![1.0; size.cells()];
        let mut last: Vec<f64> =
            (0..size.cells()).map(|cell| around(cell).count() as f64).collect();
        let mut total = 0.0;
        let too_deep = (2..=MOST_DEPTH).find(|&depth| {
            let turned_back =
                |cell: usize| before[cell] * (around(cell).count() - usize::from(depth > 2)) as f64;
            let arrivals =
                |cell| around(cell).map(|from| last[from]).sum::<f64>() - turned_back(cell);
            let next = (0..size.cells()).map(arrivals).collect();
            before = std::mem::replace(&mut last, next);
            total += last.iter().sum::<f64>();
            total > affordable.min(MOST_SEQUENCES)
        });
        (too_deep.map_or(MOST_DEPTH, |depth| depth - 1) & !1).max(2)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.edges[..]) as u64
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The state before any move, with the blank in `cell`.
    pub fn start(&self, cell: usize) -> Edge {
        self.starts[cell]
    }

    /// The moves that may follow `edge`, last first, as they go on a stack.
    #[inline(always)]
    pub fn after(&self, edge: Edge) -> &[Edge; 4] {
        &self.edges[edge.0 as usize >> 10]
    }

    #[inline(always)]
    pub fn prefetch(&self, edge: Edge) {
        prefetch(&self.edges, edge.0 as usize >> 10);
    }
}

const REFUSED: u32 = u32::MAX;

/// A kept sequence from some cell.
#[derive(Clone, Copy)]
struct Sequence {
    /// For each move, the longest kept ending of this sequence with that move added.
    next: [u32; 4],
    /// The same sequence without its first move, and without its last.
    tail: u32,
    head: u32,
    blank: u8,
    /// Whether it begins a sequence that is refused although its tail is not. Only those need states.
    matters: bool,
}

/// All kept sequences, shortest first, with suffix links as in Aho and Corasick. The empty ones are
/// numbered as their cells.
struct Trie {
    size: Size,
    sequences: Vec<Sequence>,
}

impl Trie {
    fn new(size: Size) -> Self {
        let empty = |cell: usize| {
            let next =
                Move::ALL.map(|step| size.neighbour(cell, step).map_or(REFUSED, |to| to as u32));
            Sequence {
                next,
                tail: cell as u32,
                head: cell as u32,
                blank: cell as u8,
                matters: true,
            }
        };
        Self { size, sequences: (0..size.cells()).map(empty).collect() }
    }

    fn refuse(&mut self, mut number: usize, step: usize) {
        self.sequences[number].next[step] = REFUSED;
        while !std::mem::replace(&mut self.sequences[number].matters, true) {
            number = self.sequences[number].head as usize;
        }
    }

    /// A sequence that does not matter behaves as its tail does, and shares its state.
    fn into_automaton(self, depth: u32) -> Fsm {
        let mut arrivals: Vec<u32> = Vec::with_capacity(self.sequences.len());
        let mut states = 0;
        for sequence in &self.sequences {
            let fanout = sequence.next.iter().filter(|&&next| next != REFUSED).count() as u32;
            arrivals.push(match sequence.matters {
                true => states << 10 | fanout << 7 | u32::from(sequence.blank),
                false => arrivals[sequence.tail as usize],
            });
            states += u32::from(sequence.matters);
        }
        assert!(states <= 1 << 22);
        let edges = self.sequences.iter().filter(|sequence| sequence.matters).map(|sequence| {
            let allowed = (0..4).zip(sequence.next).rev().filter(|&(_, next)| next != REFUSED);
            let mut edges = allowed.map(|(step, next)| Edge(arrivals[next as usize] | step << 5));
            std::array::from_fn(|_| edges.next().unwrap_or_default())
        });
        let starts = arrivals[..self.size.cells()].iter().map(|&arrival| Edge(arrival)).collect();
        Fsm { edges: edges.collect(), starts, depth }
    }
}

/// A breadth-first search from one cell. A board has five bits a cell, and 0 for the blank.
struct Explorer {
    seen: HashSet<u128, RandomState>,
    /// The longest kept sequences, in order, with their boards.
    frontier: Vec<(usize, u128)>,
}

impl Explorer {
    fn new(size: Size, blank: usize) -> Self {
        let tiles = (0..size.cells()).filter(|&cell| cell != blank);
        let board = tiles.map(|cell| (cell as u128 + 1) << (5 * cell)).sum();
        Self { seen: HashSet::from_iter([board]), frontier: vec![(blank, board)] }
    }

    /// Tries each move after each sequence of the frontier. The `last` ones are not stored.
    fn lengthen(&mut self, trie: &mut Trie, last: bool) {
        self.seen.reserve(2 * self.frontier.len());
        for (number, board) in std::mem::take(&mut self.frontier) {
            let Sequence { tail, blank, .. } = trie.sequences[number];
            let after_tail = trie.sequences[tail as usize].next;
            trie.sequences[number].next = after_tail;
            for (step, tail) in after_tail.into_iter().enumerate().filter(|&(_, to)| to != REFUSED)
            {
                let from = trie.sequences[tail as usize].blank;
                let tile = board >> (5 * from) & 31;
                let board = board ^ tile << (5 * from) ^ tile << (5 * blank);
                if !self.seen.insert(board) {
                    trie.refuse(number, step);
                } else if !last {
                    let (next, head) = ([REFUSED; 4], number as u32);
                    trie.sequences[number].next[step] = trie.sequences.len() as u32;
                    self.frontier.push((trie.sequences.len(), board));
                    trie.sequences.push(Sequence { next, tail, head, blank: from, matters: false });
                }
            }
        }
    }
}
