//! Four rows of cells into a deal, or the reason why they are none.

use arrayvec::ArrayVec;

use crate::gaps::card::Name;
use crate::gaps::{Card, Deal, Rules, Spelling};
use crate::text::{Cell, Row, Value, cells, common_width, fill_holes, trim_padding};
use crate::{Error, ErrorKind, Setting};

pub(super) const CARD: &str = "a card: cards are written as 27, 7H, TS or 10♠, and a gap as - or 0";
pub(super) const MAX_COLUMNS: usize = 14;

fn card(cell: &Cell) -> Option<Card> {
    let Value::Symbol(symbol) = cell.value else { return None };
    Card::new(symbol as usize >> 4, symbol as usize & 15)
}

/// The rules of a deal that names none.
pub(super) fn implied_rules(has_ace_column: bool, spelling: &Spelling) -> Rules {
    if has_ace_column || *spelling == Spelling::Numeric { Rules::Gap } else { Rules::OneDeal }
}

pub(super) fn deal(rows: &mut Vec<Row>, rules: Option<Rules>) -> Result<Deal, Error> {
    // Where spaces leave a hole in aligned columns, they are a gap.
    if let Some(deal) = fill_holes(rows).and_then(|mut rows| full_deal(&mut rows, rules).ok()) {
        return Ok(deal);
    }
    let deal = full_deal(rows, rules)?;
    // With every ace first, the table is a card short of having an ace column.
    let has_hole = |row: &&Row| {
        row.written().contains("    ") && rows.iter().any(|row| !row.written().contains("   "))
    };
    match rows
        .iter()
        .find(has_hole)
        .filter(|_| rows[0].cells.len() == deal.ranks() && ace_suits(rows).is_ok())
    {
        Some(row) => Err(row
            .error("these spaces could be a gap; write gaps as `-`")
            .of_kind(ErrorKind::Ambiguous)),
        None => Ok(deal),
    }
}

fn full_deal(rows: &mut Vec<Row>, rules: Option<Rules>) -> Result<Deal, Error> {
    if let Some((row, cell)) = cells(rows).find(|(_, cell)| cell.value == Value::Word) {
        return Err(row.error_not(cell, CARD));
    }
    let highest = cells(rows).filter_map(|(_, cell)| card(cell)).map(Card::rank).max().unwrap_or(0);
    if let [list] = &mut rows[..] {
        trim_padding(std::slice::from_mut(list), 4 * highest);
        if list.cells.len().is_multiple_of(4) && (8..=4 * MAX_COLUMNS).contains(&list.cells.len()) {
            *rows = list.split(list.cells.len() / 4);
        }
    } else {
        let is_padded = |row: &Row| row.cells.last().is_some_and(|cell| cell.value == Value::Empty);
        let had_empty_column = rows.iter().all(is_padded);
        trim_padding(rows, highest);
        let may_be_under_way = rules.is_none_or(Rules::has_ace_column)
            && rows.len() == 4
            && rows.iter().all(|row| row.filled().count() == highest && row.cells.len() == highest);
        if had_empty_column && may_be_under_way && highest > 0 && ace_suits(rows).is_ok() {
            return Err(rows[0].error(
                "the empty last column could be the four gaps or a margin; write gaps as `-`, or remove it",
            ).of_kind(ErrorKind::Ambiguous));
        }
    }
    if rows.len() != 4 {
        return Err(rows[0].error(format!(
            "a deal has four rows, but the one that starts here has {}",
            rows.len()
        )));
    }
    let columns = common_width(rows, "cards")?;
    let spelling = spelling(rows);

    // A table with a column to spare has the aces in the first, or is about to.
    let first_column: [Option<Card>; 4] =
        std::array::from_fn(|row| rows[row].cells.first().and_then(card));
    let has_ace_column = columns > highest
        && first_column.iter().all(|card| card.is_none_or(|card| card.rank() == 1));
    let rules = rules.unwrap_or(implied_rules(has_ace_column, &spelling));
    let mut suits = [0, 1, 2, 3];
    if has_ace_column {
        if !rules.has_ace_column() {
            let message =
                format!("a table of {columns} columns with {highest} ranks has a column of aces");
            return Err(rows[0]
                .error(message)
                .hint("to play it", Setting::Rules(Rules::Gap.name())));
        }
        if first_column.iter().any(Option::is_some) {
            suits = ace_suits(rows)?;
        }
    }
    let ranks = columns - usize::from(has_ace_column);
    if !Deal::RANKS.contains(&ranks) {
        return Err(rows[0].error(format!("a deal has 2 to 13 ranks, but these rows make {ranks}")));
    }
    let dealt = rows
        .iter()
        .flat_map(|row| row.cells[columns - ranks..].iter().map(move |cell| (row, cell)));
    let cards = each_card_once(dealt, ranks, rules, &spelling)?;
    Ok(Deal::lay(rules, &cards, suits, spelling))
}

