//! Which tile each number, letter or other symbol stands for.

use smallvec::SmallVec;

use crate::Error;
use crate::text::{Cell, Row, Value, cells};
use crate::tiles::puzzle::board::Cells;
use crate::tiles::{Board, Size};

pub(super) const TILE: &str = "a tile: tiles are whole numbers, and the blank is 0, x, _, . or *";
/// The symbol of a whole board or row that is written without spaces.
pub(super) const SPELLED: u32 = u32::MAX;
/// The letter `A`, as in hexadecimal.
const FIRST_LETTER: u32 = 10;

pub(super) fn is_blank(letter: u8) -> bool {
    b"xX_.*-".contains(&letter)
}

/// A field's number.
#[inline]
pub(super) fn symbol(field: &str) -> Option<u32> {
    match *field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(u32::from(digit - b'0')),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            Some(u32::from((tens - b'0') * 10 + (units - b'0')))
        }
        [letter] if is_blank(letter) => Some(0),
        [letter] => char::from(letter).to_digit(36),
        [first, second] if first == second && (is_blank(first) || b"\"'".contains(&first)) => {
            Some(0)
        }
        _ if is_spelled_with_letters(field) => Some(SPELLED),
        // Arrays of floats print whole numbers as `7.` or `7.0`.
        [b'0'..=b'9', ..]
            if let Some(number) = field.parse().ok().filter(|n: &f64| n.fract() == 0.0) =>
        {
            Some(number as u32)
        }
        _ => is_spelled(field).then_some(SPELLED),
    }
}

/// Whether `field` is digits with at most one blank, as in `123456x78`.
pub(super) fn is_spelled(field: &str) -> bool {
    field.bytes().all(|letter| letter.is_ascii_digit() || is_blank(letter))
        && field.bytes().filter(|&letter| is_blank(letter)).count() < 2
        && field.len() > 2
}

/// Whether `field` is a row of a hexadecimal 4×4 board, or a whole board with letters on it.
pub(super) fn is_spelled_with_letters(field: &str) -> bool {
    let is_tile = |letter: u8| match field.len() {
        4 => letter.is_ascii_hexdigit(),
        // No word keeps to the first letters of the alphabet.
        count => char::from(letter).to_digit(36).is_some_and(|tile| (tile as usize) < count + 9),
    };
    let is_new = |(at, letter): (usize, u8)| !field.as_bytes()[..at].contains(&letter);
    (field.len() == 4 && !field.bytes().all(|letter| letter.is_ascii_lowercase())
        || (9..=36).contains(&field.len()))
        && field.bytes().any(|letter| letter.is_ascii_alphabetic() && !is_blank(letter))
        && field.bytes().all(|letter| is_tile(letter) || is_blank(letter))
        && field.bytes().enumerate().all(is_new)
}

pub(super) fn number(cell: &Cell) -> i64 {
    if let Value::Symbol(number) = cell.value { number.into() } else { 0 }
}

/// Whether `cell` is no tile, and yet could stand for the blank: `None`, `?` or `-1`, but not a
/// number with a slip in it, a spreadsheet's failed cell or a wall.
fn may_be_blank(text: &str) -> bool {
    text == "-1" || !text.contains(|letter: char| letter.is_ascii_digit() || "#=".contains(letter))
}

/// Refuses the first cell that can be neither a tile nor the blank.
pub(super) fn refuse_words(rows: &[Row]) -> Result<(), Error> {
    let has_blank = || cells(rows).any(|(_, cell)| cell.value == Value::Symbol(0));
    let mut words =
        cells(rows).filter(|(_, cell)| matches!(cell.value, Value::Word | Value::Symbol(SPELLED)));
    match words.next() {
        Some((row, cell)) if row.text(cell) == "=" => Err(row.error_at(cell, NO_WALLS)),
        Some((row, cell))
            if !may_be_blank(row.text(cell)) || has_blank() || words.next().is_some() =>
        {
            Err(row.error_not(cell, TILE))
        }
        _ => Ok(()),
    }
}

pub(super) const NO_WALLS: &str = "a wall is written `=`, and boards with walls cannot be solved";

