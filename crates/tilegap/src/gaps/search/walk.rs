//! The complete search: depth first, with sleep sets, dead-end tests and a set of seen positions.
//!
//! Once everything after a step has been searched, the step *sleeps* in the rest of the search from
//! that position, until a rival moves. A line that makes it before then is a reordering of one that
//! was searched, with the same length and end. A line that never wakes it is no win, because a won
//! table has no legal step. So [`Reach`] may both ban the step and demand that it wakes.

use tilegap_search::{Control, Progress, Stop, Store, simd};

use super::game::Game;
use super::key::Key;
use super::position::Position;
use super::reach::Reach;
use super::step::Step;
use crate::gaps::Rules;

/// What a walk looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    AnyWin,
    /// The shortest win of fewer than so many steps. None has fewer than `least`.
    Shortest {
        least: u32,
        below: u32,
    },
    /// The line that places the most cards, if that is more than so many.
    MostPlaced {
        above: u32,
    },
}

/// A position, and the steps from it that are still to be searched.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    untried: u64,
    asleep: u64,
    /// See [`Game::restless`].
    restless: u64,
    depth: u32,
}

/// How the cards of a [`Key`] were last searched.
#[derive(Clone, Copy)]
struct Visit {
    depth: u16,
    seats: u16,
}

impl Visit {
    /// Whether `other` can do nothing better: it has no further seat for a two, and came no sooner.
    #[inline(always)]
    fn covers(self, other: Self, depth_matters: bool) -> bool {
        other.seats & !self.seats == 0 && (!depth_matters || self.depth <= other.depth)
    }
}

/// A walk's memory, which serves one deal after another.
#[derive(Default)]
pub(crate) struct Memory {
    /// Each position with a choice of steps.
    seen: Store<Key, Visit>,
    forks: Vec<Node>,
    line: Vec<Step>,
}

impl Memory {
    /// Forgets the last walk, and frees its memory if that was much.
    pub fn clear(&mut self) {
        self.seen.clear();
        self.forks.clear();
    }
}

/// A search that can be paused.
pub(super) struct Walk<'a> {
    game: &'a Game,
    /// It tightens with each better line.
    aim: Aim,
    memory: &'a mut Memory,
    /// The best line so far that meets the aim.
    pub best: Option<Vec<Step>>,
    pub nodes: u64,
}

impl<'a> Walk<'a> {
    pub fn new(game: &'a Game, position: Position, aim: Aim, memory: &'a mut Memory) -> Self {
        memory.clear();
        let mut root = Node { position, untried: 0, asleep: 0, restless: 0, depth: 0 };
        let mut walk = Self { game, aim, memory, best: None, nodes: 0 };
        walk.open(&mut root);
        walk.memory.forks.push(root);
        walk
    }

    /// Searches about `nodes` more positions, and returns whether the search is complete.
    pub fn advance(&mut self, nodes: u64, control: &Control) -> Result<bool, Stop> {
        let pause = self.nodes.saturating_add(nodes);
        simd::accelerated(
            #[inline(always)]
            || {
                while self.nodes < pause {
                    let Some(node) = self.memory.forks.pop() else { return Ok(true) };
                    self.descend(node, control)?;
                }
                Ok(self.memory.forks.is_empty())
            },
        )
    }

    /// Takes a `line` from another search, which places `placed` cards, if that meets the aim.
    /// Returns whether the line wins.
    pub fn offer(&mut self, line: Vec<Step>, placed: u32) -> bool {
        match &mut self.aim {
            Aim::MostPlaced { above } if placed > *above => *above = placed,
            Aim::AnyWin if placed == self.game.deck() => {}
            _ => return false,
        }
        self.best = Some(line);
        placed == self.game.deck()
    }

    /// Frees the memory of a walk that will not be advanced again.
    pub fn abandon(&mut self) {
        *self.memory = Memory::default();
    }

