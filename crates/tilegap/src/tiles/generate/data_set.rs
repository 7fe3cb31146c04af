//! Many boards at once: spread over a range of distances, and without repeats.

use std::ops::RangeInclusive;
use std::time::Duration;

use hashbrown::HashSet;
use tilegap_search::{Control, Stop, permutation};

use super::distance::{CENSUS_CELLS, LISTED_CELLS, bfs, listed_distance};
use super::quotas::quotas;
use super::target::Target;
use super::{Generator, NoBoard, limits};
use crate::batch::{self, Weight};
use crate::random::Random;
use crate::tiles::{Board, Metric, Solver, census};
use crate::{Error, ErrorKind};

/// A distance with this many times its share of boards needs no list: few draws there are repeats.
const PLENTY: u64 = 4;

/// A request for random boards, each with its proved distance if distances are given.
///
/// ```
/// use tilegap::Control;
/// use tilegap::tiles::{DataSet, Goal, Solver};
///
/// let goal = Goal::Last.board("4x4".parse()?)?;
/// let set = DataSet { distances: Some(1..=3), unique: true, ..DataSet::new(goal, 12, 7) };
/// let boards = set.boards(&Solver::new(), &Control::new())?;
/// // Only two boards are one move from the goal, and four are two moves.
/// let distances: Vec<_> = boards.iter().filter_map(|(_, distance)| *distance).collect();
/// assert_eq!(distances, [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataSet {
    /// The solved board.
    pub goal: Board,
    /// What counts as one move.
    pub metric: Metric,
    /// The number of boards. There are fewer only if they are `unique`, and no more exist.
    pub count: u64,
    /// The same request gives the same boards on every machine.
    pub seed: u64,
    /// The distances to spread the boards over evenly, each drawn as a [`Generator`] does. Without
    /// them, the boards are uniform over all that can reach the goal.
    pub distances: Option<RangeInclusive<u32>>,
    /// No board comes twice. A distance that has too few gives them all, and the others make it up.
    pub unique: bool,
    /// The time for each board.
    pub time_limit: Duration,
}

/// What some neighbouring draws give.
#[derive(Default)]
struct Drawn<O> {
    output: O,
    /// Boards that are not yet in `output`, because they may be repeats.
    unchecked: Vec<(u64, Board)>,
    failure: Option<NoBoard>,
}

impl DataSet {
    /// `count` uniform boards.
    pub fn new(goal: Board, count: u64, seed: u64) -> Self {
        let (metric, time_limit) = (Metric::Stm, Generator::TIME_LIMIT);
        Self { goal, metric, count, seed, distances: None, unique: false, time_limit }
    }