/// The board of `rows`, which have passed [`refuse_words`] and hold `size.cells()` cells.
pub(super) fn board(rows: &[Row], size: Size) -> Result<Board, Error> {
    let is_odd = |(row, cell): &(&Row, &Cell)| cell.value == Value::Word || row.is_letter(cell);
    let fault = |(index, message): (usize, String)| {
        let (row, cell) = cells(rows).nth(index).expect("the index of a cell");
        if is_odd(&(row, cell)) { row.error_not(cell, TILE) } else { row.error_at(cell, message) }
    };
    let odd_count = cells(rows).filter(is_odd).count();
    if odd_count == 0 {
        return permutation(size, cells(rows).map(|(_, cell)| number(cell))).map_err(fault);
    }

    let is_x = |(row, cell): &(&Row, &Cell)| row.text(cell).eq_ignore_ascii_case("x");
    let blanks = cells(rows).filter(|(_, cell)| number(cell) == 0).count();
    let highest = cells(rows).filter(|place| !is_odd(place)).map(|(_, cell)| number(cell)).max();
    let has_digits = highest > Some(0);
    let before_a = if has_digits { 0 } else { i64::from(FIRST_LETTER) - 1 };
    let tile = |place: (&Row, &Cell)| match number(place.1) {
        0 if blanks > 1 && is_x(&place) => {
            i64::from(FIRST_LETTER) + i64::from(b'x' - b'a') - before_a
        }
        letter if place.0.is_letter(place.1) => {
            // Without a blank, the letter that fits nowhere stands in for it.
            let is_spare = odd_count == 1 || letter - before_a > size.cells() as i64;
            if blanks == 0 && is_spare { 0 } else { letter - before_a }
        }
        number => number,
    };
    let numbers = cells(rows).map(tile);
    let first_odd = || cells(rows).position(|place| is_odd(&place)).unwrap_or(0);
    match permutation(size, numbers.clone()) {
        // Letters in order, and no blank, are a header.
        Ok(_) if !has_digits && numbers.clone().all(|tile| tile > 0) => {
            Err(rows[0].error("these letters have no blank"))
        }
        // Beside `10`, a letter is a slip.
        Ok(_)
            if blanks > 0
                && cells(rows).any(|(row, cell)| row.is_letter(cell))
                && highest >= Some(FIRST_LETTER.into()) =>
        {
            Err(fault((first_odd(), String::new())))
        }
        Err(_) if odd_count == 1 => Err(fault((first_odd(), String::new()))),
        Err((index, message)) => {
            let (row, cell) = cells(rows).nth(index).expect("the index of a cell");
            Err(row.error_at(
                cell,
                format!("with A as {}, {message}", i64::from(FIRST_LETTER) - before_a),
            ))
        }
        Ok(board) => Ok(board),
    }
}

/// The board of these `size.cells()` numbers, or the index of the first wrong one and its fault.
pub(super) fn permutation(
    size: Size,
    numbers: impl Iterator<Item = i64> + Clone,
) -> Result<Board, (usize, String)> {
    let count = size.cells() as i64;
    let blank = if numbers.clone().any(|number| number == 0) { 0 } else { count };
    let numbers = numbers.map(|number| if number == blank { 0 } else { number });
    let mut seen: SmallVec<bool, 64> = std::iter::repeat_n(false, size.cells()).collect();
    let mut tiles = Cells::with_capacity(size.cells());
    let mut wrong = None;
    for (index, number) in numbers.enumerate() {
        if (0..count).contains(&number) && !std::mem::replace(&mut seen[number as usize], true) {
            tiles.push(number as u16);
        } else {
            wrong = wrong.or(Some((index, number)));
        }
    }
    let Some((index, number)) = wrong else { return Ok(Board::from_permutation(size, tiles)) };
    let name = |tile: i64| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    let missing = name(seen.iter().position(|&seen| !seen).unwrap_or(0) as i64);
    let fault = match (0..count).contains(&number) {
        true => format!("{} appears twice", name(number)),
        false => format!("a {size} board has no tile {number}"),
    };
    Err((index, format!("{fault}, and {missing} is missing")))
}
