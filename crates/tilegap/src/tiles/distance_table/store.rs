//! Decides when a distance table is worth building, and keeps those that were.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use arrayvec::ArrayVec;
use tilegap_search::{Control, Nodes, Outcome, Search, permutation};

use super::entry::Entries;
use super::space::{MAX_CELLS, PackedBoard, Space};
use crate::tiles::heuristic::manhattan;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Move, Size};

/// A distance table takes about as long to build as this many boards of its size take to search.
const PRICE_IN_BOARDS: usize = 64;
/// A side has 2 to 5 cells.
const SIDES: usize = MAX_CELLS / 2 - 1;

/// The tables built so far, by width, height and the blank's home. Goals that share these differ
/// only in the tiles' names.
#[derive(Default)]
pub(crate) struct DistanceTables {
    slots: [[[Slot; MAX_CELLS]; SIDES]; SIDES],
    bytes: AtomicU64,
}

#[derive(Default)]
struct Slot {
    boards_seen: AtomicUsize,
    /// `None` if the system refused the memory.
    entries: OnceLock<Option<Box<Entries>>>,
}

impl DistanceTables {
    /// The first shortest solution in single-tile moves to a solvable `task`, or `None` if it is
    /// too large or a limit comes first. The boards seen so far and the `waiting` ones pay for a table.
    pub fn solve(&self, task: &Task, waiting: usize, control: &Control) -> Option<Search<Move>> {
        let Some(entries) = self.earn(task.size, task.blank_home(), 1, waiting, control) else {
            let search = (task.size.cells() <= manhattan::MAX_CELLS)
                .then(|| manhattan::solve(task, control));
            return search.filter(|search| matches!(search.outcome, Outcome::Solved(_)));
        };
        let order: ArrayVec<u8, MAX_CELLS> = task.tiles().map(|(_, home)| home as u8).collect();
        let position = PackedBoard::new(task.blank as u8, permutation::rank(&order) as u32);
        let steps = entries.entry(position).steps()?;
        let length = steps.len() as u32;
        let nodes = Nodes { generated: length.into(), expanded: length.into() };
        Some(Search::new(Outcome::Solved(steps), length, nodes))
    }

    /// The memory of the tables built so far.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Counts `boards` toward a distance table, and returns it once it is paid for.
    pub fn earn(
        &self,
        size: Size,
        blank_home: usize,
        boards: usize,
        waiting: usize,
        control: &Control,
    ) -> Option<&Entries> {
        if size.cells() > MAX_CELLS || size.is_line() {
            return None;
        }
        let slot = &self.slots[size.width() - 2][size.height() - 2][blank_home];
        if let Some(entries) = slot.entries.get() {
            return entries.as_deref();
        }
        let seen = slot.boards_seen.fetch_add(boards.min(PRICE_IN_BOARDS), Relaxed);
        if seen.saturating_add(boards).saturating_add(waiting) < PRICE_IN_BOARDS {
            return None;
        }
        // These tables take at most half of the memory. A later call may have more.
        let bytes = permutation::count(size.cells()) / 2 * size_of::<u64>() as u64;
        if self.bytes.load(Relaxed) + bytes > control.memory() / 2 {
            return slot.entries.get()?.as_deref();
        }
        let build = || {
            self.bytes.fetch_add(bytes, Relaxed);
            // A build lasts some milliseconds and serves every later board, so one board's time
            // limit does not end it.
            let control = Control::new().with_memory(control.memory());
            Entries::build(Space::new(size, blank_home), &control).ok().map(Box::new)
        };
        slot.entries.get_or_init(build).as_deref()
    }
}
