//! What each kind of puzzle tells the reader, and the puzzles found so far.

use super::record::Fields;
use super::row::Row;
use crate::Error;

/// A puzzle, or a title that may say what the next one is.
pub(crate) enum Item<T> {
    Puzzle(Result<T, Error>),
    Title(Row),
    /// A comment, or a label that says nothing about its puzzle.
    Remark(Row),
}

/// How one kind of puzzle is made from rows.
pub(crate) trait Form {
    type Puzzle;
    /// What a puzzle is called, and what a cell should hold.
    const NOUN: &str;
    const CELL: &str;

    /// The number of the tile or card that `field` names; 0 for a blank or a gap.
    fn symbol(field: &str) -> Option<u32>;
    /// Whether `puzzle` has the size that `number` above it would state.
    fn has_size(_puzzle: &Self::Puzzle, _number: u64) -> bool {
        false
    }

    /// A short cut for a `line` below a one-line puzzle: what `row` or `joined` would make of it,
    /// if that is plain to see.
    fn next_in_list(&self, _line: &str) -> Option<Self::Puzzle> {
        None
    }

    /// Takes a line, which may be a row, a whole puzzle or a number above some.
    fn row(&mut self, row: Row, found: &mut Found<Self>);
    /// Takes rows that are known to belong together.
    fn joined(&mut self, rows: Vec<Row>, found: &mut Found<Self>);
    fn record(&mut self, fields: &Fields, found: &mut Found<Self>);
    /// Takes `title` if it says something about the next puzzle, and says whether it does.
    fn title(&mut self, title: &Row, found: &mut Found<Self>) -> bool;
    fn empty_line(&mut self, found: &mut Found<Self>);
    /// Ends the puzzle under way.
    fn close(&mut self, found: &mut Found<Self>);
    /// Ends the puzzle under way at a line that cannot be read, which may be one of its rows.
    fn cut_off(&mut self, found: &mut Found<Self>) {
        self.close(found);
    }
    /// Ends the input.
    fn finish(&mut self, found: &mut Found<Self>) {
        self.close(found);
    }
    /// Whether the puzzle under way still needs a row of `width` cells.
    fn awaits_row(&self, width: usize) -> bool;

    /// Takes what was found, and returns the puzzles that no later input can change.
    fn release(
        &mut self,
        found: &mut Found<Self>,
        _at_end: bool,
    ) -> Vec<Result<Self::Puzzle, Error>> {
        let puzzle = |item| if let Item::Puzzle(puzzle) = item { Some(puzzle) } else { None };
        found.items.drain(..).filter_map(puzzle).collect()
    }
}

/// A number that stood alone above some puzzles, and how many have followed it.
struct Count {
    row: Row,
    number: u64,
    followers: u64,
}

/// What is read and not yet handed on.
pub(crate) struct Found<F: Form + ?Sized> {
    pub items: Vec<Item<F::Puzzle>>,
    /// What was read in one way, but may have been meant in another.
    pub doubts: Vec<Error>,
    pub total: u64,
    count: Option<Count>,
    pub had_heading: bool,
    /// Some of the puzzles are goals, which a count leaves out.
    pub has_goals: bool,
    /// The last line was a puzzle by itself.
    pub(super) below_one_liner: bool,
    /// The last puzzle took one line.
    pub(super) is_list: bool,
}

impl<F: Form + ?Sized> Found<F> {
    pub(super) fn new() -> Self {
        Self {
            items: Vec::new(),
            doubts: Vec::new(),
            total: 0,
            count: None,
            had_heading: false,
            has_goals: false,
            below_one_liner: false,
            is_list: false,
        }
    }

    pub fn push(&mut self, puzzle: Result<F::Puzzle, Error>) {
        if let Some(count) = &mut self.count {
            count.followers += 1;
            // After a bad puzzle the count proves nothing.
            if puzzle
                .as_ref()
                .map_or(true, |puzzle| count.followers == 1 && F::has_size(puzzle, count.number))
            {
                self.count = None;
            }
        }
        (self.total, self.is_list) = (self.total + 1, false);
        self.items.push(Item::Puzzle(puzzle));
    }

    /// Adds a puzzle that took one line.
    pub fn push_one_liner(&mut self, puzzle: Result<F::Puzzle, Error>) {
        self.push(puzzle);
        (self.below_one_liner, self.is_list) = (true, true);
    }

    /// Whether a number alone on a line could be a count or a size here: at the top, or in a file
    /// that began with one.
    pub fn allows_heading(&self) -> bool {
        self.total == 0 || self.had_heading
    }

    pub fn heading(&mut self, row: Row, number: u64) {
        self.end_count();
        self.count = Some(Count { row, number, followers: 0 });
        self.had_heading = true;
    }

    pub(super) fn end_count(&mut self) {
        let Some(Count { row, number, followers }) = self.count.take() else { return };
        let counts_starts =
            self.has_goals && [followers / 2, followers.saturating_sub(1)].contains(&number);
        if number != followers && !counts_starts {
            // A lone puzzle that the number does not fit may be cut short, so it is not answered.
            let last = self.items.iter().rposition(|item| matches!(item, Item::Puzzle(_)));
            if let Some(last) = last.filter(|_| followers == 1) {
                self.items.remove(last);
            }
            let noun = F::NOUN;
            let message = format!(
                "{number} is neither the size of the {noun} below nor the count of {noun}s, {followers}"
            );
            self.push(Err(row.error(message)));
        }
    }
}
