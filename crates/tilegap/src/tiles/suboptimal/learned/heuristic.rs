//! The learned heuristic on a small board, whose states are copied.

use super::features::{By, Code, NEAR, WALL, pair, square};
use super::state::LearnedState;
use super::subgoal::{Subgoal, TileTerm};
use super::view::{Around, View, corners, place_of};
use super::weights::Weights;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move, Size};

/// A cell and its surroundings.
#[derive(Clone, Copy, Default)]
struct Site {
    place: [u8; 2],
    /// The cell at each offset of [`NEAR`], or the wall.
    near: [u8; NEAR.len()],
}

impl Site {
    fn new(size: Size, cell: usize) -> Self {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let (x, y) = (cell as i32 % width, cell as i32 / width);
        let near = NEAR.map(|(dx, dy)| {
            let is_inside = (0..width).contains(&(x + dx)) && (0..height).contains(&(y + dy));
            (if is_inside { (y + dy) * width + x + dx } else { width * height }) as u8
        });
        Self { place: [x as u8, y as u8], near }
    }
}

pub struct Heuristic<'a, const B: usize> {
    pub subgoal: Subgoal,
    weights: &'a Weights,
    cells: usize,
    blank_home: usize,
    sites: [Site; B],
    /// For each home and cell, the term of that tile in that cell.
    tile_term: Vec<TileTerm>,
}

impl<'a, const B: usize> Heuristic<'a, B> {
    pub fn new(subgoal: Subgoal, metric: Metric, weights: &'a Weights) -> Self {
        let cells = subgoal.size.cells();
        let sites = std::array::from_fn(|cell| Site::new(subgoal.size, cell % cells));
        let area = subgoal.area();
        let terms =
            |home| area.points().map(move |cell| subgoal.tile_term(home, cell, metric, weights));
        Self {
            subgoal,
            weights,
            cells,
            blank_home: area.index(subgoal.blank_home),
            sites,
            tile_term: area.points().flat_map(terms).collect(),
        }
    }

    pub fn state(&self, task: &Task) -> LearnedState<B> {
        let (mut state, mut misplaced) = (LearnedState::EMPTY, 0);
        for (cell, &home) in task.homes.iter().enumerate() {
            let tile_term = self.tile_term(home.into(), cell);
            state.set(cell, home as u8);
            state.set(self.code_index(home.into()), tile_term.code);
            misplaced += tile_term.misplaced;
        }
        for (cell, home) in task.tiles() {
            for axis in 0..2 {
                let [from, to] = [cell, home].map(|cell| self.coordinate(cell, axis));
                for line in from.min(to)..from.max(to) {
                    let index = self.side_index(axis, line + 1);
                    state.set(index, state.get(index) + 1);
                }
            }
        }
        state.set(self.cells, self.cells as u8);
        state.set(self.code_index(self.cells), WALL);
        state.set_summary(misplaced, task.blank, None);
        state
    }

    /// The heuristic, from scratch.
    pub fn score(&self, state: &LearnedState<B>) -> i32 {
        let tile_term = |cell| i32::from(self.tile_term(state.get(cell).into(), cell).score);
        let mut score = (0..self.cells).map(tile_term).sum();
        self.joint_features(state, |feature| score += i32::from(self.weights[feature]));
        score
    }

    /// The features of pairs, squares and lines.
    pub fn joint_features(&self, state: &LearnedState<B>, mut visit: impl FnMut(usize)) {
        let view = self.view(state);
        for cell in 0..self.cells {
            for (by, own, others) in [
                (By::Home, cell as u8, view.by_home(cell)),
                (By::Cell, state.get(cell), view.by_cell(cell)),
            ] {
                // Each pair and square is visited from its first member only, or its first that is
                // not a wall.
                let own = self.code(state, own);
                for (place, &other) in others.iter().enumerate() {
                    if place % 2 == 0 || other == WALL {
                        visit(pair(own, by.first_plane() + place, other));
                    }
                }
                for number in 0..4 {
                    let corners = corners(number, own, others);
                    if corners[..number].iter().all(|&corner| corner == WALL) {
                        visit(square(by, corners));
                    }
                }
            }
        }
        for (axis, lines) in
            [self.subgoal.size.width(), self.subgoal.size.height()].into_iter().enumerate()
        {
            for line in 0..lines {
                let crossings = [0, 1].map(|side| view.crossings(axis, line + side));
                visit(view.line_feature(axis, line, crossings, state.blank()));
            }
        }
    }

