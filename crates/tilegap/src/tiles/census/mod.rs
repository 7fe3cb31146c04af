//! Counting every position of a board by its distance from the goal.

mod layers;
mod search;
mod space;
#[cfg(test)]
mod tests;

use serde::ser::{Serialize, SerializeMap, Serializer};
use tilegap_search::{Control, Stop};

pub(super) use self::layers::CensusLayers;
use self::search::{MAX_HARDEST, MetricBfs};
use self::space::Space;
use super::bitset_bfs::BitSet;
use super::{Board, Metric, Move, Size};
use crate::{Error, ErrorKind};

/// The most cells that a census takes. One of 16 would need 1.3 TB.
const MAX_CELLS: usize = 15;

/// How many positions lie at each distance from a goal.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Census {
    /// The position at distance 0.
    pub goal: Board,
    /// What counts as one move.
    pub metric: Metric,
    /// The number of positions at each distance.
    pub counts: Vec<u64>,
    /// The positions at the greatest distance: up to 1,000 of them, and 65,536 cells in all.
    #[serde(default)]
    pub hardest: Vec<Board>,
    /// The limit that ended it early. The counts are then right as far as they go, and there are
    /// no hardest boards.
    #[serde(default, rename = "reason", deserialize_with = "crate::status::deserialize_stop")]
    pub stop: Option<Stop>,
}

impl Census {
    /// The number of positions counted.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Their mean distance.
    pub fn mean(&self) -> f64 {
        let moves = self.counts.iter().zip(0..).map(|(&count, distance)| count * distance);
        moves.sum::<u64>() as f64 / self.total() as f64
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("counts", &self.counts)?;
        map.serialize_entry("total", &self.total())?;
        match self.stop {
            Some(stop) => map.serialize_entry("reason", &stop.to_string())?,
            None => {
                map.serialize_entry("mean", &self.mean())?;
                let hardest: Vec<_> = self.hardest.iter().map(Board::to_string).collect();
                map.serialize_entry("hardest", &hardest)?;
            }
        }
        map.serialize_entry("goal", &self.goal.to_string())?;
        map.serialize_entry("metric", &self.metric)?;
        map.end()
    }
}

/// Visits every position that can reach `goal`, breadth first and on all cores. It takes one bit
/// a position in single-tile moves and two in multi-tile moves, and fails at once if they do not fit.
///
/// ```
/// use tilegap::Control;
/// use tilegap::tiles::{Goal, Metric, census};
///
/// let goal = Goal::Last.board("3x3".parse()?)?;
/// let census = census(&goal, Metric::Stm, &Control::new())?;
/// assert_eq!((census.total(), census.counts.len() - 1), (181_440, 31));
/// assert_eq!(census.hardest.len(), 2);
/// # Ok::<(), tilegap::Error>(())
/// ```
pub fn census(goal: &Board, metric: Metric, control: &Control) -> Result<Census, Error> {
    let mut census =
        Census { goal: goal.clone(), metric, counts: vec![1], hardest: Vec::new(), stop: None };
    if goal.size().is_line() {
        count_line(&mut census);
        return Ok(census);
    }
    require_room(goal.size(), MetricBfs::bit_set_count(metric), control)?;
    let upright = Upright::new(goal);
    match search::run(&upright.space, metric, &mut census.counts, control) {
        Ok(hardest) => {
            census.hardest =
                hardest.into_iter().map(|(row, bit)| upright.board(row, bit)).collect();
            census.hardest.sort_by(|a, b| a.tiles().cmp(b.tiles()));
        }
        Err(stop) => census.stop = Some(stop),
    }
    Ok(census)
}

/// The positions of a board that stands on its short side. Vertical moves cost the most, and more
/// on a wider board.
struct Upright {
    space: Space,
    goal: Board,
    is_transposed: bool,
}

impl Upright {
    fn new(goal: &Board) -> Self {
        let is_transposed = goal.size().width() > goal.size().height();
        let goal = if is_transposed { transposed(goal) } else { goal.clone() };
        Self { space: Space::new(goal.size(), goal.blank()), goal, is_transposed }
    }

    /// A position, as a board of the first shape.
    fn board(&self, row: usize, bit: usize) -> Board {
        let tiles = self.space.homes(row, bit).into_iter().map(|home| self.goal.tiles()[home]);
        let board = Board::from_permutation(self.goal.size(), tiles.collect());
        if self.is_transposed { transposed(&board) } else { board }
    }
}

fn transposed(board: &Board) -> Board {
    let (width, height) = (board.size().width(), board.size().height());
    let size = Size::new(height, width).expect("it has as many cells");
    let tiles = (0..size.cells()).map(|cell| board.tiles()[cell % height * width + cell / height]);
    Board::from_permutation(size, tiles.collect())
}

/// In a single row or column only the blank's cell can change.
fn count_line(census: &mut Census) {
    let (home, cells) = (census.goal.blank(), census.goal.size().cells());
    let steps = if census.goal.size().height() == 1 {
        [Move::Left, Move::Right]
    } else {
        [Move::Up, Move::Down]
    };
    let distance = |cell: usize| match census.metric {
        Metric::Stm => cell.abs_diff(home),
        Metric::Mtm => cell.abs_diff(home).min(1),
    };
    let greatest = distance(0).max(distance(cells - 1));
    census.counts = vec![0; greatest + 1];
    for cell in 0..cells {
        census.counts[distance(cell)] += 1;
        if distance(cell) == greatest
            && census.hardest.len() < MAX_HARDEST.min(Size::MAX_CELLS / cells)
        {
            let board = census.hardest.push_mut(census.goal.clone());
            board.play(&vec![steps[usize::from(cell > home)]; cell.abs_diff(home)]);
        }
    }
}

fn require_room(size: Size, bit_sets: u64, control: &Control) -> Result<(), Error> {
    let (needed, limit) = if size.cells() <= MAX_CELLS {
        let (heads, row_bits) = Space::shape(size);
        let bytes = bit_sets * BitSet::bytes(heads * size.cells() as u64, row_bits);
        if bytes <= control.memory() {
            return Ok(());
        }
        ((bytes as f64).log10(), describe((control.memory().max(1) as f64).log10()))
    } else {
        let orders: f64 = (1..=size.cells()).map(|n| (n as f64).log10()).sum();
        (orders + (bit_sets as f64 / 16.0).log10(), format!("{MAX_CELLS} cells"))
    };
    let needed = describe(needed);
    let message = format!("a census of {size} needs {needed} of memory; the limit is {limit}");
    Err(Error::new(message).of_kind(ErrorKind::TooLarge))
}

/// A number of bytes, given as its logarithm because it may fit no number type.
fn describe(digits: f64) -> String {
    let thousands = (digits / 3.0).floor();
    match ["B", "kB", "MB", "GB", "TB", "PB"].get(thousands as usize) {
        Some(unit) => format!("{:.1} {unit}", 10f64.powf(digits - 3.0 * thousands)),
        None => format!("about 10^{digits:.0} bytes"),
    }
}
