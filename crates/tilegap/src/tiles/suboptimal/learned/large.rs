//! The learned heuristic on a board of any size, which is changed in place.

use tilegap_search::Stop;
use tilegap_search::beam::{InPlaceBeam, Layer, Reversible};

use super::features::{BLANK, Code, NEAR, WALL, code};
use super::subgoal::{Subgoal, TileTerm, displacement};
use super::view::{Around, View, place_of};
use super::weights::{UNIT, Weights, weights};
use super::{GOAL_BONUS, PATIENCE};
use crate::tiles::puzzle::task::Task;
use crate::tiles::suboptimal::effort::Effort;
use crate::tiles::suboptimal::field::{Point, Rect, plus};
use crate::tiles::suboptimal::slide::Slide;
use crate::tiles::{Metric, Move};

/// A slide is made no longer once it has added this much to the score.
const HOPELESS: i32 = 6 * UNIT;
const LEAST_WIDTH: usize = 8;

/// What is added to the heuristic, in 64ths of a move.
#[derive(Clone, Copy)]
pub struct Bias {
    /// For each step of Manhattan distance, which keeps tiles that are home from being disturbed.
    pub greed: i32,
    /// For each move made, so that a small gain is not worth a long way.
    pub toll: i32,
}

/// The steps to the best state that a beam meets: the goal, or one where no gain is near.
///
/// `layers` says how many layers share the time that is left, given the distance that is left.
pub fn descend(
    task: &Task,
    metric: Metric,
    bias: Bias,
    effort: &mut Effort<'_>,
    layers: impl Fn(u32) -> f64,
) -> Result<Vec<Move>, Stop> {
    let mut beam = InPlaceBeam::new(LargeBoard::new(task, metric, bias));
    while beam.depth() < beam.path().len() + PATIENCE as usize {
        let width = effort.width(layers(beam.state().manhattan)).max(LEAST_WIDTH);
        let layer = effort.advance_in_place(&mut beam, width)?;
        if layer != Layer::Open {
            break;
        }
    }
    Ok(Slide::steps(beam.path()).collect())
}

/// A board inside a frame of walls, whose cells are counted too.
pub struct LargeBoard {
    subgoal: Subgoal,
    metric: Metric,
    weights: &'static Weights,
    bias: Bias,
    points: Vec<Point>,
    /// From a cell to each that is [`NEAR`] it.
    offsets: [isize; NEAR.len()],
    /// The tile in each cell but the blank's.
    tiles: Vec<u32>,
    cell_codes: Vec<Code>,
    home_codes: Vec<Code>,
    crossings: [Vec<u32>; 2],
    blank: usize,
    blank_home: usize,
    manhattan: u32,
}

impl LargeBoard {
    pub fn new(task: &Task, metric: Metric, bias: Bias) -> Self {
        let subgoal = Subgoal::whole(task);
        let area = subgoal.area();
        let frame = Rect { low: [-1, -1], high: plus(area.high, [1, 1]) };
        let points: Vec<Point> = frame.points().collect();
        let mut board = Self {
            subgoal,
            metric,
            weights: weights(metric),
            bias,
            offsets: NEAR.map(|(x, y)| (x + y * frame.sides()[0]) as isize),
            tiles: vec![0; points.len()],
            cell_codes: vec![WALL; points.len()],
            home_codes: vec![WALL; points.len()],
            points,
            crossings: area.high.map(|lines| vec![0; lines as usize + 1]),
            blank: frame.index(area.point(task.blank)),
            blank_home: frame.index(subgoal.blank_home),
            manhattan: task.manhattan(),
        };
        for (cell, home) in task.tiles() {
            let [cell, home] = [cell, home].map(|index| area.point(index));
            board.put(frame.index(home), frame.index(cell));
            for (axis, crossings) in board.crossings.iter_mut().enumerate() {
                for line in cell[axis].min(home[axis])..cell[axis].max(home[axis]) {
                    crossings[line as usize + 1] += 1;
                }
            }
        }
        (board.cell_codes[board.blank], board.home_codes[board.blank_home]) = (BLANK, BLANK);
        board
    }

