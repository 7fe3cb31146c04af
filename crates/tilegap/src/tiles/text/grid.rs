//! Rows that belong together into a board, or into the reason why they are none.

use smallvec::{SmallVec, smallvec};

use crate::Error;
use crate::text::{Cell, Row, Value, cells, common_width, trim_padding};
use crate::tiles::puzzle::board::Cells;
use crate::tiles::{Board, Size};

pub(super) const TILE: &str = "a tile: tiles are whole numbers, and the blank is 0, x, _, . or *";
/// The most cells that single characters can name.
const MAX_SPELLED: usize = 10;

fn is_blank(letter: u8) -> bool {
    b"xX_.*-".contains(&letter)
}

/// A field's number. A board written without spaces counts too, as a number too large for a tile.
#[inline]
pub(super) fn symbol(field: &str) -> Option<u32> {
    match *field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(u32::from(digit - b'0')),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            Some(u32::from((tens - b'0') * 10 + (units - b'0')))
        }
        [letter] if is_blank(letter) => Some(0),
        [first, second] if first == second && (is_blank(first) || b"\"'".contains(&first)) => {
            Some(0)
        }
        // Arrays of floats print whole numbers as `7.` or `7.0`.
        [b'0'..=b'9', ..]
            if let Some(number) = field.parse().ok().filter(|n: &f64| n.fract() == 0.0) =>
        {
            Some(number as u32)
        }
        _ => is_spelled(field).then_some(u32::MAX),
    }
}

fn is_spelled(field: &str) -> bool {
    field.bytes().all(|letter| letter.is_ascii_digit() || is_blank(letter))
        && field.bytes().filter(|&letter| is_blank(letter)).count() < 2
        && field.len() > 2
}

/// Splits a line such as `123456708` into tiles. Shorter numbers could be counts, so they are
/// split only where they fit `size`, or are a 2×2 board.
pub(super) fn spell_out_board(row: &mut Row, size: Option<Size>) -> bool {
    let Some(word) = row.lone().filter(|word| is_spelled(row.text(word))) else { return false };
    let text = row.text(&word);
    let fits = size
        .map_or(text.len() == 4, |size| text.len() == size.cells() && text.len() <= MAX_SPELLED);
    let is_distinct =
        || text.bytes().enumerate().all(|(at, letter)| !text.as_bytes()[..at].contains(&letter));
    let is_small =
        || text.bytes().all(|letter| is_blank(letter) || usize::from(letter - b'0') <= text.len());
    let is_board = text.len() == 9 || (fits && is_distinct() && is_small());
    if is_board {
        row.spell_out(word, symbol);
    }
    is_board
}

/// Splits rows such as `123/456/780` into tiles.
fn spell_out_rows(rows: &mut [Row]) {
    let word =
        |row: &Row| row.lone().filter(|word| row.text(word).len() > 1 && row.text(word).is_ascii());
    let letters: Option<usize> = rows.iter().map(|row| Some(row.text(&word(row)?).len())).sum();
    if letters.is_some_and(|letters| letters <= MAX_SPELLED) {
        for row in rows {
            if let Some(word) = word(row) {
                row.spell_out(word, symbol);
            }
        }
    }
}

/// The board whose rows these are.
pub(super) fn from_rows(rows: &mut [Row], size: Option<Size>) -> Result<Board, Error> {
    trim_padding(rows, 0);
    spell_out_rows(rows);
    refuse_words(rows)?;
    let width = common_width(rows, "tiles")?;
    let found = Size::new(width, rows.len()).map_err(|error| rows[0].error(error.message()))?;
    match size {
        // A flat list, one tile a line.
        Some(size) if width == 1 && size.cells() == rows.len() => tiles(rows, size),
        Some(size) if size != found => {
            Err(rows[0].error(format!("this board is {found}, not {size}")))
        }
        _ => tiles(rows, found),
    }
}

/// The board that one row lists in reading order.
pub(super) fn from_list(row: &mut Row, size: Option<Size>) -> Result<Board, Error> {
    let size_of = |count: usize| match size {
        Some(size) => Some(size).filter(|size| size.cells() == count),
        None => Size::new(count.isqrt(), count.isqrt()).ok().filter(|size| size.cells() == count),
    };
    let has_blank = row.cells.iter().any(|cell| cell.value == Value::Symbol(0));
    let with_blank = size_of(row.filled().count() + 1).filter(|_| !has_blank);
    let rows = std::slice::from_mut(row);
    trim_padding(rows, with_blank.map_or(0, Size::cells));
    refuse_words(rows)?;
    let cells = &rows[0].cells;
    if let Some(size) = size_of(cells.len()) {
        return tiles(rows, size);
    }

    let count = cells.len();
    let is_board = |cells: &[Cell], size| permutation(size, cells.iter().map(number)).is_ok();
    let skip = (1..count.min(9)).find(|&skip| {
        size_of(count - skip)
            .is_some_and(|size| size.cells() > 2 * skip && is_board(&cells[skip..], size))
    });
    let line = Size::new(count, 1).map_err(|_| {
        rows[0].error(format!(
            "{count} tiles are more than the limit of {} (256x256)",
            Size::MAX_CELLS
        ))
    })?;
    let fault = match size {
        Some(size) => format!("a {size} board has {} cells, but here are {count}", size.cells()),
        None => format!("{count} tiles make no square"),
    };
    let mut cures = Vec::new();
    if size.is_none() && is_board(cells, line) {
        let widths = (1..=count).rev().filter(|&width| count.is_multiple_of(width));
        let mut shapes: Vec<_> = widths.map(|width| (width, count / width)).collect();
        shapes.sort_by_key(|&(width, height)| width.abs_diff(height));
        let shapes: Vec<_> = shapes
            .iter()
            .take(2)
            .map(|(width, height)| format!("--size {width}x{height}"))
            .collect();
        cures.push(format!("pass the shape, such as {}", shapes.join(" or ")));
    }
    if let Some(skip) = skip {
        cures.push(format!(
            "if the line starts with columns that are not tiles, pass --skip-columns {skip}"
        ));
    }
    if cures.is_empty() && size.is_none() {
        cures.push("is a tile missing? Other shapes need `/` between rows, or --size".to_owned());
    }
    cures.insert(0, fault);
    Err(rows[0].error(cures.join("; ")))
}

fn refuse_words(rows: &[Row]) -> Result<(), Error> {
    match cells(rows).find(|(_, cell)| matches!(cell.value, Value::Word | Value::Symbol(u32::MAX)))
    {
        Some((row, cell)) => Err(row.error_not(cell, TILE)),
        None => Ok(()),
    }
}

fn number(cell: &Cell) -> i64 {
    if let Value::Symbol(number) = cell.value { number.into() } else { 0 }
}

fn tiles(rows: &[Row], size: Size) -> Result<Board, Error> {
    permutation(size, cells(rows).map(|(_, cell)| number(cell))).map_err(|(index, message)| {
        let (row, cell) = cells(rows).nth(index).expect("the index of a cell");
        row.error_at(cell, message)
    })
}

/// The board of these `size.cells()` numbers, or the index of the first wrong one and its fault.
pub(super) fn permutation(
    size: Size,
    numbers: impl Iterator<Item = i64> + Clone,
) -> Result<Board, (usize, String)> {
    let count = size.cells() as i64;
    let blank = if numbers.clone().any(|number| number == 0) { 0 } else { count };
    let numbers = numbers.map(|number| if number == blank { 0 } else { number });
    let mut seen: SmallVec<[bool; 64]> = smallvec![false; size.cells()];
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
