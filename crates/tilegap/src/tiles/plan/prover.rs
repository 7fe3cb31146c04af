//! Takes the steps of a proof: IDA\* iterations, and what prepares for them.

use std::sync::Arc;
use std::time::Duration;

use tilegap_search::ida::{Deepening, Objective};
use tilegap_search::{Control, Stop};
use web_time::Instant;

use super::state::{Aim, Prepared, Proof, ProofStep, Request, Survey};
use super::store::{Family, Store};
use super::tier::{Heuristic, Kind, Tree};
use crate::tiles::Move;
use crate::tiles::fsm_pruning::Fsm;
use crate::tiles::heuristic::additive::{AdditiveTree, probe};
use crate::tiles::puzzle::task::Task;

/// The FSM under which the directions are compared is shallow, so that it is built at once.
const COMPARED_FSM_DEPTH: u32 = 8;
/// A comparison of more nodes on the same tables would give much the same ratio.
const LASTING_NODES: f64 = 5e4;
/// The time of a smaller iteration is mostly overhead, which no heuristic would save.
const LEAST_TIMED_NODES: u64 = 1 << 14;

pub struct Prover<'a> {
    store: &'a Store,
    request: Request,
    pub search: Deepening<Move>,
    /// The task in the direction of the search, with its family, heuristic and tree.
    task: Task,
    family: Arc<Family>,
    heuristic: Option<Arc<Heuristic>>,
    tree: Tree,
    /// A tree for the next iteration alone, and how many times smaller it should be.
    selected: Option<(AdditiveTree, f64)>,
    /// The tier and the result of a comparison of directions that need not be repeated.
    compared: Option<(usize, f64)>,
}

impl<'a> Prover<'a> {
    /// The proof for a solvable `task` of at least 2×2.
    pub fn new(store: &'a Store, task: Task, request: Request) -> Self {
        let solutions = if let Aim::List(most) = request.aim { most } else { 1 };
        let objective = Objective {
            lower_bound: request.lower_bound,
            solutions,
            in_order: request.aim.is_ordered(),
        };
        let (search, metric) = (Deepening::new(objective), request.metric);
        let family = store.family(Kind { size: task.size, blank_home: task.blank_home(), metric });
        family.ledger.lock().add_board(request.waiting);
        let heuristic = family.heuristic.lock().clone();
        let tree = tree(&task, request, heuristic.as_deref());
        Self {
            store,
            request,
            search,
            task,
            family,
            heuristic,
            tree,
            selected: None,
            compared: None,
        }
    }

    /// Goes on under another `heuristic`, or else under the table-free one.
    fn adopt(&mut self, heuristic: Option<Arc<Heuristic>>) {
        let before = self.strength();
        (self.heuristic, self.selected) = (heuristic, None);
        self.search.expect_fewer(self.strength() / before);
        self.tree = tree(&self.task, self.request, self.heuristic.as_deref());
    }

    /// Takes up any better heuristic that has been loaded, and brings `proof` up to date.
    pub fn observe(&mut self, proof: &mut Proof) {
        let best = self.family.heuristic.lock().clone();
        if best.as_ref().is_some_and(|best| best.is_better_than(self.heuristic.as_deref())) {
            self.adopt(best);
        }
        self.search.skip_to(self.tree.lower_bound());
        proof.lower_bound = self.search.lower_bound();
        proof.has_solution = !self.search.solutions().is_empty();
        proof.may_probe = self.search.may_probe();
        proof.work = self.search.expected_nodes() as f64 * self.strength();
        proof.tables = self.heuristic.as_ref().map(|heuristic| heuristic.loaded);
        proof.ledger = *self.family.ledger.lock();
        proof.is_loading = self.family.loading.is_locked();
        proof.rates = *self.store.rates.lock();
    }

