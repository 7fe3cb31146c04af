//! The fast search for wins: a beam that is kept varied.
//!
//! The gaps move almost independently, so a plain beam fills with every mixture of a few good
//! ideas, and they fail together. Here a position pays for each better one in its layer that has
//! a whole suit in the same cells. Ranking within such niches needs the whole layer in order,
//! which a beam that scores each state by itself cannot give.

use tilegap_search::simd;

use super::game::Game;
use super::key::Key;
use super::position::Position;
use super::score;
use super::step::Step;
use crate::bits::ones;

/// What a position pays each time that the number of better ones with one of its suits doubles.
const CROWDING: f32 = 48.0;
/// The most that a hunt's seed adds to the cost of a suit's cells, so that no two hunts are alike.
const NOISE: u64 = 8;
/// What a card in a run is worth besides, when placing cards is the aim.
const GREED: i32 = 30;
/// Recent positions that are remembered, for each one of a layer.
const RECENT: usize = 8;
/// About the memory taken for each position of a layer, the links of 200 layers included.
const BYTES: u64 = 2000;

/// The best line of one hunt, and what it cost.
#[derive(Default)]
pub(super) struct Catch {
    pub line: Vec<Step>,
    /// The cards that the line places.
    pub placed: u32,
    pub nodes: u64,
}

/// A step from a position of the last layer.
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

/// One pass of the beam.
pub(super) struct Hunt<'a> {
    game: &'a Game,
    /// Whether a line that falls short of a win is of any use.
    takes_less: bool,
    /// A power of two.
    width: usize,
    salt: u64,
    layer: Vec<Position>,
    /// How each position of each layer was reached.
    links: Vec<Vec<Link>>,
    candidates: Vec<Candidate>,
    /// Positions that were candidates lately. A new one overwrites the one in its slot.
    recent: Vec<Key>,
    catch: Catch,
}

impl<'a> Hunt<'a> {
    /// The widest hunt that fits in `bytes`, and whose layers take a fraction of a second.
    pub fn widest(bytes: u64) -> usize {
        (bytes / BYTES).min(1 << 18) as usize
    }

    pub fn new(game: &'a Game, takes_less: bool, width: usize, seed: u64) -> Self {
        Self {
            game,
            takes_less,
            width,
            salt: mix(!0, seed),
            layer: vec![game.start],
            links: Vec::new(),
            candidates: Vec::new(),
            recent: vec![game.start.key; RECENT * width],
            catch: Catch { placed: game.placed(&game.start), ..Catch::default() },
        }
    }

    /// Goes on until it wins, dies out or is not `wanted`.
    pub fn run(mut self, wanted: impl Fn() -> bool) -> Catch {
        let (deck, mut next, mut spare, mut counts) =
            (self.game.deck(), Vec::new(), Vec::new(), Vec::new());
        let crowding: Vec<_> =
            (1..=256_u16).map(|count| (CROWDING * f32::from(count).log2()) as i32).collect();
        // Play can go in circles, and hardly any win takes this long.
        while self.links.len() < 4 * deck as usize
            && !self.layer.is_empty()
            && self.catch.placed < deck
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
        self.catch
    }

    /// Makes a candidate of each step from the layer that leads somewhere new.
    #[inline(always)]
    fn expand(&mut self) {
        let game = self.game;
        self.candidates.clear();
        for (parent, position) in self.layer.iter().enumerate() {
            for step in ones(game.steps(position)) {
                let (mut next, link) = (*position, Link((64 * parent + step) as u32));
                game.play(&mut next, link.step());
                self.catch.nodes += 1;
                let slot = next.key.words().into_iter().fold(self.salt, mix) as usize
                    & (self.recent.len() - 1);
                let mut cost = score::cost(game, &next);
                if self.takes_less || next.strays == 0 {
                    let placed = game.placed(&next);
                    cost -= GREED * placed as i32;
                    if placed > self.catch.placed {
                        (self.catch.line, self.catch.placed) = (line_to(link, &self.links), placed);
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

    /// The candidates must be in order of cost.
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

/// Hashes steer the hunt, and so decide which deals `--winnable` keeps. A library's hash may differ
/// between platforms and versions.
#[inline(always)]
fn mix(state: u64, word: u64) -> u64 {
    let product = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32)
}
