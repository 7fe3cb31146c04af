//! Deals and answers from serde, by way of the readers of deals and moves.

use serde::de::{Deserialize, Deserializer, Error};
use tilegap_search::Stop;

use super::{Answer, BestLine, Deal, Rules, check};
use crate::{Status, Verdict};

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "a deal as text, or an object with `deal` and `rules`")]
enum Written {
    Text(String),
    Object { deal: String, rules: Option<Rules> },
}

/// Takes the text that a deal serialises to, or any object with the fields `deal` and `rules`, such
/// as a serialised [`Answer`]. Text alone does not name its rules, so they are chosen
/// as [`read`](super::read()) does: keep a [`Rules::Basic`] deal in such an object.
impl<'de> Deserialize<'de> for Deal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Written::deserialize(deserializer)? {
            Written::Text(deal) => Self::parse(&deal, None),
            Written::Object { deal, rules } => Self::parse(&deal, rules),
        }
        .map_err(D::Error::custom)
    }
}

#[derive(serde::Deserialize)]
struct WrittenAnswer {
    deal: String,
    rules: Rules,
    status: Status,
    solution: Option<String>,
    lower_bound: Option<u32>,
    #[serde(default, rename = "reason", deserialize_with = "crate::status::deserialize_stop")]
    stop: Option<Stop>,
    best: Option<WrittenLine>,
    nodes: u64,
    seconds: f64,
}

#[derive(serde::Deserialize)]
struct WrittenLine {
    solution: String,
    placed: u32,
    proved: bool,
}

/// Takes what an answer serialises to, and replays its lines. That has no `expanded`, which is 0.
impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let WrittenAnswer {
            deal,
            rules,
            status,
            solution,
            lower_bound,
            stop,
            best,
            nodes,
            seconds,
        } = WrittenAnswer::deserialize(deserializer)?;
        let deal = Deal::parse(&deal, Some(rules)).map_err(D::Error::custom)?;
        let replay = |line: &str, must_win: bool| {
            let played = check(&deal, line).map_err(D::Error::custom)?;
            match (played.verdict, must_win) {
                (Verdict::Valid, _) | (Verdict::Unfinished, false) => Ok(played.moves),
                _ => Err(D::Error::custom(played.summary())),
            }
        };
        let moves = solution.map(|win| replay(&win, true)).transpose()?;
        let best = best.map(|WrittenLine { solution, placed, proved }| {
            replay(&solution, false).map(|moves| BestLine { moves, placed, proved })
        });
        let (best, lower_bound) = (best.transpose()?, lower_bound.unwrap_or(0));
        Ok(Self { deal, status, moves, lower_bound, stop, best, nodes, expanded: 0, seconds })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json, to_value};

    use super::*;
    use crate::gaps::{Dealer, Odds, Survey};

    #[test]
    fn what_serialises_comes_back_equal() {
        for (rules, ranks) in Rules::all().flat_map(|rules| [(rules, 2), (rules, 13)]) {
            let dealer = Dealer::new(rules, ranks, u64::MAX).unwrap();
            let deal = dealer.deal(0);
            assert_eq!(from_value::<Deal>(json!({"deal": deal, "rules": rules})).unwrap(), deal);
            let from_text: Deal = from_value(json!(deal)).unwrap();
            assert_eq!(from_text.rows(), deal.rows());
            assert_eq!(from_text == deal, rules != Rules::Basic);
            let survey = Survey { dealer, skip: 3, odds: Odds { won: 4, lost: 5, unknown: 6 } };
            assert_eq!(from_value::<Survey>(to_value(survey).unwrap()).unwrap(), survey);
        }
    }

    #[test]
    fn what_a_constructor_refuses_is_refused() {
        assert!(from_value::<Deal>(json!("2C 2C/2H -/2S -/2D -")).is_err());
        assert!(from_value::<Dealer>(json!({"rules": "gap", "ranks": 14, "seed": 1})).is_err());
    }
}
