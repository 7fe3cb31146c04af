//! The window beam: solves a large board in *bands* of a few lines, by beam searches in a small
//! window that moves along each band.

use tilegap_search::Stop;

use super::construction::solve_line;
use super::effort::Effort;
use super::field::{Field, Point, Rect};
use super::front::{BAND, Front};
use super::halves::in_halves;
use super::learned::{LearnedPuzzle, Subgoal};
use crate::tiles::Metric;
use crate::tiles::puzzle::task::Task;

/// The columns of a band that one beam solves.
const STRIDE: i32 = 3;
const WINDOW_LENGTH: i32 = 8;
const WINDOW_CELLS: i32 = 64;
const LEAST_WIDTH: usize = 3;
/// The most beams for one window. One that misses its subgoal is run again, four times as wide.
const ATTEMPTS: u32 = 3;
/// How often tiles are brought to the window, since some push others out.
const FETCHES: usize = 6;

/// Solves bands until no more than `rest` cells are open, in a shape that one beam can finish.
pub fn window_beam(
    field: &mut Field,
    rest: usize,
    metric: Metric,
    effort: &mut Effort<'_>,
) -> Result<(), Stop> {
    let mut search = WindowBeam::new(metric);
    while field.open.size().cells() > rest || !LearnedPuzzle::<256>::fits(field.open.size()) {
        search.cells_left = field.open.size().cells() as f64 - rest as f64;
        let Some(mut front) = Front::new(field) else { break };
        let lines = front.lines.min(BAND);
        search.band(&mut front, lines, effort)?;
    }
    Ok(())
}

/// Solves bands from both ends of the open part at once, on two cores, toward the blank's home.
pub fn from_both_ends(field: &mut Field, metric: Metric, effort: &mut Effort<'_>) {
    let (open, deep) = (field.open, field.open.longer_axis());
    let cut = field.blank_home[deep];
    if (cut - open.low[deep]).min(open.high[deep] - cut) < WINDOW_LENGTH {
        return;
    }
    let share = 1.0 - f64::from(2 * (WINDOW_LENGTH - BAND + 1)) / f64::from(open.sides()[deep]);
    // After a stop the steps so far still count, and the caller's next beam is stopped too.
    in_halves(field, deep, cut, &mut effort.part(share), |half, effort| {
        WindowBeam::new(metric).half(half, deep, effort)
    });
}

struct WindowBeam {
    metric: Metric,
    /// The last window's puzzle, which the next one can usually reuse.
    puzzle: Option<LearnedPuzzle<'static, 256>>,
    /// The layers searched so far and the `cells` that they solved, starting from a guess. Their
    /// ratio predicts the layers still to come.
    layers: f64,
    cells: f64,
    cells_left: f64,
}

impl WindowBeam {
    fn new(metric: Metric) -> Self {
        Self { metric, puzzle: None, layers: 80.0, cells: 10.0, cells_left: 0.0 }
    }

    /// Solves bands along the axis `deep` while a window has room, and their tiles are in the open part.
    fn half(
        &mut self,
        field: &mut Field,
        deep: usize,
        effort: &mut Effort<'_>,
    ) -> Result<(), Stop> {
        while let Some(mut front) = Front::facing(field, deep)
            && let [length, depth @ (WINDOW_LENGTH..)] = front.area.high
            && Rect::sized([length, BAND])
                .points()
                .all(|home| front.area.contains(front.place(home)))
        {
            self.cells_left = f64::from(length * BAND * ((depth - WINDOW_LENGTH) / BAND + 1));
            self.band(&mut front, BAND, effort)?;
        }
        Ok(())
    }

    /// Solves and closes so many `lines`.
    fn band(
        &mut self,
        front: &mut Front<'_>,
        lines: i32,
        effort: &mut Effort<'_>,
    ) -> Result<(), Stop> {
        let length = front.area.high[0];
        let across = length.min(WINDOW_LENGTH);
        let sides = [across, (WINDOW_CELLS / across).min(12)];
        let mut solved = 0;
        while solved < length {
            // A single column at the end would be a dead end for the blank.
            let end = if solved + STRIDE + 2 > length { length } else { solved + STRIDE };
            let window = front.area.part([solved - 1, 0], sides);
            let wanted = Rect { low: [solved, 0], high: [end, lines] };
            front.done = Rect::sized([solved, lines]);
            // Tiles may have been left out of the window, and a flaw in a band is costly to mend.
            for _ in 0..ATTEMPTS {
                let part = Rect { low: window.low, high: wanted.high };
                if part.points().any(|point| front.home(point) != point) {
                    fetch(front, wanted, window);
                    self.place(front, wanted, window, effort)?;
                }
            }
            let cells = wanted.size().cells() as f64;
            (self.cells, self.cells_left) = (self.cells + cells, self.cells_left - cells);
            solved = end;
        }
        // Construction finishes whatever the beams left undone.
        (0..lines).for_each(|_| solve_line(front));
        Ok(())
    }

