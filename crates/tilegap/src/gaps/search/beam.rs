//! Diverse beam search, which finds most full-deck wins fast, and proves nothing.
//!
//! The gaps move almost independently, so a plain beam fills with combinations of a few good
//! partial lines, which then fail together. Here the positions of a layer that have a whole suit in
//! the same cells share a *niche*, and each is penalised for the better ones in its niches. That
//! needs the whole layer in order, which `tilegap_search::beam` cannot give: it scores each state
//! by itself.

use tilegap_search::{Nodes, simd};

use super::evaluation;
use super::game::Game;
use super::key::Key;
use super::position::Position;
use super::step::Step;
use crate::bits::ones;

/// The penalty for each doubling of the number of positions in a niche.
const CROWDING: f32 = 48.0;
/// The most that the seed adds to the cost of a suit's cells, so that no two searches are alike.
const NOISE: u64 = 8;
/// The bonus for each card in a run, when placing cards is the objective.
const PLACED_CARD: i32 = 30;
/// The slots for duplicate detection, for each position of a layer.
const RECENT: usize = 8;
/// About the memory taken for each position of a layer, the links of 200 layers included.
const BYTES: u64 = 2000;

/// The best line of one beam search, and what it cost.
#[derive(Default)]
pub(super) struct BeamResult {
    pub line: Vec<Step>,
    /// The cards that the line places.
    pub placed: u32,
    pub nodes: Nodes,
}

/// A parent's index in its layer, times 64, plus the step from it.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn parent(self) -> usize {
        self.0 as usize / 64
    }

    fn step(self) -> Step {
        Step::new(self.0 as usize % 64)
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    cost: i32,
    link: Link,
    /// For each suit, the slot that counts the candidates with its cards in these cells.
    niches: [u32; 4],
}

/// One beam search, of a fixed width.
pub(super) struct Beam<'a> {
    game: &'a Game,
    /// Whether a line that falls short of a win is of any use.
    maximises_placed: bool,
    /// A power of two.
    width: usize,
    salt: u64,
    layer: Vec<Position>,
    /// How each position of each layer was reached.
    links: Vec<Vec<Link>>,
    candidates: Vec<Candidate>,
    /// Positions that were candidates lately. A new one overwrites the one in its slot.
    recent: Vec<Key>,
    result: BeamResult,
}

impl<'a> Beam<'a> {
    /// The widest beam that fits in `bytes`, and whose layers take a fraction of a second.
    pub fn widest(bytes: u64) -> usize {
        (bytes / BYTES).min(1 << 18) as usize
    }

    pub fn new(game: &'a Game, maximises_placed: bool, width: usize, seed: u64) -> Self {
        Self {
            game,
            maximises_placed,
            width,
            salt: mix(!0, seed),
            layer: vec![game.start],
            links: Vec::new(),
            candidates: Vec::new(),
            recent: vec![game.start.key; RECENT * width],
            result: BeamResult { placed: game.placed(&game.start), ..BeamResult::default() },
        }
    }

    /// Goes on until it wins, runs out of positions or is no longer `wanted`.
    pub fn run(mut self, wanted: impl Fn() -> bool) -> BeamResult {
        let (deck, mut next, mut spare, mut counts) =
            (self.game.deck(), Vec::new(), Vec::new(), Vec::new());
        let crowding: Vec<_> =
            (1..=256_u16).map(|count| (CROWDING * f32::from(count).log2()) as i32).collect();
        // Play can cycle, and hardly any win is this long.
        while self.links.len() < 4 * deck as usize
            && !self.layer.is_empty()
            && self.result.placed < deck
            && wanted()
        {
            simd::accelerated(
                #[inline(always)]
                || {
                    self.expand();
                    if self.candidates.len() > self.width {
                        sort_by_cost(&mut self.candidates, &mut spare);
                        self.charge_for_crowding(&crowding, &mut counts);
                        sort_by_cost(&mut self.candidates, &mut spare);
                        self.candidates.truncate(self.width);
                    }
                    next.clear();
                    for Candidate { link, .. } in &self.candidates {
                        next.push(self.layer[link.parent()]);
                        self.game.play(next.last_mut().expect("it was pushed"), link.step());
                    }
                },
            );
            self.links.push(self.candidates.iter().map(|candidate| candidate.link).collect());
            std::mem::swap(&mut self.layer, &mut next);
        }
        self.result
    }

    /// Makes a candidate of each step from the layer that leads somewhere new.
    #[inline(always)]
    fn expand(&mut self) {
        let game = self.game;
        self.candidates.clear();
        self.result.nodes.expanded += self.layer.len() as u64;
        for (parent, position) in self.layer.iter().enumerate() {
            for step in ones(game.steps(position)) {
                let (mut next, link) = (*position, Link((64 * parent + step) as u32));
                game.play(&mut next, link.step());
                self.result.nodes.generated += 1;
                let slot = next.key.words().into_iter().fold(self.salt, mix) as usize
                    & (self.recent.len() - 1);
                let mut cost = evaluation::cost(game, &next);
                if self.maximises_placed || next.misplaced == 0 {
                    let placed = game.placed(&next);
                    cost -= PLACED_CARD * placed as i32;
                    if placed > self.result.placed {
                        (self.result.line, self.result.placed) =
                            (line_to(link, &self.links), placed);
                    }
                }
                let suits = next.key.suits().map(|suit| mix(self.salt, suit));
                cost += suits.iter().map(|hash| (((hash >> 48) * NOISE) >> 16) as i32).sum::<i32>();
                let niches = suits.map(|hash| (hash as usize & (16 * self.width - 1)) as u32);
                if std::mem::replace(&mut self.recent[slot], next.key) != next.key
                    && game.steps(&next) != 0
                {
                    self.candidates.push(Candidate { cost, link, niches });
                }
            }
        }
    }

    /// Penalises each candidate for the better ones in its niches. They must be in order of cost.
    #[inline(always)]
    fn charge_for_crowding(&mut self, crowding: &[i32], counts: &mut Vec<u8>) {
        counts.clear();
        counts.resize(16 * self.width, 0);
        for Candidate { cost, niches, .. } in &mut self.candidates {
            for &niche in &*niches {
                let count = &mut counts[niche as usize];
                *cost += crowding[usize::from(*count)];
                *count = count.saturating_add(1);
            }
        }
    }
}

/// A counting sort, since costs span a few hundred values.
fn sort_by_cost(candidates: &mut Vec<Candidate>, spare: &mut Vec<Candidate>) {
    let costs = candidates.iter().map(|candidate| candidate.cost);
    let (least, most) =
        costs.fold((i32::MAX, i32::MIN), |(least, most), cost| (least.min(cost), most.max(cost)));
    let mut places = vec![0_u32; (most - least + 1) as usize];
    candidates.iter().for_each(|candidate| places[(candidate.cost - least) as usize] += 1);
    places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
    spare.clone_from(candidates);
    for &candidate in &*spare {
        let place = &mut places[(candidate.cost - least) as usize];
        candidates[*place as usize] = candidate;
        *place += 1;
    }
}

#[cold]
fn line_to(last: Link, links: &[Vec<Link>]) -> Vec<Step> {
    let (mut line, mut link) = (vec![last.step()], last);
    for layer in links.iter().rev() {
        link = layer[link.parent()];
        line.push(link.step());
    }
    line.reverse();
    line
}

/// Hashes steer the beam, and so decide which deals `Dealer::winnable` keeps. This one is written
/// out because a library's may differ between platforms and versions.
#[inline(always)]
fn mix(state: u64, word: u64) -> u64 {
    let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32)
}
