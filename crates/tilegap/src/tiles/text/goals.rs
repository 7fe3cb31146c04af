//! Gives each board the goal that its file states: under a title, or as the second of a pair.
//!
//! If a file's first goal stands above its boards, each goal holds for the boards below it.
//! Otherwise each holds for the boards above it, which must then wait for it.

use super::{Layout, Record};
use crate::text::Form;
use crate::text::{
    Found, Item, LATE_GOAL, Row, is_goal_title, is_start_title, mentions_goal, words,
};
use crate::tiles::{Board, Goal};
use crate::{Error, Setting};

/// The most boards that wait for a goal below them, which keeps memory constant.
const MAX_WAITING: usize = 4096;

#[derive(Default)]
pub(super) struct Goals {
    boards: Vec<Result<Record, Error>>,
    /// The boards since the last goal that may yet get the next. Those not in `boards` are gone.
    waiting: usize,
    latest: Option<Result<Goal, Error>>,
    goals_come_first: bool,
    /// The title that makes the next board a goal.
    title: Option<Row>,
    has_start_title: bool,
    /// The title of a goal that no board has had yet.
    unused: Option<Row>,
    total: u64,
    /// What tells whether two boards may be meant as a pair: the second, and the titles of both.
    second: Option<Board>,
    names: [String; 2],
    /// The first words that talk of a goal.
    mention: Option<Row>,
    has_own_goals: bool,
}

/// The goal that a title such as "Goal: snail" names.
fn named_goal(title: &str) -> Option<Goal> {
    let (label, name) = title.split_once([':', '='])?;
    let name = name.trim().to_ascii_lowercase().replace("blank ", "").replace("spiral", "snail");
    Goal::named(&name).filter(|_| is_goal_title(label, false))
}

/// Whether `title` may say that a start or a goal follows, or names a goal.
pub(super) fn is_role(title: &str) -> bool {
    is_goal_title(title, true) || is_start_title(title) || named_goal(title).is_some()
}

impl Goals {
    pub fn release<F: Form<Puzzle = Record>>(
        &mut self,
        found: &mut Found<F>,
        layout: &Layout,
        at_end: bool,
    ) -> Vec<Result<Record, Error>> {
        self.boards.reserve(found.items.len());
        for item in found.items.drain(..) {
            match item {
                Item::Title(title) => self.title(title, layout),
                Item::Remark(remark) => self.remark(remark),
                Item::Puzzle(record) => self.board(record, layout),
            }
        }
        if at_end {
            self.finish(layout, &mut found.doubts);
        }
        let expects_goal =
            layout.pairs || self.has_start_title || self.title.is_some() || self.latest.is_some();
        let is_holding =
            expects_goal && !at_end && self.waiting <= self.boards.len().min(MAX_WAITING);
        let ready = self.boards.len() - if is_holding { self.waiting } else { 0 };
        if !is_holding {
            self.give_goal(self.waiting.min(ready), layout);
        }
        let held = self.boards.split_off(ready);
        std::mem::replace(&mut self.boards, held)
    }

    fn title(&mut self, title: Row, layout: &Layout) {
        let text = title.written();
        let is_goal = is_goal_title(text, self.has_start_title && self.waiting > 0);
        self.has_start_title |= is_start_title(text);
        self.title = is_goal.then(|| title.clone());
        match named_goal(text) {
            Some(goal) => self.goal(Ok(goal), Some(title), layout),
            None => self.remark(title),
        }
    }

    fn remark(&mut self, remark: Row) {
        if let Some(name) = self.names.get_mut(self.total as usize) {
            *name = words(remark.written()).take(8).collect();
        }
        if self.mention.is_none() && mentions_goal(remark.written()) {
            self.mention = Some(remark);
        }
    }

