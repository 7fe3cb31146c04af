//! Sleep-set DFS, the complete search: it proves losses, shortest wins and best lines.
//!
//! It is a depth-first branch and bound with [partial-order reduction](super::partial_order),
//! [dead-end detection](super::reachability) and a transposition table.

use tilegap_search::{Control, Nodes, Progress, Stop, Store, simd};

use super::game::Game;
use super::key::Key;
use super::position::Position;
use super::pruning::{Pruning, Rule};
use super::reachability::Relaxation;
use super::step::Step;

/// What a search looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Objective {
    AnyWin,
    /// The shortest win of fewer than `below` steps. It is known that none has fewer than `least`.
    Shortest {
        least: u32,
        below: u32,
    },
    /// The line that places the most cards, if that is more than `above`.
    MostPlaced {
        above: u32,
    },
}

/// A position, and the steps from it that are still to be searched.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    untried: u64,
    /// The sleep set.
    asleep: u64,
    /// The steps that must not sleep: see [`Game::exempt`].
    exempt: u64,
    depth: u32,
}

/// A transposition table's entry: how the position with some [`Key`] was last searched.
#[derive(Clone, Copy)]
struct Visit {
    depth: u16,
    assignments: u16,
}

impl Visit {
    /// Whether `other` can do nothing better: it allows no two a further row, and is no nearer the
    /// root.
    #[inline(always)]
    fn dominates(self, other: Self, depth_matters: bool, pruning: Pruning) -> bool {
        other.assignments & !self.assignments == 0
            && (!depth_matters || self.depth <= other.depth)
            && (pruning.uses(Rule::Dominance) || other.assignments == self.assignments)
    }
}

/// A search's allocations, which serve one deal after another.
#[derive(Default)]
pub(crate) struct Memory {
    /// The transposition table.
    seen: Store<Key, Visit>,
    stack: Vec<Node>,
    line: Vec<Step>,
}

impl Memory {
    /// Forgets the last search, and frees its memory if that was much.
    pub fn clear(&mut self) {
        self.seen.clear();
        self.stack.clear();
    }
}

/// A search that can be paused.
pub(super) struct Dfs<'a> {
    game: &'a Game,
    /// It tightens with each better line.
    objective: Objective,
    memory: &'a mut Memory,
    /// The best line so far that meets the objective.
    pub best: Option<Vec<Step>>,
    generated: u64,
    /// The generated nodes that were not expanded. Each descent ends at one, so they are cheaper to
    /// count than the others.
    leaves: u64,
}

impl<'a> Dfs<'a> {
    pub fn new(
        game: &'a Game,
        position: Position,
        objective: Objective,
        memory: &'a mut Memory,
    ) -> Self {
        memory.clear();
        let mut root = Node { position, untried: 0, asleep: 0, exempt: 0, depth: 0 };
        let mut dfs = Self { game, objective, memory, best: None, generated: 0, leaves: 0 };
        dfs.generate(&mut root);
        dfs.memory.stack.push(root);
        dfs
    }

    /// Generates about `nodes` more nodes, and returns whether the search is complete.
    pub fn advance(&mut self, nodes: u64, control: &Control) -> Result<bool, Stop> {
        let pause = self.generated.saturating_add(nodes);
        simd::accelerated(
            #[inline(always)]
            || {
                while self.generated < pause {
                    let Some(node) = self.memory.stack.pop() else { return Ok(true) };
                    let before = self.generated;
                    let end = self.descend(node, control);
                    self.leaves += u64::from(self.generated != before);
                    end?;
                }
                Ok(self.memory.stack.is_empty())
            },
        )
    }

    /// Takes a `line` from another search, which places `placed` cards, if it beats the best so far.
    /// Returns whether the line was taken and wins.
    ///
    /// Panics if this search `is_complete`, for it has then proved that there is no such line.
    pub fn offer(&mut self, line: Vec<Step>, placed: u32, is_complete: bool) -> bool {
        match &mut self.objective {
            Objective::MostPlaced { above } if placed > *above => *above = placed,
            Objective::AnyWin if placed == self.game.deck() && self.best.is_none() => {}
            _ => return false,
        }
        assert!(
            !is_complete,
            "internal error: a line places {placed} cards, which was proved impossible"
        );
        self.best = Some(line);
        placed == self.game.deck()
    }

    /// Frees the memory of a search that will not be advanced again.
    pub fn abandon(&mut self) {
        *self.memory = Memory::default();
    }

    pub fn nodes(&self) -> Nodes {
        let expanded = if self.leaves == 0 { 0 } else { self.generated - self.leaves };
        Nodes { generated: self.generated, expanded }
    }