    /// A preparation that runs out of memory is just left out, so only `control` can fail a step.
    pub fn take(
        &mut self,
        step: ProofStep,
        proof: &mut Proof,
        control: &Control,
    ) -> Result<(), Stop> {
        match step {
            ProofStep::Wait => self.wait(control),
            ProofStep::Survey { both_directions } => {
                self.family.ledger.lock().surveyed_demand = proof.demand(self.request.waiting);
                proof.survey = Some(self.survey(both_directions, control));
            }
            ProofStep::Load { tier, fsm_depth } => {
                let is_at_hand = proof.tables.is_some_and(|tables| tables.tier == tier);
                if is_at_hand || self.reserve(tier, 1, proof, control) {
                    self.load((tier, fsm_depth), control);
                    // Stronger tables may favour the other direction.
                    let loaded = self.family.heuristic.lock().as_ref().map(|one| one.loaded.tier);
                    proof.prepared.has_compared &= loaded <= proof.tables.map(|tables| tables.tier);
                    (proof.prepared.has_loaded, proof.survey) = (true, None);
                }
            }
            ProofStep::Compare { tier, nodes } => {
                let mut compared = self.compared.filter(|&(earlier, _)| earlier >= tier);
                if compared.is_none() {
                    if !self.reserve(tier, 2, proof, control) {
                        return control.check();
                    }
                    compared = self.compare(tier, nodes, control).ok().map(|ratio| (tier, ratio));
                    self.compared = compared.filter(|_| nodes >= LASTING_NODES);
                    proof.survey = None;
                }
                // Other partitions give another ratio, so one from a weaker tier counts half.
                let in_use = proof.tables.map_or(0, |tables| tables.tier);
                proof.prepared.ratio =
                    compared.map(|(tier, ratio)| if tier < in_use { ratio.sqrt() } else { ratio });
                proof.prepared.has_compared = true;
            }
            ProofStep::Reverse => {
                (self.family, self.task) = (self.opposite(), self.task.reversed());
                let best = self.family.heuristic.lock().clone();
                self.adopt(best);
                self.compared = self.compared.map(|(tier, ratio)| (tier, 1.0 / ratio));
                self.search.expect_fewer(1.0 / proof.prepared.ratio.unwrap_or(1.0));
                proof.prepared = Prepared { has_compared: true, ..Prepared::default() };
                (proof.is_backward, proof.survey) = (!proof.is_backward, None);
            }
            ProofStep::Probe { nodes } => {
                proof.prepared.probed_strength = self.strength();
                if let Tree::Additive(tree) = &self.tree {
                    probe(tree, &mut self.search, nodes, control);
                }
            }
            ProofStep::Select { seconds } => {
                proof.prepared.has_selected = true;
                self.selected = self.select(seconds, proof, control);
            }
            ProofStep::Iterate => {
                self.iterate(proof, control);
                (proof.prepared, proof.survey) = (Prepared::default(), None);
                return self.search.resume().map_or(Ok(()), Err);
            }
        }
        self.search.resume().map_or_else(|| control.check(), Err)
    }

    fn strength(&self) -> f64 {
        self.heuristic.as_ref().map_or(1.0, |heuristic| heuristic.loaded.pace.strength)
    }

    /// The family of the reversed task, whose blank's home is where this one's blank starts.
    fn opposite(&self) -> Arc<Family> {
        self.store.family(Kind { blank_home: self.task.blank, ..self.family.kind })
    }

    fn wait(&self, control: &Control) {
        let has_ended = || self.family.loading.try_lock_for(Duration::from_millis(10)).is_some();
        control.idle(|| {
            while !has_ended() && control.check().is_ok() {
                control.report(crate::cache::WAITING);
            }
        });
    }

    fn survey(&self, both_directions: bool, control: &Control) -> Survey {
        let opposite = both_directions.then(|| self.store.offers(&self.opposite(), control));
        Survey {
            offers: [self.store.offers(&self.family, control), opposite.unwrap_or_default()],
            threads: control.threads(),
            free_bytes: control.memory().saturating_sub(self.store.pdb_bytes()),
        }
    }

    /// Makes room for a `tier` in one or both `directions`. If there is none, an offer of it is
    /// withdrawn, so that the planner does not ask again.
    fn reserve(
        &self,
        tier: usize,
        directions: usize,
        proof: &mut Proof,
        control: &Control,
    ) -> bool {
        let offers = &mut proof.survey.as_mut().expect("tiers are chosen from a survey").offers;
        let wanted = offers[..directions].iter().flatten().filter(|offer| offer.tier == tier);
        let bytes = wanted.map(|offer| offer.price.bytes).sum();
        let fits = self.store.make_room(&self.family, bytes, control);
        offers[directions - 1].retain(|offer| fits || offer.tier != tier);
        fits
    }