    /// The cell that `step` leads to from `cell`.
    #[inline(always)]
    pub fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        let next = usize::from(self.sites[cell % B].near[place_of(step)]);
        (next != self.cells).then_some(next)
    }

    /// Moves the blank by `step` to the cell `from`, where the tile comes from.
    #[inline(always)]
    pub fn step(&self, state: &mut LearnedState<B>, step: Move, from: usize) {
        let (to, tile) = (state.blank(), usize::from(state.get(from)));
        let (axis, line, crossings) = self.view(state).crossing(step, from);
        let misplaced = self.misplaced_after(state, from);
        state.set(self.side_index(axis, line + 1), crossings as u8);
        state.set(to, tile as u8);
        state.set(from, self.blank_home as u8);
        state.set(self.code_index(tile), self.tile_term(tile, to).code);
        state.set_summary(misplaced, from, Some(step));
    }

    /// The wanted tiles that are misplaced once the blank has stepped to `from`.
    #[inline(always)]
    pub fn misplaced_after(&self, state: &LearnedState<B>, from: usize) -> u8 {
        let tile = usize::from(state.get(from));
        state.misplaced() + self.tile_term(tile, state.blank()).misplaced
            - self.tile_term(tile, from).misplaced
    }

    #[inline(always)]
    pub fn view<'b>(&'b self, state: &'b LearnedState<B>) -> impl View + 'b {
        (self, state)
    }

    #[inline(always)]
    fn code(&self, state: &LearnedState<B>, home: u8) -> Code {
        state.get(self.code_index(home.into()))
    }

    #[inline(always)]
    fn code_index(&self, home: usize) -> usize {
        self.cells + 1 + home
    }

    /// Where a state counts the tiles that must cross the lower edge of `line`.
    #[inline(always)]
    fn side_index(&self, axis: usize, line: usize) -> usize {
        2 * self.cells + 2 + axis * self.subgoal.size.width() + line
    }

    #[inline(always)]
    fn tile_term(&self, home: usize, cell: usize) -> TileTerm {
        self.tile_term[home * self.cells + cell]
    }

    #[inline(always)]
    fn coordinate(&self, cell: usize, axis: usize) -> usize {
        self.sites[cell % B].place[axis].into()
    }
}

impl<const B: usize> View for (&Heuristic<'_, B>, &LearnedState<B>) {
    #[inline(always)]
    fn weights(&self) -> &Weights {
        self.0.weights
    }

    #[inline(always)]
    fn blank(&self) -> usize {
        self.1.blank()
    }

    #[inline(always)]
    fn blank_home(&self) -> usize {
        self.0.blank_home
    }

    #[inline(always)]
    fn tile(&self, cell: usize) -> usize {
        self.1.get(cell).into()
    }

    #[inline(always)]
    fn coordinate(&self, cell: usize, axis: usize) -> usize {
        self.0.coordinate(cell, axis)
    }

    #[inline(always)]
    fn tile_term(&self, home: usize, cell: usize) -> TileTerm {
        self.0.tile_term(home, cell)
    }

    #[inline(always)]
    fn by_cell(&self, cell: usize) -> Around {
        let mut codes = self.0.sites[cell % B].near;
        codes.iter_mut().for_each(|near| *near = self.0.code(self.1, self.1.get((*near).into())));
        codes
    }

    #[inline(always)]
    fn by_home(&self, home: usize) -> Around {
        let mut codes = self.0.sites[home % B].near;
        codes.iter_mut().for_each(|near| *near = self.0.code(self.1, *near));
        codes
    }

    #[inline(always)]
    fn crossings(&self, axis: usize, line: usize) -> u32 {
        self.1.get(self.0.side_index(axis, line)).into()
    }
}
