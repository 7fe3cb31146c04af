//! Decides which lines are the rows of one deal.

use std::mem::take;

use super::table::{self, CARD, MAX_COLUMNS};
use crate::gaps::{Card, Deal, Rules};
use crate::text::{Fields, Form, Found, Key, Row, Skip, words};
use crate::{Error, Puzzles, Setting, Snippet};

/// A deal, with whatever its text states about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The deal, under the rules that are given, stated or implied.
    pub deal: Deal,
    /// Whether rules were given or stated, and not merely implied by the cards.
    pub has_rules: bool,
    /// The moves that came with it.
    pub solution: Option<Box<Snippet>>,
    /// Whose they are.
    pub name: Option<Box<str>>,
}

/// Gathers lines four at a time.
#[derive(Default)]
pub(super) struct Grouper {
    given: Option<Rules>,
    /// The rules that titles state for all deals below them, and for the next one alone.
    stated: [Option<Rules>; 2],
    rows: Vec<Row>,
    after_empty_line: bool,
    /// The rows of the deal just refused. If it had lost a row, the last of them start the next one.
    refused: Vec<Row>,
}

impl Grouper {
    pub fn new(given: Option<Rules>) -> Self {
        Self { given, ..Self::default() }
    }

    fn rules(&self) -> Option<Rules> {
        self.given.or(self.stated[1]).or(self.stated[0])
    }

    fn read(&self, rows: &mut Vec<Row>) -> Result<Record, Error> {
        let rules = self.rules();
        Ok(Record {
            deal: table::deal(rows, rules)?,
            has_rules: rules.is_some(),
            solution: None,
            name: None,
        })
    }

    fn deal(&mut self, rows: &mut Vec<Row>) -> Result<Record, Error> {
        let record = self.read(rows);
        self.stated[1] = None;
        record
    }

    /// The deal that `row` completes with the help of refused rows.
    fn realigned(&self, row: &Row) -> Option<Record> {
        let borrowed =
            self.refused.len().checked_sub(3 - self.rows.len()).filter(|_| self.rows.len() < 3)?;
        let rows = self.refused[borrowed..].iter().chain(&self.rows).chain([row]);
        self.read(&mut rows.cloned().collect()).ok()
    }
}

/// One bit for each card that is not an ace, since aces may stand for gaps.
fn card_set(row: &Row) -> u64 {
    row.symbols().filter(|symbol| symbol & 15 > 1).fold(0, |set, symbol| set | 1 << symbol)
}

impl Form for Grouper {
    type Puzzle = Record;
    const NOUN: &str = "deal";
    const CELL: &str = CARD;

    #[inline]
    fn symbol(field: &str) -> Option<u32> {
        match Card::parse(field) {
            Some(card) => Some((card.suit() << 4 | card.rank()) as u32),
            None => matches!(
                field,
                "-" | "--" | "." | ".." | "_" | "__" | "*" | "x" | "X" | "0" | "00" | "\"\"" | "''"
            )
            .then_some(0),
        }
    }

    fn row(&mut self, row: Row, found: &mut Found<Self>) {
        let after_empty_line = take(&mut self.after_empty_line);
        if let Some(count) =
            row.lone_number().filter(|_| self.rows.is_empty() && found.allows_heading())
            && row.cells.len() != 2
        {
            return found.heading(row, count);
        }
        if let Some(deal) = self.realigned(&row) {
            (self.rows, self.refused) = (Vec::new(), Vec::new());
            return found.push(Ok(deal));
        }
        // A row that repeats the cards above it shows that their deal lost a row.
        let repeats = (self.rows.iter().fold(0, |set, row| set | card_set(row)) & card_set(&row))
            .count_ones() as usize;
        let is_whole = row.filled().count() > MAX_COLUMNS + 1;
        if is_whole || (after_empty_line && repeats > 0) || repeats > row.cells.len().max(4) / 2 {
            self.close(found);
        }
        self.rows.push(row);
        if is_whole || self.rows.len() == 4 {
            self.close(found);
        }
    }

    fn joined(&mut self, mut rows: Vec<Row>, found: &mut Found<Self>) {
        self.close(found);
        self.refused.clear();
        found.push_one_liner(self.deal(&mut rows));
    }

    fn record(&mut self, fields: &Fields, found: &mut Found<Self>) {
        let record = || {
            let stated = fields.get(Key::Rules).filter(|_| self.given.is_none());
            let stated = stated.map(|field| field.read(|name| name.trim().parse())).transpose()?;
            let (form, skip) =
                (Self::new(stated.or(self.rules())), Skip { records: true, ..Skip::default() });
            let field = fields.puzzle().expect("a record has a puzzle");
            let record = field.read(|text| {
                Puzzles::new(text.as_bytes(), form, skip).only("deal", |error| error)
            })?;
            Ok(Record {
                solution: fields.solution().map(Box::new),
                name: fields.name().map(Box::from),
                ..record
            })
        };
        found.push_one_liner(record());
    }

    /// Takes "Rules: basic" or "basic rules" for every deal below, and "basic deal" for the next.
    fn title(&mut self, title: &Row, found: &mut Found<Self>) -> bool {
        let words: Vec<_> = words(title.written()).take(4).map(str::to_ascii_lowercase).collect();
        let (name, noun) = match &words[..] {
            [noun, name @ ..] if noun == "rules" => (name, noun),
            [name @ .., noun] => (name, noun),
            [] => return false,
        };
        let scope = ["rules", "deal"].iter().position(|known| known == noun);
        let Some((scope, rules)) = scope.zip(name.join("-").parse().ok()) else {
            if title.written().to_ascii_lowercase().starts_with("rules:")
                && self.given.is_none()
                && found.doubts.is_empty()
            {
                let doubt = title.error("these rules are unknown, and passed over");
                found.doubts.push(doubt.hint("to choose others", Setting::Rules("RULES")));
            }
            return false;
        };
        self.close(found);
        self.stated[scope] = Some(rules);
        true
    }

    fn empty_line(&mut self, _: &mut Found<Self>) {
        self.after_empty_line = true;
    }

    fn close(&mut self, found: &mut Found<Self>) {
        let mut rows = take(&mut self.rows);
        let push = match rows.len() {
            0 => return,
            1 => Found::push_one_liner,
            _ => Found::push,
        };
        let deal = self.deal(&mut rows);
        self.refused = if deal.is_err() { rows } else { Vec::new() };
        push(found, deal);
    }

    fn awaits_row(&self, width: usize) -> bool {
        self.rows.first().is_some_and(|row| row.cells.len() == width)
    }
}
