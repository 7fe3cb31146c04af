//! The learned heuristic: its value from scratch, and the change that one step makes.

use super::features::{self, BLANK, By, CODES, Code, NEAR, SQUARES, WALL, pair, square};
use super::state::LearnedState;
use super::subgoal::{Subgoal, TileTerm};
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
    sites: [Site; B],
    /// For each home and cell, the term of that tile in that cell.
    tile_term: Vec<TileTerm>,
}

impl<'a, const B: usize> Heuristic<'a, B> {
    pub fn new(subgoal: Subgoal, metric: Metric, weights: &'a Weights) -> Self {
        let cells = subgoal.size.cells();
        let sites = std::array::from_fn(|cell| Site::new(subgoal.size, cell % cells));
        let tile_term = |index| subgoal.tile_term(index / cells, index % cells, metric, weights);
        Self {
            subgoal,
            weights,
            cells,
            sites,
            tile_term: (0..cells * cells).map(tile_term).collect(),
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
        self.joint_features(state, |feature| score += self.weight(feature));
        score
    }

    /// The features of pairs, squares and lines.
    pub fn joint_features(&self, state: &LearnedState<B>, mut visit: impl FnMut(usize)) {
        for cell in 0..self.cells {
            for (by, own, others) in [
                (By::Home, cell as u8, self.by_home(state, cell)),
                (By::Cell, state.get(cell), self.by_cell(state, cell)),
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
                let crossings = [0, 1].map(|side| state.get(self.side_index(axis, line + side)));
                visit(self.line_feature(axis, line, crossings, state.blank()));
            }
        }
    }

    /// The cell that `step` leads to from `cell`.
    #[inline(always)]
    pub fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        let next = usize::from(self.sites[cell % B].near[[2, 1, 0, 3][step as usize]]);
        (next != self.cells).then_some(next)
    }

    /// Moves the blank by `step` to the cell `from`, where the tile comes from.
    #[inline(always)]
    pub fn step(&self, state: &mut LearnedState<B>, step: Move, from: usize) {
        let (to, tile) = (state.blank(), usize::from(state.get(from)));
        let (axis, line, crossings) = self.crossing(state, step, from);
        let misplaced = self.misplaced_after(state, from);
        state.set(self.side_index(axis, line + 1), crossings);
        state.set(to, tile as u8);
        state.set(from, self.subgoal.blank_home as u8);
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

    /// What [`step`](Self::step) would add to the score. `around` is what lies around the blank.
    #[inline(always)]
    pub fn change(&self, state: &LearnedState<B>, around: Around, step: Move, from: usize) -> i32 {
        let (to, tile) = (state.blank(), usize::from(state.get(from)));
        let (old, new) = (self.tile_term(tile, from), self.tile_term(tile, to));
        let blank = |cell| i32::from(self.tile_term(self.subgoal.blank_home, cell).score);
        // The tile is lifted, which leaves two blanks, and then put down.
        let mut around_lifted = around;
        around_lifted[[2, 1, 0, 3][step as usize]] = BLANK;
        i32::from(new.score - old.score) + blank(from) - blank(to)
            + self.recode(By::Home, self.by_home(state, tile), old.code, new.code)
            + self.recode(By::Cell, self.by_cell(state, from), old.code, BLANK)
            + self.recode(By::Cell, around_lifted, BLANK, new.code)
            + self.line_change(state, step, from)
    }

    /// What the pairs and squares with `others` gain when a code changes from `old` to `new`.
    #[inline(always)]
    fn recode(&self, by: By, others: Around, old: Code, new: Code) -> i32 {
        let row = |own| &self.weights[pair(own, by.first_plane(), 0)..][..NEAR.len() * CODES + 256];
        let (old_row, new_row) = (row(old), row(new));
        let mut change = 0;
        for (place, other) in others.into_iter().enumerate() {
            let index = place * CODES + usize::from(other);
            change += i32::from(new_row[index]) - i32::from(old_row[index]);
        }
        for number in 0..4 {
            change += self.weight(square(by, corners(number, new, others)))
                - self.weight(square(by, corners(number, old, others)));
        }
        change
    }

    /// The axis of a step, the first of the two lines that it joins, and how many tiles must then
    /// still cross between them.
    #[inline(always)]
    fn crossing(&self, state: &LearnedState<B>, step: Move, from: usize) -> (usize, usize, u8) {
        let axis = usize::from(matches!(step, Move::Down | Move::Up));
        let forward = matches!(step, Move::Down | Move::Right);
        let line = self.coordinate(from, axis) - usize::from(forward);
        let is_homeward = (self.coordinate(state.get(from).into(), axis) <= line) == forward;
        (axis, line, state.get(self.side_index(axis, line + 1)) + 1 - 2 * u8::from(is_homeward))
    }

    #[inline(always)]
    fn line_change(&self, state: &LearnedState<B>, step: Move, from: usize) -> i32 {
        let (axis, line, new) = self.crossing(state, step, from);
        let side = |side| state.get(self.side_index(axis, line + side));
        let (first, old, last, to) = (side(0), side(1), side(2), state.blank());
        self.weight(self.line_feature(axis, line, [first, new], from))
            + self.weight(self.line_feature(axis, line + 1, [new, last], from))
            - self.weight(self.line_feature(axis, line, [first, old], to))
            - self.weight(self.line_feature(axis, line + 1, [old, last], to))
    }

    #[inline(always)]
    fn line_feature(&self, axis: usize, line: usize, crossings: [u8; 2], blank: usize) -> usize {
        let side = |cell| (self.coordinate(cell, axis).cmp(&line) as isize + 1) as usize;
        features::line(crossings, side(blank), side(self.subgoal.blank_home))
    }

    /// The codes of the tiles around `cell`.
    #[inline(always)]
    pub fn by_cell(&self, state: &LearnedState<B>, cell: usize) -> Around {
        let mut codes = self.sites[cell % B].near;
        codes.iter_mut().for_each(|near| *near = self.code(state, state.get((*near).into())));
        codes
    }

    /// The codes of the tiles whose homes are around `home`.
    #[inline(always)]
    fn by_home(&self, state: &LearnedState<B>, home: usize) -> Around {
        let mut codes = self.sites[home % B].near;
        codes.iter_mut().for_each(|near| *near = self.code(state, *near));
        codes
    }

    #[inline(always)]
    fn coordinate(&self, cell: usize, axis: usize) -> usize {
        self.sites[cell % B].place[axis].into()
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
    fn weight(&self, feature: usize) -> i32 {
        self.weights[feature].into()
    }
}

/// The codes at the offsets of [`NEAR`].
pub type Around = [Code; NEAR.len()];

#[inline(always)]
fn corners(number: usize, own: Code, others: Around) -> [Code; 4] {
    let corner = |corner: usize| others.get(SQUARES[number][corner]).copied().unwrap_or(own);
    [corner(0), corner(1), corner(2), corner(3)]
}