    #[inline(always)]
    fn put(&mut self, tile: usize, cell: usize) {
        let code = code(displacement(self.points[cell], self.points[tile]));
        (self.tiles[cell], self.cell_codes[cell], self.home_codes[tile]) =
            (tile as u32, code, code);
    }

    #[inline(always)]
    fn neighbour(&self, step: Move) -> usize {
        self.blank.wrapping_add_signed(self.offsets[place_of(step)])
    }

    #[inline(always)]
    fn around(&self, codes: &[Code], cell: usize) -> Around {
        let mut around = [WALL; NEAR.len()];
        for (code, offset) in around.iter_mut().zip(self.offsets) {
            *code = codes[cell.wrapping_add_signed(offset)];
        }
        around
    }

    #[inline(always)]
    fn step(&mut self, step: Move) {
        let from = self.neighbour(step);
        let (axis, line, count) = self.crossing(step, from);
        self.manhattan = self.manhattan + count - self.crossings[axis][line + 1];
        self.crossings[axis][line + 1] = count;
        self.put(self.tile(from), self.blank);
        (self.blank, self.cell_codes[from]) = (from, BLANK);
    }
}

impl Reversible for LargeBoard {
    type Move = Slide;

    #[inline(always)]
    fn make(&mut self, slide: Slide) {
        for _ in 0..slide.count {
            self.step(slide.step);
        }
    }

    #[inline(always)]
    fn unmake(&mut self, slide: Slide) {
        self.make(slide.undoing());
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.manhattan == 0
    }

    /// A state's class is the blank's cell.
    #[inline(always)]
    fn score_moves(&mut self, last: Option<Slide>, mut visit: impl FnMut(Slide, i32, u32)) {
        for step in Move::ALL {
            if !Slide::may_follow(last.map(|last| last.step), step, self.metric) {
                continue;
            }
            let (mut score, mut made) = (self.bias.toll, 0);
            while let from = self.neighbour(step)
                && self.cell_codes[from] != WALL
            {
                let (axis, line, count) = self.crossing(step, from);
                let rise = count as i32 - self.crossings(axis, line + 1) as i32;
                score += self.change(self.by_cell(self.blank), step, from) + self.bias.greed * rise;
                let bonus = if self.manhattan as i32 + rise == 0 { GOAL_BONUS } else { 0 };
                visit(Slide { step, count: made + 1 }, score - bonus, from as u32);
                if made + 1 == Slide::longest(self.metric) || score > HOPELESS {
                    break;
                }
                self.step(step);
                made += 1;
            }
            self.unmake(Slide { step, count: made });
        }
    }
}

impl View for LargeBoard {
    #[inline(always)]
    fn weights(&self) -> &Weights {
        self.weights
    }

    #[inline(always)]
    fn blank(&self) -> usize {
        self.blank
    }

    #[inline(always)]
    fn blank_home(&self) -> usize {
        self.blank_home
    }

    #[inline(always)]
    fn tile(&self, cell: usize) -> usize {
        self.tiles[cell] as usize
    }

    #[inline(always)]
    fn coordinate(&self, cell: usize, axis: usize) -> usize {
        self.points[cell][axis] as usize
    }

    #[inline(always)]
    fn tile_term(&self, home: usize, cell: usize) -> TileTerm {
        self.subgoal.tile_term(self.points[home], self.points[cell], self.metric, self.weights)
    }

    #[inline(always)]
    fn by_cell(&self, cell: usize) -> Around {
        self.around(&self.cell_codes, cell)
    }

    #[inline(always)]
    fn by_home(&self, home: usize) -> Around {
        self.around(&self.home_codes, home)
    }

    #[inline(always)]
    fn crossings(&self, axis: usize, line: usize) -> u32 {
        self.crossings[axis][line]
    }
}