    /// Reads `40`, or `1..60` with both ends included.
    pub fn parse_distances(text: &str) -> Result<RangeInclusive<u32>, Error> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        match (first.trim().parse(), last.trim_start_matches('=').trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
            _ => {
                Err(Error::new("a distance is a number of moves, or a rising range such as 1..60"))
            }
        }
    }

    /// Draws the boards on all cores, and returns them with their distances, nearest first.
    pub fn boards(
        &self,
        solver: &Solver,
        control: &Control,
    ) -> Result<Vec<(Board, Option<u32>)>, NoBoard> {
        let mut all = Vec::new();
        let keep = |_, board, distance, some: &mut Vec<_>| some.push((board, distance));
        self.stream(solver, control, keep, |some| {
            all.extend(some);
            Ok::<_, NoBoard>(())
        })?;
        Ok(all)
    }

    /// As [`boards`](Self::boards), but `write` adds each board to an output, with its number from
    /// 0, and `emit` gets the outputs in order. Returns a note if there were too few boards.
    #[doc(hidden)]
    pub fn stream<O: Default + Send, E: From<NoBoard> + Send>(
        &self,
        solver: &Solver,
        control: &Control,
        write: impl Fn(u64, Board, Option<u32>, &mut O) + Sync,
        mut emit: impl FnMut(O) -> Result<(), E> + Send,
    ) -> Result<Option<String>, E> {
        let timed = || control.clone().with_time_limit(self.time_limit);
        let mut generator = Generator::uniform(solver, self.goal.clone(), self.metric);
        let (distances, most) = self.survey(&mut generator, &timed())?;
        // Streams of random numbers are taken from 0 up for the boards, and from the top down for
        // all else.
        let (mut done, mut spare) = (0, u64::MAX);
        for (distance, quota) in
            quotas(distances, most, self.count, &mut Random::new(self.seed, spare))
        {
            let label = self.distances.is_some().then_some(distance);
            label.map_or(Ok(()), |distance| generator.go_to(distance, &timed()))?;
            let whole = generator.layer().filter(|all| self.unique && all.len() as u64 == quota);
            let may_repeat = self.unique && whole.is_none();
            self.require_room(if may_repeat { quota } else { 0 }, control)?;
            let (mut seen, weight) =
                (HashSet::<_, foldhash::fast::FixedState>::default(), generator.weight());
            let work = |(): &mut (), index: u64, _, drawn: &mut Drawn<O>| {
                if weight == Weight::Heavy {
                    solver.set_waiting((self.count - index - 1).min(u32::MAX.into()) as usize);
                }
                let board = match whole {
                    Some(all) => Ok(all.board((index - done) as usize)),
                    None => generator.board_within(self.time_limit, self.seed, index, control),
                };
                match board {
                    Ok(board) if may_repeat => drawn.unchecked.push((index, board)),
                    Ok(board) => write(index, board, label, &mut drawn.output),
                    Err(failure) => drawn.failure = Some(failure),
                }
            };
            // Repeats are replaced here, in order, so that threads make no difference.
            let finish = |Drawn { mut output, unchecked, failure }| {
                let replaced = unchecked.into_iter().try_for_each(|(index, mut board)| {
                    let mut limit = None;
                    while !seen.insert(Board::clone(&board)) {
                        let control = limit.get_or_insert_with(timed);
                        control.check()?;
                        spare -= 1;
                        board = generator.board(self.seed, spare, control)?;
                    }
                    write(index, board, label, &mut output);
                    Ok(())
                });
                emit(output)?;
                replaced.err().or(failure).map_or(Ok(()), |failure| Err(E::from(failure)))
            };
            let end =
                batch::run(batch::chunked(done..done + quota), control, |_| weight, work, finish);
            solver.set_waiting(0);
            end?;
            control.check().map_err(NoBoard::from)?;
            done += quota;
        }
        Ok((done < self.count).then(|| format!("there are no more such boards: {done} in all")))
    }

    /// The distances that may have boards and, from distance 0 up, the most that each can give.
    /// Uniform boards count as one distance.
    fn survey(
        &self,
        generator: &mut Generator<'_>,
        control: &Control,
    ) -> Result<(RangeInclusive<u32>, Vec<u64>), NoBoard> {
        let Self { goal, metric, count, unique, .. } = self;
        let size = goal.size();
        let Some((first, last)) = self.distances.clone().map(RangeInclusive::into_inner) else {
            let all = match size.cells() {
                cells if size.is_line() => cells as u64,
                cells @ ..=20 => permutation::count(cells) / 2,
                _ => u64::MAX,
            };
            return Ok((0..=0, Vec::from_iter(unique.then_some(all))));
        };
        if first > last {
            return Err(NoBoard::Impossible(Error::new("the range of distances is empty")));
        }
        let nearest = Target { distance: first, ..generator.target.clone() };
        let mut farthest = if size.is_line() { u32::MAX } else { limits::farthest(goal, *metric) };
        let has_census = size.cells() <= CENSUS_CELLS && last > listed_distance(*metric);
        let mut sizes = Vec::new();
        if size.is_line() || size.cells() <= LISTED_CELLS || has_census && first <= farthest {
            // One distance needs no shares, and its generator will find out if it has no boards.
            if first < last || *unique || *count == 0 {
                let census = census(goal, *metric, control).map_err(|_| Stop::Memory)?;
                census.stop.map_or(Ok(()), Err)?;
                (farthest, sizes) = (census.counts.len() as u32 - 1, census.counts);
            } else {
                farthest = u32::MAX;
            }
        } else if *unique && first <= farthest {
            sizes = self.scarce_layers(first..=last.min(farthest), control)?;
            generator.list_to(sizes.len() as u32 - 1);
        }
        nearest.within(farthest)?;
        Ok((first..=last.min(farthest), if *unique { sizes } else { Vec::new() }))
    }

    /// The sizes of the layers from the goal up to the first that has plenty of boards. Beyond 12
    /// cells, layers go on growing far past any size that fits in memory.
    fn scarce_layers(
        &self,
        distances: RangeInclusive<u32>,
        control: &Control,
    ) -> Result<Vec<u64>, Stop> {
        let (mut layers, mut sizes) = (bfs(&self.goal, self.metric), Vec::new());
        for distance in 0..=*distances.end() {
            layers.go_to(distance, control)?;
            let sharers = u64::from(distances.end() - distance.max(*distances.start())) + 1;
            if *sizes.push_mut(layers.len() as u64) / PLENTY >= self.count.div_ceil(sharers) {
                break;
            }
        }
        Ok(sizes)
    }

    /// Refuses so many `boards` if they cannot all be remembered.
    fn require_room(&self, boards: u64, control: &Control) -> Result<(), NoBoard> {
        // A hash set may be half empty, and has its old table too while it grows.
        let each = 3 * size_of::<Board>() + size_of_val(self.goal.tiles());
        if boards > 1000 && boards.saturating_mul(each as u64) > control.memory() {
            let message = format!("{boards} unique boards do not fit in the memory limit");
            return Err(NoBoard::Impossible(Error::new(message).of_kind(ErrorKind::TooLarge)));
        }
        Ok(())
    }
}