    /// Gives the family the `wanted` tier and FSM depth, unless another thread is loading some.
    fn load(&self, wanted: (usize, u32), control: &Control) {
        let Some(_loading) = self.family.loading.try_lock() else { return };
        if let Ok(new) =
            self.store.heuristic(&self.family, wanted, self.heuristic.as_deref(), control)
        {
            let best = &mut *self.family.heuristic.lock();
            if new.is_better_than(best.as_deref()) {
                *best = Some(Arc::new(new));
            }
        }
    }

    /// The size of the opposite direction's tree, as a multiple of this one's.
    ///
    /// A solution played backward leads from the goal to the start, so a bound proved in either
    /// direction holds for both. One tree is often ten times the other, and the ratio changes little
    /// between iterations. So both are searched to shorter lengths, until one has `enough` nodes.
    fn compare(&self, tier: usize, enough: f64, control: &Control) -> Result<f64, Stop> {
        let start = |family: &Family, task: Task| {
            let heuristic =
                self.store.heuristic(family, (tier, COMPARED_FSM_DEPTH), None, control)?;
            Ok((heuristic.tree(&task), task, Deepening::new(Objective::default())))
        };
        let mut trials = [
            start(&self.family, self.task.clone())?,
            start(&self.opposite(), self.task.reversed())?,
        ];
        let next_length = self.search.next_length();
        for length in (next_length % 2..next_length).step_by(2) {
            for (tree, task, search) in &mut trials {
                if search.next_length().max(tree.lower_bound()) <= length {
                    tree.iterate(task, search, control);
                }
            }
            control.check()?;
            if trials.iter().any(|(.., search)| search.nodes() as f64 > enough) {
                break;
            }
        }
        // A few nodes more or less say nothing.
        let [own, opposite] =
            trials.map(|(.., search)| search.nodes() as f64 + enough / 100.0 + 1.0);
        Ok(opposite / own)
    }

    fn select(
        &self,
        seconds: f64,
        proof: &Proof,
        control: &Control,
    ) -> Option<(AdditiveTree, f64)> {
        let Self { store, family, search, tree: Tree::Additive(tree), .. } = self else {
            return None;
        };
        let defaults = &tree.collection;
        let candidates = store.candidates(family.kind, &defaults.partitions, control);
        let price = store.price(&candidates.patterns)?;
        let nominal = (seconds - proof.rates.table_seconds(price)) / proof.rates.build.ratio();
        let positions = candidates.positions_within(nominal)?;
        if candidates.partitions.len() == defaults.partitions.len()
            || !store.make_room(family, price.bytes + defaults.held_bytes(), control)
        {
            return None;
        }
        let (iteration, pdb) =
            ((search.next_length(), search.expected_nodes()), |one| store.pdb(one, control));
        let (collection, gain) =
            candidates.select(tree, iteration, positions, pdb, control).ok()?;
        Some((AdditiveTree::new(&self.task, collection.into(), tree.fsm.clone()), gain))
    }

    fn iterate(&mut self, proof: &Proof, control: &Control) {
        let (before, started) = (self.search.nodes(), Instant::now());
        let selected = self.selected.take();
        if let Some((tree, gain)) = &selected {
            self.search.expect_fewer(*gain);
            self.search.iterate(tree, control);
            self.search.expect_fewer(1.0 / gain);
        } else {
            self.tree.iterate(&self.task, &mut self.search, control);
        }
        let (nodes, pace) = (self.search.nodes() - before, proof.pace());
        self.family.ledger.lock().work += nodes as f64 * pace.strength;
        if nodes >= LEAST_TIMED_NODES && selected.is_none() {
            let seconds = started.elapsed().as_secs_f64() * self.search.threads() as f64;
            let rate = &mut self.store.rates.lock().search[usize::from(pace.has_tables())];
            rate.record(nodes as f64 * pace.node_seconds, seconds);
        }
    }
}

fn tree(task: &Task, request: Request, heuristic: Option<&Heuristic>) -> Tree {
    let mut tree =
        heuristic.map_or_else(|| Tree::table_free(task, request.metric), |one| one.tree(task));
    // FSM pruning keeps only the first of equally short sequences, and a list needs them all.
    if let (Tree::Additive(tree), Aim::List(_)) = (&mut tree, request.aim) {
        tree.fsm = Arc::new(Fsm::plain(task.size));
    }
    tree
}
