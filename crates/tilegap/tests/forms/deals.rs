//! Seeded round trips for deals.

use tilegap::gaps::{self, Deal, Rules};

use crate::{Rows, assert_none, each_row, lines, savings};

type Form = (&'static str, &'static [&'static str], fn(&Rows) -> String);

const TYPED: &[&str] = &["-", "--", ".", "0"];

#[rustfmt::skip]
const FORMS: [Form; 8] = [
    ("grid", TYPED, |rows| lines(rows, "", " ", "") + "\n"),
    ("grids that touch", TYPED, |rows| lines(rows, "", " ", "")),
    ("one line", TYPED, |rows| each_row(rows, "", " ", "").join("/") + "\n"),
    ("CSV", &["", "-"], |rows| lines(rows, "", ",", "") + ",,,\n"),
    ("TSV", &["", "-"], |rows| lines(rows, "", "\t", "")),
    ("quoted CSV", &["", "-"], |rows| lines(rows, "\"", "\";\"", "\"")),
    ("framed", &["", "-"], |rows| format!("+---+\n{}+---+\n\n", lines(rows, "| ", " | ", " |"))),
    ("Solvitaire", &["", "AS"], |rows| format!("{{\"sequences\":[{}]}}\n", each_row(rows, "[\"", "\",\"", "\"]").join(","))),
];

const SPELLINGS: [fn(&str) -> String; 3] = [
    str::to_owned,
    |name| name.replace('T', "10").to_lowercase(),
    |name| name.replace('C', "♣").replace('H', "♥").replace('S', "♠").replace('D', "♦"),
];

fn rows(deal: &Deal, gap: &str, spell: fn(&str) -> String) -> Vec<Vec<String>> {
    let cell = |name| if name == "--" { gap.to_owned() } else { spell(name) };
    deal.to_string().split('/').map(|row| row.split(' ').map(cell).collect()).collect()
}

/// Each deal's rules and cards, whatever its spelling.
fn read(text: &str, rules: Option<Rules>) -> Vec<Result<String, String>> {
    let deals = gaps::read(text.as_bytes(), rules);
    deals
        .map(|record| {
            record.map(|record| identity(&record.deal)).map_err(|error| error.to_string())
        })
        .collect()
}

fn identity(deal: &Deal) -> String {
    format!("{} {deal}", deal.rules().name())
}

/// Five deals of each kind, and the rules that must be given for them.
fn cases() -> impl Iterator<Item = (Vec<Deal>, Option<Rules>)> {
    let kinds = [
        (Rules::Gap, 7),
        (Rules::Gap, 13),
        (Rules::Basic, 13),
        (Rules::OneDeal, 13),
        (Rules::OneDeal, 5),
    ];
    kinds.into_iter().zip(0..).map(|((rules, ranks), seed)| {
        let deals = (0..5).map(|index| gaps::Dealer::new(rules, ranks, seed).unwrap().deal(index));
        (deals.collect(), (rules == Rules::Basic).then_some(rules))
    })
}

#[test]
fn every_form_reads_back_however_it_is_saved() {
    let mut failures = Vec::new();
    for (deals, rules) in cases() {
        let wanted: Vec<_> = deals.iter().map(|deal| Ok(identity(deal))).collect();
        for (name, gaps, write) in FORMS {
            // Solvitaire has neither numeric cards nor a column of aces.
            let gaps = gaps.iter().filter(|&&gap| gap != "AS" || deals[0].rules() != Rules::Gap);
            let texts = gaps.flat_map(|gap| {
                SPELLINGS.map(|spell| {
                    deals.iter().map(|deal| write(&rows(deal, gap, spell))).collect::<String>()
                })
            });
            let mut saved = texts.flat_map(|text| savings(&text));
            if let Some((saving, text)) = saved.find(|(_, text)| read(text, rules) != wanted) {
                failures.push(format!("{name}, {saving}:\n{text}{:?}", read(&text, rules)));
            }
        }
    }
    assert_none(&failures);
}

#[test]
fn a_slip_costs_only_its_own_deal() {
    type Slip = fn(&mut Vec<Vec<String>>, usize);
    let slips: [(&str, Slip); 4] = [
        ("a card dropped", |rows, row| drop(rows[row].remove(2))),
        ("a card twice", |rows, row| {
            rows[row][2] = rows[row][3..].iter().find(|name| *name != "-").unwrap().clone()
        }),
        ("a word", |rows, row| rows[row][2] = "oops".to_owned()),
        ("a row dropped", |rows, row| drop(rows.remove(row))),
    ];
    let mut failures = Vec::new();
    for (deals, rules) in cases().take(4) {
        for ((name, _, write), (slip, make)) in
            FORMS.into_iter().flat_map(|form| slips.map(|slip| (form, slip)))
        {
            for (bad, row) in (0..5).flat_map(|bad| (0..4).map(move |row| (bad, row))) {
                let mut all: Vec<_> =
                    deals.iter().map(|deal| rows(deal, "-", str::to_owned)).collect();
                make(&mut all[bad], row);
                let text: String = all.iter().map(|rows| write(rows)).collect();
                let found = read(&text, rules);
                let is_right = |at: usize| match at == bad {
                    true => found[at].is_err(),
                    false => found[at] == Ok(identity(&deals[at])),
                };
                if found.len() != 5 || !(0..5).all(is_right) {
                    failures.push(format!("{name}, {slip} in deal {bad}:\n{text}{found:?}"));
                    break;
                }
            }
        }
    }
    assert_none(&failures);
}