    /// Solves the part of the band that is in `window`, up to the end of `wanted`, or comes near.
    fn place(
        &mut self,
        front: &mut Front<'_>,
        wanted: Rect,
        window: Rect,
        effort: &mut Effort<'_>,
    ) -> Result<(), Stop> {
        let task = window_task(front, window, Rect::sized(wanted.high));
        let corner = [wanted.high[0] - window.low[0], wanted.high[1]];
        let subgoal = Subgoal { corner, ..Subgoal::whole(&task) };
        let puzzle = self.puzzle.take().filter(|puzzle| puzzle.subgoal() == subgoal);
        let puzzle =
            self.puzzle.insert(puzzle.unwrap_or_else(|| LearnedPuzzle::new(subgoal, self.metric)));
        let layers = self.cells_left.max(self.cells.min(30.0)) * self.layers / self.cells;
        let width = effort.width(layers).max(LEAST_WIDTH);
        for attempt in 0..ATTEMPTS {
            let factor = 4_u32.pow(attempt);
            let result = puzzle.search(&task, u32::MAX, effort, |effort, _| {
                (width * factor as usize).min(effort.width(50.0).max(LEAST_WIDTH))
            })?;
            self.layers += f64::from(result.layers * factor);
            if result.has_arrived || attempt + 1 == ATTEMPTS {
                result.steps.into_iter().for_each(|step| front.step(step));
                break;
            }
        }
        Ok(())
    }
}

/// Brings the `wanted` tiles, and then the blank, into the window.
fn fetch(front: &mut Front<'_>, wanted: Rect, window: Rect) {
    if front.done.contains(front.blank()) {
        front.done = Rect::sized([0, 0]);
    }
    // A tile on the window's rim could be pushed out again by the next.
    let [left, right] = [window.low[0] > 0, window.high[0] < front.area.high[0]].map(i32::from);
    let low = [window.low[0] + left, 0];
    let inner = Rect { low, high: [window.high[0] - right, window.high[1] - 1] };
    for _ in 0..FETCHES {
        for home in wanted.points() {
            let tile = front.place(home);
            if !window.contains(tile) && !front.done.contains(tile) {
                front.bring_tile(tile, home, inner);
            }
        }
        front.bring_blank(wanted.low, window);
    }
}

/// The window as a solvable puzzle of its own, with the blank's home in the far corner. The tiles
/// that belong in `band` keep their homes, and the other homes are shared among the other tiles.
fn window_task(front: &Front<'_>, window: Rect, band: Rect) -> Task {
    let (size, blank) = (window.size(), window.index(front.blank()));
    let last = size.cells() - 1;
    let mut task = Task { size, homes: window.points().map(|_| last as u16).collect(), blank };
    let mut spare: Vec<_> = window.points().take(last).map(Some).collect();
    let (mut outsiders, mut insiders) = (Vec::new(), Vec::new());
    for (cell, point) in window.points().enumerate().filter(|&(cell, _)| cell != blank) {
        let home = front.home(point);
        if window.contains(home) && window.index(home) != last {
            (task.homes[cell], spare[window.index(home)]) = (window.index(home) as u16, None);
            insiders.extend((!band.contains(home)).then_some((cell, home)));
        } else {
            outsiders.push((cell, home));
        }
    }
    let mut given: Vec<Point> =
        spare.into_iter().flatten().chain(insiders.iter().map(|&(_, home)| home)).collect();
    let tiles = [outsiders, insiders].concat();
    // Two tiles trade their given homes whenever that lessens the squared distances to their true
    // ones.
    for a in (0..4).flat_map(|_| 0..tiles.len()) {
        for b in 0..a {
            let agreement = |axis: usize| {
                (tiles[a].1[axis] - tiles[b].1[axis]) * (given[a][axis] - given[b][axis])
            };
            if agreement(0) + agreement(1) < 0 {
                given.swap(a, b);
            }
        }
    }
    for (&(cell, _), &home) in tiles.iter().zip(&given) {
        task.homes[cell] = window.index(home) as u16;
    }
    if !task.is_solvable() {
        let pair = [last - 1, last - size.width()].map(|home| home as u16);
        for home in task.homes.iter_mut().filter(|home| pair.contains(home)) {
            *home = pair[0] + pair[1] - *home;
        }
    }
    task
}
