//! What the planner is told, and what it may answer. All of it is plain data.

use tilegap_search::Stop;

use super::cost::{Offer, Pace, Rates};
use crate::tiles::{Metric, Size};

/// Up to this many cells, every answer is proved, and is the first shortest solution in the order
/// of [`Move`](crate::tiles::Move).
pub const PROVED_CELLS: usize = 16;

/// About half of an iteration that is several times the size of the one before.
const LATER_WORK: f64 = 2.0;

/// What a run is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// The first shortest solution in the order of the moves.
    #[default]
    First,
    /// The same, but a caller's solution stands once it is proved shortest, and a stop ends the run.
    Beat,
    /// So many shortest solutions, in that order.
    List(usize),
    /// Any shortest solution, however long its proof takes.
    Prove,
    /// The shortest solution that the time limit allows.
    Shorten,
}

impl Aim {
    /// Whether only IDA\* from the start can give the answer.
    pub fn is_ordered(self) -> bool {
        matches!(self, Self::First | Self::Beat | Self::List(_))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub aim: Aim,
    pub metric: Metric,
    /// A length that is taken as proved necessary.
    pub lower_bound: u32,
    /// The number of boards known to wait behind this one, which help to pay for tables.
    pub waiting: usize,
}

/// What is known about one board.
#[derive(Clone, Debug)]
pub struct State {
    pub request: Request,
    pub size: Size,
    pub manhattan: u32,
    /// The time so far, and the time to the limit, which is infinite if there is none.
    pub seconds: f64,
    pub seconds_left: f64,
    /// The limit that has been met.
    pub stop: Option<Stop>,
    pub portfolio: Portfolio,
    pub proof: Proof,
}

impl State {
    /// The proof's [demand](Proof::demand), and part of the iteration after the next if the best
    /// solution leaves room for it: that one is needed unless a shorter solution exists.
    pub fn demand(&self) -> f64 {
        let Self { request, portfolio, proof, .. } = self;
        let has_room = portfolio.best > Some(proof.lower_bound + 2);
        let later = if request.aim == Aim::Prove && has_room { LATER_WORK } else { 0.0 };
        proof.demand(request.waiting) + later * proof.work
    }
}

/// How the suboptimal methods stand, and how time has been shared with them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portfolio {
    /// The length of the best solution so far.
    pub best: Option<u32>,
    /// Whether that is the one that the caller brought.
    pub is_callers: bool,
    pub has_constructed: bool,
    /// Whether the next beam goes from the goal to the start.
    pub is_backward: bool,
    /// The number of the first slice that is still to come.
    pub next_slice: usize,
    /// The time that went into loading tiers.
    pub load_seconds: f64,
    /// When the last beam began, not counting `load_seconds`.
    pub last_beam: Option<f64>,
    /// The length of the last slice for IDA\*.
    pub proof_seconds: f64,
    /// The time at which IDA\*'s slice ends, while it has one.
    pub proof_ends: Option<f64>,
}

/// How IDA\* stands.
#[derive(Clone, Debug, Default)]
pub struct Proof {
    pub lower_bound: u32,
    pub has_solution: bool,
    /// Whether it goes from the goal to the start.
    pub is_backward: bool,
    /// Whether a solution from a probe would be accepted.
    pub may_probe: bool,
    /// The work expected in the next iteration.
    pub work: f64,
    /// The tables in use.
    pub tables: Option<Loaded>,
    pub ledger: Ledger,
    /// Whether another thread is loading tables for boards like this one.
    pub is_loading: bool,
    pub rates: Rates,
    pub survey: Option<Survey>,
    pub prepared: Prepared,
}

impl Proof {
    pub fn pace(&self) -> Pace {
        self.tables.map_or(Pace::TABLE_FREE, |tables| tables.pace)
    }

    /// The work that tables could speed up: the next iteration, and the average so far for each
    /// `waiting` board. While boards still arrive, all the work so far stands in for those to come.
    /// So, as in ski rental, putting off a tier costs at most about its price.
    pub fn demand(&self, waiting: usize) -> f64 {
        let Ledger { work, boards, is_draining, .. } = self.ledger;
        self.work + work * (f64::from(!is_draining) + waiting as f64 / boards.max(1) as f64)
    }
}

/// A heuristic tier that is in memory.
#[derive(Clone, Copy, Debug)]
pub struct Loaded {
    pub tier: usize,
    pub pace: Pace,
    /// The length of the sequences that FSM pruning covers, or 0 in multi-tile moves.
    pub fsm_depth: u32,
}

/// The work on all boards of one metric, shape and home of the blank.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    pub work: f64,
    boards: u64,
    /// The size of the batch that the first board came in.
    first_batch: u64,
    /// Whether all boards so far belong to that batch, so that the end of the work is known.
    is_draining: bool,
    /// The [demand](Proof::demand) when tiers were last priced.
    pub surveyed_demand: f64,
}

impl Ledger {
    pub fn add_board(&mut self, waiting: usize) {
        self.boards += 1;
        let known = self.boards.saturating_add(waiting as u64);
        if self.boards == 1 {
            self.first_batch = known;
        }
        self.is_draining = self.boards > 1 && known <= self.first_batch;
    }
}

/// The tiers on offer and the machine's limits, which cost system calls to find out.
#[derive(Clone, Debug)]
pub struct Survey {
    /// For the search's own direction and, if asked for, the opposite one. Weakest first.
    pub offers: [Vec<Offer>; 2],
    pub threads: usize,
    /// The memory that no table takes.
    pub free_bytes: u64,
}

/// What has been tried ahead of the next iteration, so that nothing is tried twice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prepared {
    pub has_compared: bool,
    /// The size of the opposite direction's tree, as a multiple of this one's.
    pub ratio: Option<f64>,
    /// The strength of the heuristic that was last probed with, or 0.
    pub probed_strength: f64,
    pub has_loaded: bool,
    pub has_selected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Find a solution without search.
    Construct,
    /// Give a `method` the slice of time with this `number`.
    Slice {
        number: usize,
        method: Method,
        seconds: f64,
    },
    /// Take one step of the proof.
    Prove(ProofStep),
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The steps of the proof.
    Proof,
    /// One pass of beam search over the whole board.
    Beam,
    /// Shorten the best solution stretch by stretch.
    Shortcuts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProofStep {
    /// Lend this core to the thread that is loading tables.
    Wait,
    /// Price the tiers.
    Survey { both_directions: bool },
    /// Read or build a tier's tables, and an FSM.
    Load { tier: usize, fsm_depth: u32 },
    /// Compare the trees of the two directions, at shorter lengths and for about so many `nodes`.
    Compare { tier: usize, nodes: f64 },
    /// Search in the opposite direction from now on.
    Reverse,
    /// Look for a solution in about so many `nodes` of the next iteration.
    Probe { nodes: u64 },
    /// Select partitions for the next iteration, if that can be done in so many `seconds`.
    Select { seconds: f64 },
    /// Run the next iteration of IDA\*.
    Iterate,
}
