//! The named fields of a JSON object or of a CSV row.

use super::snippet::Snippet;
use super::words::Key;

pub(crate) const LATE_GOAL: &str =
    "this goal comes too late for boards that are already answered; put it above them";

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(pub(super) Vec<(Key, Snippet)>);

impl Fields {
    fn puzzle_key(&self) -> Option<Key> {
        self.0.iter().map(|(key, _)| *key).min().filter(|key| key.is_puzzle())
    }

    fn any(&self, wanted: Key) -> Option<&Snippet> {
        self.0.iter().find(|(key, _)| *key == wanted).map(|(_, field)| field)
    }

    /// The field, unless it is missing or empty.
    pub fn get(&self, key: Key) -> Option<&Snippet> {
        self.any(key).filter(|field| !is_null(field))
    }

    pub fn puzzle(&self) -> Option<&Snippet> {
        self.any(self.puzzle_key()?)
    }

    /// A short number is no goal: data sets call their labels `target`.
    pub fn goal(&self) -> Option<&Snippet> {
        let is_label = |text: &str| text.len() < 4 && text.parse::<i16>().is_ok();
        self.get(Key::Goal).filter(|goal| !is_label(goal.text.trim().trim_end_matches(".0")))
    }

    /// What may be the goal, or something else.
    pub fn end(&self) -> Option<&Snippet> {
        self.get(Key::End).filter(|_| self.any(Key::Verdict).is_none())
    }

    /// An empty field is a solution of no moves. Of two solutions, one may be the answer key, so
    /// neither is taken.
    pub fn solution(&self) -> Option<Snippet> {
        let count = self.0.iter().filter(|(key, _)| *key == Key::Solution).count();
        let field = self.any(Key::Solution).or(self.any(Key::Moves)).filter(|_| count < 2)?;
        Some(if is_null(field) { Snippet::default() } else { field.clone() })
    }

    /// Whose solution it is.
    pub fn name(&self) -> Option<String> {
        self.get(Key::Name).map(|name| name.text.trim().to_owned())
    }
}

fn is_null(field: &Snippet) -> bool {
    matches!(field.text.trim(), "" | "null" | "None" | "NaN" | "NA")
}