fn ace_suits(rows: &[Row]) -> Result<[usize; 4], Error> {
    let mut suits = [0; 4];
    for (index, row) in rows.iter().enumerate() {
        suits[index] = card(&row.cells[0])
            .filter(|card| card.rank() == 1)
            .map(Card::suit)
            .filter(|suit| !suits[..index].contains(suit))
            .ok_or_else(|| {
                row.error_at(&row.cells[0], "the first column needs each of the four aces once")
            })?;
    }
    Ok(suits)
}

fn each_card_once<'a>(
    dealt: impl Iterator<Item = (&'a Row, &'a Cell)> + Clone,
    ranks: usize,
    rules: Rules,
    spelling: &Spelling,
) -> Result<ArrayVec<Option<Card>, 52>, Error> {
    let mut seen = [[false; 14]; 4];
    let mut wrong = None;
    for (row, cell) in dealt.clone() {
        let Some(card) = card(cell) else { continue };
        // Solvitaire writes every gap as the ace of spades.
        let is_gap =
            card.rank() == 1 && (!rules.has_ace_column() || *spelling != Spelling::Numeric);
        if !is_gap
            && (card.rank() > ranks || std::mem::replace(&mut seen[card.suit()][card.rank()], true))
        {
            wrong = wrong.or(Some((row, cell, card)));
        }
    }
    let deck = |lowest| {
        (0..4).flat_map(move |suit| (lowest..=ranks).filter_map(move |rank| Card::new(suit, rank)))
    };
    let missing = |lowest| {
        deck(lowest).find(|card| !seen[card.suit()][card.rank()]).map(|card| spelling.name(card))
    };
    match (wrong, missing(2)) {
        (None, None) => Ok(dealt.map(|(_, cell)| card(cell)).collect()),
        (None, Some(missing)) => {
            let (first_row, _) = dealt.clone().next().expect("a deal has two ranks or more");
            Err(first_row
                .error(format!("card {missing} is missing from the deal that starts here")))
        }
        (Some((row, cell, card)), _) => {
            let name = row.text(cell);
            let fault = match card.rank() > ranks {
                true => format!("a deal of {ranks} ranks has no card {name}"),
                false => format!("card {name} appears twice"),
            };
            let missing = missing(2).or(missing(1).filter(|_| *spelling == Spelling::Numeric));
            Err(row.error_at(
                cell,
                missing
                    .map_or(fault.clone(), |missing| format!("{fault}, and {missing} is missing")),
            ))
        }
    }
}

fn spelling(rows: &[Row]) -> Spelling {
    let names = || cells(rows).filter_map(|(row, cell)| Some((card(cell)?, row.text(cell))));
    if names().all(|(_, name)| name.as_bytes().last().is_some_and(u8::is_ascii_digit)) {
        Spelling::Numeric
    } else {
        Spelling::Typed(
            names().filter_map(|(card, name)| Some((card, Name::from(name).ok()?))).collect(),
        )
    }
}