    pub fn progress(&self) -> Progress<'static> {
        let (lower_bound, best) = match self.objective {
            Objective::Shortest { least, below } => (least, self.best.as_ref().map(|_| below)),
            _ => (self.game.lower_bound(&self.game.start), None),
        };
        Progress::Search { lower_bound, best, nodes: self.generated, iteration_done: None }
    }

    /// Follows first steps from `node` as far as they lead, and stacks the other choices.
    #[inline(always)]
    fn descend(&mut self, mut node: Node, control: &Control) -> Result<(), Stop> {
        let (game, pruning) = (self.game, self.game.pruning);
        self.memory.line.truncate(node.depth as usize);
        // Most dead ends come from a new sleeper, and a descent adds none, so it tests only once.
        let mut is_tested = false;
        while node.untried != 0 {
            let may_sleep = node.untried & !node.exempt;
            let step = game.first_to_try(if may_sleep == 0 { node.untried } else { may_sleep });
            node.untried ^= step.bit();
            if node.untried != 0
                && (may_sleep == 0
                    || !pruning.uses(Rule::PersistentStep)
                    || !game.is_persistent(&node.position, step))
            {
                if !is_tested && self.is_dead_end(&node) {
                    break;
                }
                is_tested = true;
                let sleeper =
                    if pruning.uses(Rule::SleepSets) { step.bit() & may_sleep } else { 0 };
                self.memory.stack.push(Node { asleep: node.asleep | sleeper, ..node });
            }
            game.play(&mut node.position, step);
            self.memory.line.push(step);
            node.asleep &= !game.dependent(step);
            node.depth += 1;
            self.generate(&mut node);
            // A forced step is cheaper to repeat than to store. Every cycle has an exempt step, so
            // it is still cut.
            let has_choice = node.untried.count_ones() > 1 && pruning.uses(Rule::Transpositions);
            if (has_choice || node.exempt != 0) && !self.is_new(&node, control)? {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn is_dead_end(&self, node: &Node) -> bool {
        let relaxation = Relaxation::new(self.game, &node.position, node.asleep);
        match self.objective {
            Objective::MostPlaced { above } => !relaxation.may_place_more(above),
            _ => !relaxation.may_win(),
        }
    }

    /// Counts `node`, records its line if that is the best so far, and finds its steps.
    #[inline(always)]
    fn generate(&mut self, node: &mut Node) {
        let (game, position) = (self.game, &node.position);
        self.generated += 1;
        node.untried = 0;
        match self.objective {
            Objective::MostPlaced { above } if game.placed(position) > above => {
                self.record(node.depth, Objective::MostPlaced { above: game.placed(position) });
            }
            Objective::MostPlaced { .. } => {}
            Objective::Shortest { below, .. }
                if node.depth + self.lower_bound(position) >= below =>
            {
                return;
            }
            Objective::Shortest { least, .. } if game.is_won(position) => {
                self.record(node.depth, Objective::Shortest { least, below: node.depth });
            }
            Objective::AnyWin if game.is_won(position) => {
                self.record(node.depth, Objective::AnyWin)
            }
            _ => {}
        }
        node.untried = game.steps(position) & !node.asleep;
        node.exempt = game.exempt(position, node.untried);
    }

    #[inline(always)]
    fn lower_bound(&self, position: &Position) -> u32 {
        if self.game.pruning.uses(Rule::LowerBound) { self.game.lower_bound(position) } else { 0 }
    }

    #[cold]
    fn record(&mut self, depth: u32, objective: Objective) {
        (self.best, self.objective) =
            (Some(self.memory.line[..depth as usize].to_vec()), objective);
        let is_unbeatable = match objective {
            Objective::AnyWin => true,
            Objective::Shortest { least, below } => below <= least,
            Objective::MostPlaced { above } => above == self.game.deck(),
        };
        if is_unbeatable {
            self.memory.stack.clear();
        }
    }

    /// Whether `node` needs searching. Its sleep set at an earlier visit does not matter, because
    /// those steps had been searched as well.
    #[inline(always)]
    fn is_new(&mut self, node: &Node, control: &Control) -> Result<bool, Stop> {
        // Until there is a bound, and without cycles, a position seen before is lost at any depth.
        let depth_matters = matches!(self.objective, Objective::Shortest { below, .. }
            if below != u32::MAX || self.game.has_cycles);
        let depth = node.depth.min(u16::MAX.into()) as u16;
        let mut is_new = true;
        self.memory.seen.offer(
            node.position.key,
            Visit { depth, assignments: node.position.twos.assignments() as u16 },
        );
        self.memory.seen.admit(0, control, |_, _, last, again| match again {
            Some(visit) if last.dominates(visit, depth_matters, self.game.pruning) => {
                is_new = false
            }
            Some(visit) => *last = visit,
            None => {}
        })?;
        Ok(is_new)
    }
}
