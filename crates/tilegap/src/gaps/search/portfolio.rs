//! The portfolio: one depth-first search, which proves losses, beside ever wider beams, which find
//! most wins first. On one core they take turns.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use tilegap_search::{Control, Nodes, Stop};

use super::beam::{Beam, BeamResult};
use super::dfs::{Dfs, Memory, Objective};
use super::game::Game;
use super::step::Step;

/// The depth-first search's nodes between two checks of the limits and the beams.
const SLICE: u64 = 1 << 13;
pub(super) const FIRST_WIDTH: usize = 32;
/// The least width that repays starting a thread.
const PARALLEL_WIDTH: usize = 512;

/// On one core, the depth-first search's nodes before a beam, for each unit of the beam's width.
/// The share grows, since a deal that many beams have failed on is most likely lost. Where each row
/// takes only its own two, most deals are lost, and depth-first search soon finishes the others
/// too.
fn dfs_share(game: &Game, round: u64) -> u64 {
    if game.takes_any_two { 16 * (round + 1).min(16).pow(2) } else { 1 << 15 }
}

/// How a portfolio ended.
pub(super) struct PortfolioResult {
    /// The best line that meets the objective.
    pub line: Option<Vec<Step>>,
    /// The limit that came before a decision.
    pub stop: Option<Stop>,
    pub nodes: Nodes,
}

/// Looks for a win, or under [`Objective::MostPlaced`] for the best line. After `rounds` widths of
/// beam it gives up, as if its time had run out.
pub(super) fn run(
    game: &Game,
    objective: Objective,
    rounds: u64,
    memory: &mut Memory,
    control: &Control,
) -> PortfolioResult {
    let dfs = Dfs::new(game, game.start, objective, memory);
    let mut portfolio = Portfolio {
        game,
        maximises_placed: objective != Objective::AnyWin,
        dfs,
        control,
        beam_nodes: Nodes::default(),
    };
    // Most small deals end here, before any limit needs checking.
    let end = match portfolio.dfs.advance(SLICE / 2, control) {
        Ok(true) => Ok(()),
        Ok(false) => portfolio.run(rounds),
        Err(stop) => Err(stop),
    };
    let mut nodes = portfolio.dfs.nodes();
    nodes += portfolio.beam_nodes;
    PortfolioResult { nodes, line: portfolio.dfs.best, stop: end.err() }
}

struct Portfolio<'a> {
    game: &'a Game,
    maximises_placed: bool,
    dfs: Dfs<'a>,
    control: &'a Control,
    beam_nodes: Nodes,
}

impl Portfolio<'_> {
    fn run(&mut self, rounds: u64) -> Result<(), Stop> {
        let memory = self.control.memory();
        let mut beam_memory = memory / 4;
        let mut dfs_control = Some(self.control.clone().with_memory(memory - beam_memory));
        let mut width = FIRST_WIDTH;
        for round in 0..rounds {
            let (dfs_end, results) = self.round(round, width, beam_memory, dfs_control.as_ref());
            for BeamResult { line, placed, nodes } in results {
                self.beam_nodes += nodes;
                if self.dfs.offer(line, placed, dfs_end == Ok(true)) {
                    return Ok(());
                }
            }
            if dfs_end == Ok(true) {
                return Ok(());
            }
            self.control.check()?;
            let can_widen = 2 * width <= Beam::widest(beam_memory);
            if rounds != u64::MAX && (dfs_end.is_err() || !can_widen) {
                // A search of so many rounds must give the same result under any memory limit, or
                // none.
                return Err(Stop::Memory);
            }
            if dfs_end.is_err() {
                // The depth-first search has run out of memory, so the beams can have all of it.
                self.dfs.abandon();
                (dfs_control, beam_memory) = (None, memory);
            }
            if 2 * width <= Beam::widest(beam_memory) {
                width *= 2;
            } else if dfs_control.is_none() {
                return Err(Stop::Memory);
            }
        }
        Err(Stop::Time)
    }

    /// Runs a beam on each free core beside the depth-first search or, with no free core, after it.
    /// Returns whether that search is complete, and what the beams found.
    fn round(
        &mut self,
        round: u64,
        width: usize,
        beam_memory: u64,
        dfs_control: Option<&Control>,
    ) -> (Result<bool, Stop>, Vec<BeamResult>) {
        let Self { game, maximises_placed, control, .. } = *self;
        let (progress, is_over) = (self.dfs.progress(), AtomicBool::new(false));
        let run_beam = |worker: usize| {
            let result =
                Beam::new(game, maximises_placed, width, round << 32 | worker as u64).run(|| {
                    if worker == 0 {
                        control.report(progress);
                    }
                    !is_over.load(Relaxed) && control.check().is_ok()
                });
            is_over.fetch_or(result.placed == game.deck(), Relaxed);
            result
        };
        let dfs = Mutex::new(&mut self.dfs);
        let run_dfs = |wanted: &dyn Fn(u64) -> bool| {
            let mut dfs = dfs.lock();
            let end =
                dfs_control.map_or(Ok(false), |control| advance_while(&mut dfs, control, wanted));
            is_over.fetch_or(end == Ok(true), Relaxed);
            end
        };
        let crew = (width >= PARALLEL_WIDTH).then(|| control.crew());
        let Some(crew) = crew.filter(|crew| crew.size() > 1) else {
            let share = dfs_share(game, round) * width as u64;
            let end = run_dfs(&|nodes| nodes < share);
            return (end, if end == Ok(true) { Vec::new() } else { vec![run_beam(0)] });
        };
        let beams = (crew.size() - 1).min(Beam::widest(beam_memory) / width).max(1);
        let running = AtomicUsize::new(beams);
        let ends = crew.run(|worker| match worker {
            0 => (
                run_dfs(&|_| running.load(Relaxed) > 0 && !is_over.load(Relaxed)),
                BeamResult::default(),
            ),
            _ if worker <= beams => {
                let result = run_beam(worker);
                running.fetch_sub(1, Relaxed);
                (Ok(false), result)
            }
            _ => (Ok(false), BeamResult::default()),
        });
        (ends[0].0, ends.into_iter().map(|(_, result)| result).collect())
    }
}

/// Advances `dfs` while `wanted` accepts the nodes generated in this call. Returns whether the
/// search is complete.
pub(super) fn advance_while(
    dfs: &mut Dfs<'_>,
    control: &Control,
    wanted: impl Fn(u64) -> bool,
) -> Result<bool, Stop> {
    let first = dfs.nodes().generated;
    while wanted(dfs.nodes().generated - first) {
        if dfs.advance(SLICE, control)? {
            return Ok(true);
        }
        control.report(dfs.progress());
        control.check()?;
    }
    Ok(false)
}
