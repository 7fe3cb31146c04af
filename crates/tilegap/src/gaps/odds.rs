//! The share of random deals that can be won.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Range};
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};
use tilegap_search::{Control, Progress, Stop};

use super::{Dealer, Solver};
use crate::batch::{self, Load};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A count of verdicts. Counts of separate ranges of deals add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
pub struct Odds {
    /// The deals for which a win was found.
    pub won: u64,
    /// The deals proved to have none.
    pub lost: u64,
    /// The deals that a limit left undecided.
    pub unknown: u64,
}

/// The odds of a range of deals, with what it takes to repeat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Survey {
    /// The rules, ranks and seed.
    #[serde(flatten)]
    pub dealer: Dealer,
    /// The seed's deals that come before the range.
    pub skip: u64,
    /// The verdicts.
    #[serde(flatten)]
    pub odds: Odds,
}

impl Dealer {
    /// Decides the deals with these `numbers`, on all cores. Each has `time_limit`, or a minute.
    ///
    /// If `control` stops it, the result counts the deals before the first that it cut short,
    /// so another call can go on from there.
    ///
    /// ```
    /// use tilegap::Control;
    /// use tilegap::gaps::{Dealer, Rules};
    ///
    /// let dealer = Dealer::new(Rules::Gap, 7, 1)?;
    /// let odds = |numbers| dealer.odds(numbers, None, &Control::new());
    /// assert_eq!(odds(0..300) + odds(300..1000), odds(0..1000));
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn odds(
        &self,
        numbers: Range<u64>,
        time_limit: Option<Duration>,
        control: &Control,
    ) -> Odds {
        let (weight, total) = (self.deal(0).weight(), numbers.end.saturating_sub(numbers.start));
        // The searches' progress reports would drown those of the count.
        let quiet = control.clone().with_observer(|_| {});
        let work = |solver: &mut Solver, number, load: Load, verdicts: &mut Vec<_>| {
            let verdict = solver.decide(&self.deal(number), time_limit, &load.share(&quiet));
            verdicts.push(match verdict {
                Ok(true) => Ok(Odds { won: 1, ..Odds::default() }),
                Ok(false) => Ok(Odds { lost: 1, ..Odds::default() }),
                Err(_) => control.check().map(|()| Odds { unknown: 1, ..Odds::default() }),
            });
        };
        let mut odds = Odds::default();
        let add = |verdicts: Vec<Result<Odds, Stop>>| {
            for verdict in verdicts {
                odds = odds + verdict?;
            }
            control.report(Progress::Job { name: "deciding deals", done: odds.count(), total });
            Ok::<(), Stop>(())
        };
        // The only error is a stop from `control`, which shows as a short count.
        let _ = batch::run(batch::chunked(numbers), control, |_| weight, work, add);
        odds
    }
}

impl Odds {
    /// The number of deals.
    pub fn count(&self) -> u64 {
        self.won + self.lost + self.unknown
    }

    /// The low end of a 95% Wilson interval for the share of winnable deals, with the unknown ones
    /// counted as lost.
    pub fn low(&self) -> f64 {
        self.least_share(self.won)
    }

    /// The high end of that interval, with the unknown deals counted as won.
    pub fn high(&self) -> f64 {
        1.0 - self.least_share(self.lost)
    }

    fn least_share(&self, hits: u64) -> f64 {
        if hits == 0 {
            return 0.0;
        }
        let (hits, count) = (hits as f64, self.count() as f64);
        let spread = Z * (hits * (count - hits) / count + Z * Z / 4.0).sqrt();
        (hits + Z * Z / 2.0 - spread) / (count + Z * Z)
    }
}

impl Add for Odds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            won: self.won + other.won,
            lost: self.lost + other.lost,
            unknown: self.unknown + other.unknown,
        }
    }
}

impl Sum for Odds {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

/// Such as "271 won, 729 lost, 0 unknown: 24.44% to 29.94% can be won (95% interval)".
impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { won, lost, unknown }, low, high) = (self, self.low(), self.high());
        write!(f, "{won} won, {lost} lost, {unknown} unknown: ")?;
        write!(f, "{:.2}% to {:.2}% can be won (95% interval)", 100.0 * low, 100.0 * high)
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("count", &self.count())?;
        fields.serialize_entry("won", &self.won)?;
        fields.serialize_entry("lost", &self.lost)?;
        fields.serialize_entry("unknown", &self.unknown)?;
        fields.serialize_entry("low", &self.low())?;
        fields.serialize_entry("high", &self.high())?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gaps::Rules;

    #[test]
    fn the_interval_is_the_published_one_for_solvitaires_counts() {
        let odds = Odds { won: 8285, lost: 1107, unknown: 608 };
        let (middle, half) = ((odds.high() + odds.low()) / 2.0, (odds.high() - odds.low()) / 2.0);
        assert!((middle - 0.85815).abs() < 5e-5 && (half - 0.03717).abs() < 5e-5, "{odds}");
        assert_eq!((Odds::default().low(), Odds::default().high()), (0.0, 1.0));
    }

    #[test]
    fn a_deals_own_limit_makes_it_unknown_but_a_stopped_run_counts_nothing() {
        let dealer = Dealer::new(Rules::OneDeal, 13, 1).unwrap();
        let odds = dealer.odds(0..5, Some(Duration::ZERO), &Control::new());
        assert!(odds.count() == 5 && odds.unknown > 0, "{odds}");
        let stopped = Control::new().with_time_limit(Duration::ZERO);
        assert_eq!(dealer.odds(0..5, None, &stopped), Odds::default());
    }
}