    fn board(&mut self, record: Result<Record, Error>, layout: &Layout) {
        if self.title.is_some() || (layout.pairs && self.waiting == 1) {
            let (goal, title) = (record.map(|record| Goal::Board(record.board)), self.title.take());
            return self.goal(goal.map_err(|error| error.within("the goal")), title, layout);
        }
        let has_goal = record.as_ref().is_ok_and(|record| record.goal().is_some());
        (self.total, self.has_own_goals) = (self.total + 1, self.has_own_goals || has_goal);
        if self.total == 2 {
            self.second = record.as_ref().ok().map(|record| record.board.clone());
        }
        self.boards.push(record);
        if self.goals_come_first {
            self.unused = None;
            self.give_goal(1, layout);
        } else if !has_goal || self.waiting > 0 {
            self.waiting += 1;
        }
    }

    fn goal(&mut self, goal: Result<Goal, Error>, title: Option<Row>, layout: &Layout) {
        self.goals_come_first |= self.total == 0;
        self.latest = Some(goal);
        let (waiting, held) = (std::mem::take(&mut self.waiting), self.boards.len());
        self.give_goal(waiting.min(held), layout);
        match title {
            Some(title) if waiting > held && layout.goal.is_none() => {
                self.boards.push(Err(title.error(LATE_GOAL)));
            }
            Some(title) if waiting == 0 => self.refuse_unused(Some(title)),
            _ => {}
        }
    }

    fn refuse_unused(&mut self, next: Option<Row>) {
        if let Some(title) = std::mem::replace(&mut self.unused, next) {
            self.boards.push(Err(title.error("this goal has no board")));
        }
    }

    /// Gives the latest goal to the last `count` boards, but for those that have their own.
    fn give_goal(&mut self, count: usize, layout: &Layout) {
        let Some(goal) = self.latest.as_ref().filter(|_| layout.goal.is_none()) else { return };
        for slot in self.boards.iter_mut().rev().take(count) {
            match (slot.as_mut(), goal) {
                (Ok(record), Ok(goal)) if record.goal().is_none() => {
                    record.state().goal = Some(goal.clone())
                }
                (Ok(record), Err(error)) if record.goal().is_none() => *slot = Err(error.clone()),
                _ => {}
            }
        }
    }

    fn finish(&mut self, layout: &Layout, doubts: &mut Vec<Error>) {
        if let Some(title) = self.title.take().filter(|title| mentions_goal(title.written())) {
            self.goal(Err(title.error("no board follows this title")), Some(title), layout);
        } else if layout.pairs && self.waiting == 1 {
            self.goal(
                Err(Error::new("the boards come in twos, but the last has no goal")),
                None,
                layout,
            );
        }
        match self.latest.take_if(|_| self.total == 0) {
            // A goal by itself is the board that was meant.
            Some(Ok(Goal::Board(board))) => self.boards.push(Ok(board.into())),
            Some(Err(error)) => self.boards.push(Err(error)),
            _ => self.refuse_unused(None),
        }
        // A lone line of numbers is no header.
        if self.total < 2 {
            doubts.clear();
        }
        if self.latest.is_none() && layout.goal.is_none() && !self.has_own_goals {
            doubts.extend(self.doubt());
        }
    }

    /// Why a file that states no goal may have meant to.
    fn doubt(&self) -> Option<Error> {
        let looks_like_goal = |board: &Board| {
            let goals = Goal::NAMED.map(|(_, goal)| goal.board(board.size()));
            goals.contains(&Ok(board.clone()))
                || goals[0].as_ref().is_ok_and(|last| !board.can_reach(last))
        };
        let [first, second] = &self.names;
        let is_named_apart = first != second && (self.has_start_title || !second.is_empty());
        if self.total == 2
            && self.second.as_ref().is_some_and(|board| is_named_apart || looks_like_goal(board))
        {
            let doubt = Error::new("these are read as two boards");
            return Some(doubt.or_read("if the second is the goal of the first", Setting::Pairs));
        }
        let doubt = self.mention.as_ref()?.error("this is passed over, so the goal is `last`");
        Some(doubt.or_read("for another", Setting::Goal("GOAL")))
    }
}
