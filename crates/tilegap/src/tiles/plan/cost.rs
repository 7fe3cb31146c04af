//! What searching and tables cost.
//!
//! Each heuristic and table states a *nominal* time, which only has to be right in proportion to
//! others of its kind. A [`Rate`] for each kind scales that to this machine, from the steps timed
//! so far. All times are for one core.
//!
//! *Work* is counted in nodes under the table-free heuristic, so it does not depend on the tier.

/// Until this much has been timed, the nominal times count for more than the measured ones.
const PRIOR_SECONDS: f64 = 0.02;

/// Tables that outgrow the processor's cache take longer than the rates of smaller ones suggest.
const LARGE_BYTES: u64 = 8 << 20;
const LARGE_MARGIN: f64 = 1.25;

/// The ratio of measured to nominal time.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    nominal: f64,
    measured: f64,
}

impl Rate {
    /// A ratio that no measurement changes.
    #[cfg(test)]
    pub fn fixed(ratio: f64) -> Self {
        Self { nominal: 1e100, measured: ratio * 1e100 }
    }

    pub fn record(&mut self, nominal: f64, measured: f64) {
        self.nominal += nominal;
        self.measured += measured;
    }

    pub fn ratio(self) -> f64 {
        self.measured / self.nominal
    }
}

impl Default for Rate {
    fn default() -> Self {
        Self { nominal: PRIOR_SECONDS, measured: PRIOR_SECONDS }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rates {
    /// Searching without tables, and with them.
    pub search: [Rate; 2],
    /// Building tables, and other preparation in memory.
    pub build: Rate,
    /// Reading tables from the cache.
    pub load: Rate,
}

impl Rates {
    pub fn node_seconds(&self, pace: Pace) -> f64 {
        pace.node_seconds * self.search[usize::from(pace.has_tables())].ratio()
    }

    pub fn search_seconds(&self, pace: Pace, work: f64) -> f64 {
        work / pace.strength * self.node_seconds(pace)
    }

    pub fn table_seconds(&self, price: Price) -> f64 {
        // A read into recycled memory looks faster than a larger one into fresh pages will be.
        let load = price.load_seconds * self.load.ratio().max(1.0);
        let margin = if price.bytes > LARGE_BYTES { LARGE_MARGIN } else { 1.0 };
        margin * (price.build_seconds * self.build.ratio() + load)
    }

    /// The time to get the tables of `offer` and then do `work` with them.
    pub fn total_seconds(&self, offer: Offer, work: f64) -> f64 {
        self.table_seconds(offer.price) + self.search_seconds(offer.pace, work)
    }
}

/// How fast a heuristic gets through work.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The work that one of its nodes does.
    pub strength: f64,
    /// The nominal time for a node.
    pub node_seconds: f64,
}

impl Pace {
    pub const TABLE_FREE: Self = Self { strength: 1.0, node_seconds: 25e-9 };

    pub fn has_tables(self) -> bool {
        self.strength > Self::TABLE_FREE.strength
    }
}

/// What it nominally takes to have some tables in memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Price {
    pub build_seconds: f64,
    pub load_seconds: f64,
    /// The peak of memory beyond what is held now.
    pub bytes: u64,
}

/// A heuristic tier that the limits allow.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub tier: usize,
    pub pace: Pace,
    pub price: Price,
}
