//! Random deals.

use std::fmt;
use std::ops::Range;

use tilegap_search::{Control, Stop};

use super::{Card, Deal, Rules, Solver};
use crate::Error;
use crate::random::Random;

/// The deals of one seed, numbered from 0. Each is the same on every machine.
///
/// ```
/// use tilegap::Control;
/// use tilegap::gaps::{Dealer, Rules, Solver};
///
/// let (mut solver, control) = (Solver::new(), Control::new());
/// let deal = Dealer::new(Rules::Gap, 7, 1)?.winnable(0, &mut solver, &control)?;
/// assert!(solver.solve(&deal, &Default::default(), &control).moves.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Dealer {
    rules: Rules,
    ranks: usize,
    seed: u64,
}

/// A [`Dealer`] as it is deserialised, before its ranks are checked.
#[derive(serde::Deserialize)]
struct Unchecked {
    rules: Rules,
    ranks: usize,
    seed: u64,
}

impl TryFrom<Unchecked> for Dealer {
    type Error = Error;

    fn try_from(Unchecked { rules, ranks, seed }: Unchecked) -> Result<Self, Error> {
        Self::new(rules, ranks, seed)
    }
}

impl Dealer {
    /// Fails unless `ranks` is among [`Deal::RANKS`].
    pub fn new(rules: Rules, ranks: usize, seed: u64) -> Result<Self, Error> {
        if !Deal::RANKS.contains(&ranks) {
            return Err(Error::new(format!("a deal has 2 to 13 ranks, not {ranks}")));
        }
        Ok(Self { rules, ranks, seed })
    }

    /// The numbers of `count` deals, after the first `skip`.
    #[doc(hidden)]
    pub fn numbers(skip: u64, count: u64) -> Result<Range<u64>, Error> {
        let end = skip.checked_add(count);
        Ok(skip..end.ok_or_else(|| Error::new("skip and count must add up to less than 2^64"))?)
    }

    /// Deal number `index`, uniform over all deals.
    pub fn deal(&self, index: u64) -> Deal {
        self.shuffle(&mut Random::new(self.seed, index))
    }

    /// Deal number `index` if it is won, and otherwise the first of its reshuffles that is.
    ///
    /// Each shuffle gets a fixed amount of search, not of time, so that the result is the same
    /// everywhere. The few whose wins take more than that are passed over.
    pub fn winnable(
        &self,
        index: u64,
        solver: &mut Solver,
        control: &Control,
    ) -> Result<Deal, Stop> {
        let mut random = Random::new(self.seed, index);
        loop {
            let deal = self.shuffle(&mut random);
            if solver.wins_within_budget(&deal, control)? {
                return Ok(deal);
            }
        }
    }

    fn shuffle(&self, random: &mut Random) -> Deal {
        let Self { rules, ranks, .. } = *self;
        let mut deck: Vec<_> =
            (0..4 * ranks).filter_map(|card| Card::new(card / ranks, card % ranks + 1)).collect();
        random.shuffle(&mut deck);
        Deal::new(rules, &deck).expect("a whole deck")
    }
}

/// Such as "gap rules, 7 ranks, seed 1".
impl fmt::Display for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rules, {} ranks, seed {}", self.rules.name(), self.ranks, self.seed)
    }
}
