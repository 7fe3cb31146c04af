//! Deals from text: [`group`] finds the rows of each, and [`table`] makes a deal of them.

mod group;
mod table;

use std::io::Read;
use std::str::FromStr;

use self::group::Grouper;
pub use self::group::Record;
use super::{Deal, Rules};
use crate::text::Skip;
use crate::{Error, Puzzles};

/// The deals in `input`, in any of the usual forms. Without `rules`, numeric cards and tables with
/// a column of aces are [`Rules::Gap`], and other named cards are [`Rules::OneDeal`], unless a
/// record or a title states them.
pub fn read<'a>(input: impl Read + Send + 'a, rules: Option<Rules>) -> Puzzles<'a, Record> {
    Puzzles::new(input, Grouper::new(rules), Skip::default())
}

impl Deal {
    /// The one deal in `text`. See [`read`].
    ///
    /// ```
    /// use tilegap::gaps::{Deal, Rules};
    ///
    /// let deal = Deal::parse("2c 3c -/3♥ 2♥ -/2S AS 3S/. 2D 3D", None)?;
    /// assert_eq!((deal.rules(), deal.ranks()), (Rules::OneDeal, 3));
    /// assert_eq!(deal.to_string(), "2C 3C --/3H 2H --/2S -- 3S/-- 2D 3D");
    /// # Ok::<(), tilegap::Error>(())
    /// ```
    pub fn parse(text: &str, rules: Option<Rules>) -> Result<Self, Error> {
        Ok(Record::parse(text, rules)?.deal)
    }

    /// The title that the deal's text needs to read back under its rules, if the cards alone
    /// imply others.
    pub fn title(&self) -> Option<String> {
        let implied = table::implied_rules(self.rules().has_ace_column(), self.spelling());
        (implied != self.rules()).then(|| format!("{} deal", self.rules().name()))
    }
}

impl Record {
    /// The one deal in `text`, with what the text states about it.
    pub fn parse(text: &str, rules: Option<Rules>) -> Result<Self, Error> {
        read(text.as_bytes(), rules).only("deal", |error| error)
    }
}

impl FromStr for Deal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}
