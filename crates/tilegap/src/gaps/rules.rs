//! The rule sets, as one table. All other code asks about a rule set's properties, never its name.

use std::str::FromStr;

use crate::Error;

/// A rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rules {
    /// HDU 1067 and Blue Moon: the aces stand in an extra first column and fix each row's suit.
    Gap,
    /// The aces are out. A gap that starts a row takes only that row's two.
    Basic,
    /// The aces are out. A gap that starts a row takes any two.
    OneDeal,
}

struct Row {
    rules: Rules,
    name: &'static str,
    usual_ranks: usize,
    aces: Aces,
    twos: Twos,
}

/// Where the aces go after the deal.
#[derive(Clone, Copy, PartialEq)]
enum Aces {
    Out,
    /// To an extra first column.
    Column,
}

/// Which twos may move to the start of a row.
#[derive(Clone, Copy, PartialEq)]
enum Twos {
    /// The two of the row's suit: that of its ace or, with the aces out, of its number.
    OwnRow,
    /// Any two, even one that starts another row.
    AnyRow,
}

/// In the order of [`Rules`], which indexes it.
#[rustfmt::skip]
const TABLE: [Row; 3] = [
    Row { rules: Rules::Gap,     name: "gap",      usual_ranks: 7,  aces: Aces::Column, twos: Twos::OwnRow },
    Row { rules: Rules::Basic,   name: "basic",    usual_ranks: 13, aces: Aces::Out,    twos: Twos::OwnRow },
    Row { rules: Rules::OneDeal, name: "one-deal", usual_ranks: 13, aces: Aces::Out,    twos: Twos::AnyRow },
];

impl Rules {
    /// Every rule set.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.rules)
    }

    #[inline]
    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// `gap`, `basic` or `one-deal`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The number of ranks that the game is usually played with.
    pub fn usual_ranks(self) -> usize {
        self.row().usual_ranks
    }

    /// Whether the aces stand in an extra first column. Otherwise they are out of play.
    #[inline]
    pub fn has_ace_column(self) -> bool {
        self.row().aces == Aces::Column
    }

    /// Whether a gap that starts a row takes a two of any suit.
    #[inline]
    pub(super) fn takes_any_two(self) -> bool {
        self.row().twos != Twos::OwnRow
    }

    /// Whether twos can move back and forth between the starts of the rows. Only then can play
    /// return to an earlier position.
    #[inline]
    pub(super) fn has_cycles(self) -> bool {
        self.row().twos == Twos::AnyRow
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|rules| rules.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let [others @ .., last] = TABLE.map(|row| row.name);
            Error::new(format!("the rules are {} or {last}", others.join(", ")))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_set_has_its_own_row_and_one_name() {
        for rules in Rules::all() {
            assert_eq!((rules.row().rules, rules.name().parse()), (rules, Ok(rules)));
            assert_eq!(serde_json::to_value(rules).unwrap(), rules.name());
        }
        let refusal = "klondike".parse::<Rules>().unwrap_err();
        assert_eq!(refusal.message(), "the rules are gap, basic or one-deal");
    }
}