    pub fn progress(&self) -> Progress<'static> {
        let (lower_bound, best) = match self.aim {
            Aim::Shortest { least, below } => (least, self.best.as_ref().map(|_| below)),
            _ => (self.game.lower_bound(&self.game.start), None),
        };
        Progress::Search { lower_bound, best, nodes: self.nodes, iteration_done: None }
    }

    /// Follows first steps from `node` as far as they lead, and stacks the other choices.
    #[inline(always)]
    fn descend(&mut self, mut node: Node, control: &Control) -> Result<(), Stop> {
        let game = self.game;
        self.memory.line.truncate(node.depth as usize);
        // A new sleeper is what most often makes a dead end, so one test for each is enough.
        let mut is_tested = false;
        while node.untried != 0 {
            let lasting = node.untried & !node.restless;
            let step = game.first_to_try(if lasting == 0 { node.untried } else { lasting });
            node.untried ^= step.bit();
            if node.untried != 0 && (lasting == 0 || !game.is_safe(&node.position, step)) {
                if !is_tested && !self.has_hope(&node) {
                    break;
                }
                is_tested = true;
                let asleep = node.asleep | step.bit() & lasting;
                self.memory.forks.push(Node { asleep, ..node });
            }
            game.play(&mut node.position, step);
            self.memory.line.push(step);
            node.asleep &= !game.rivals(step);
            node.depth += 1;
            self.open(&mut node);
            let has_choice = node.untried.count_ones() > 1 || node.restless != 0;
            if has_choice && !self.is_new(&node, control)? {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn has_hope(&self, node: &Node) -> bool {
        let reach = Reach::new(self.game, &node.position, node.asleep);
        match self.aim {
            Aim::MostPlaced { above } => reach.may_place_more(above),
            _ => reach.may_win(),
        }
    }

    /// Notes a better line at `node`, and finds its steps.
    #[inline(always)]
    fn open(&mut self, node: &mut Node) {
        let (game, position) = (self.game, &node.position);
        self.nodes += 1;
        node.untried = 0;
        match self.aim {
            Aim::MostPlaced { above } if game.placed(position) > above => {
                self.record(node.depth, Aim::MostPlaced { above: game.placed(position) });
            }
            Aim::MostPlaced { .. } => {}
            Aim::Shortest { below, .. } if node.depth + game.lower_bound(position) >= below => {
                return;
            }
            Aim::Shortest { least, .. } if game.is_won(position) => {
                self.record(node.depth, Aim::Shortest { least, below: node.depth });
            }
            Aim::AnyWin if game.is_won(position) => self.record(node.depth, Aim::AnyWin),
            _ => {}
        }
        node.untried = game.steps(position) & !node.asleep;
        node.restless = game.restless(position, node.untried);
    }

    #[cold]
    fn record(&mut self, depth: u32, aim: Aim) {
        (self.best, self.aim) = (Some(self.memory.line[..depth as usize].to_vec()), aim);
        let is_unbeatable = match aim {
            Aim::AnyWin => true,
            Aim::Shortest { least, below } => below <= least,
            Aim::MostPlaced { above } => above == self.game.deck(),
        };
        if is_unbeatable {
            self.memory.forks.clear();
        }
    }

    /// Whether `node` needs searching. What slept when it was searched before does not matter,
    /// because those steps had been searched as well.
    #[inline(always)]
    fn is_new(&mut self, node: &Node, control: &Control) -> Result<bool, Stop> {
        // With no bound yet, and no circles to go in, all that was seen is lost at any depth.
        let depth_matters = matches!(self.aim, Aim::Shortest { below, .. }
            if below != u32::MAX || self.game.rules == Rules::OneDeal);
        let depth = node.depth.min(u16::MAX.into()) as u16;
        let mut is_new = true;
        self.memory
            .seen
            .offer(node.position.key, Visit { depth, seats: node.position.pool.seats() as u16 });
        self.memory.seen.admit(0, control, |_, _, last, again| match again {
            Some(visit) if last.covers(visit, depth_matters) => is_new = false,
            Some(visit) => *last = visit,
            None => {}
        })?;
        Ok(is_new)
    }
}
