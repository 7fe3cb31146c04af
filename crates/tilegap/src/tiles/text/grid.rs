//! Rows that belong together into a board, or into the reason why they are none.

use super::symbols::{
    self, NO_WALLS, is_blank, is_spelled, is_spelled_with_letters, number, permutation,
    refuse_words, symbol,
};
use crate::text::{Cell, Row, Value, common_width, fill_holes, has_many_digits, trim_padding};
use crate::tiles::{Board, Size};
use crate::{Error, ErrorKind, Setting};

/// The most cells that single digits can name, and that digits and letters can.
const MAX_DIGITS: usize = 10;
const MAX_SPELLED: usize = 36;

/// Splits a line such as `123456708` into tiles. Shorter numbers could be counts, so they are
/// split only where they fit `size`, or are a 2×2 board.
pub(super) fn spell_out_board(row: &mut Row, size: Option<Size>) {
    let Some(word) = row.lone() else { return };
    let text = row.text(&word);
    let fits =
        size.map_or(text.len() == 4, |size| text.len() == size.cells() && text.len() <= MAX_DIGITS);
    let is_distinct =
        || text.bytes().enumerate().all(|(at, letter)| !text.as_bytes()[..at].contains(&letter));
    let is_small =
        || text.bytes().all(|letter| is_blank(letter) || usize::from(letter - b'0') <= text.len());
    let is_board = (is_spelled(text) && (text.len() == 9 || (fits && is_distinct() && is_small())))
        || (is_spelled_with_letters(text) && text.len() > 4);
    if is_board {
        row.spell_out(word, symbol);
    }
}

/// Whether `row` was a word such as `1230`, which could also be a count or a row.
pub(super) fn is_short_word(row: &Row) -> bool {
    row.cells.len() == 4 && row.written().len() == 4 && row.filled().count() == 4
}

/// Splits rows such as `123/456/780` into tiles.
fn spell_out_rows(rows: &mut [Row]) {
    let word =
        |row: &Row| row.lone().filter(|word| row.text(word).len() > 1 && row.text(word).is_ascii());
    let length =
        |row: &Row| word(row).map(|word| row.text(&word).len()).or(is_short_word(row).then_some(4));
    let has_letter = |row: &Row| {
        row.written().bytes().any(|letter| letter.is_ascii_alphabetic() && !is_blank(letter))
    };
    let most = || if rows.iter().any(has_letter) { MAX_SPELLED } else { MAX_DIGITS };
    if rows.iter().map(length).sum::<Option<usize>>().is_some_and(|letters| letters <= most()) {
        for row in rows {
            if let Some(word) = word(row) {
                row.spell_out(word, symbol);
            }
        }
    }
}

/// `error`, unless a `#` that was meant as a cell has cut one of the rows short.
fn blame_hash(rows: &[Row], error: Error) -> Error {
    let hash = rows.iter().find_map(|row| Some((row, row.hidden_by_hash()?)));
    hash.map_or(error, |(row, hash)| {
        row.error_at(&hash, format!("`#` starts a comment, and the blank is 0; {NO_WALLS}"))
    })
}

/// The board of `rows`, of which a single one is a flat list unless they `are_joined`. Such a list
/// has the `usual` size if it has as many cells.
pub(super) fn board(
    rows: &mut [Row],
    are_joined: bool,
    size: Option<Size>,
    usual: Option<Size>,
) -> Result<Board, Error> {
    match rows {
        _ if are_joined => from_rows(rows, size),
        [row] => {
            from_list(row, size.or(usual.filter(|usual| usual.cells() == row.filled().count())))
        }
        _ => from_lines(rows, size),
    }
}

/// The board that has each tile in the cell that `cells` lists for it.
pub(super) fn inverse(cells: &Board) -> Result<Board, Error> {
    let mut tiles = vec![0; cells.tiles().len()];
    (0..=u16::MAX).zip(cells.tiles()).for_each(|(tile, &cell)| tiles[usize::from(cell)] = tile);
    Board::new(cells.size(), &tiles)
}

/// The board whose rows these are.
fn from_rows(rows: &mut [Row], size: Option<Size>) -> Result<Board, Error> {
    from_full_rows(rows, size).or_else(|error| {
        let aligned = fill_holes(rows).and_then(|mut rows| from_full_rows(&mut rows, size).ok());
        aligned.ok_or_else(|| blame_hash(rows, error))
    })
}

fn from_full_rows(rows: &mut [Row], size: Option<Size>) -> Result<Board, Error> {
    trim_padding(rows, 0);
    spell_out_rows(rows);
    refuse_words(rows)?;
    let width = common_width(rows, "tiles")?;
    let found = Size::new(width, rows.len())
        .map_err(|error| rows[0].error(error.message()).of_kind(error.kind()))?;
    match size {
        // A flat list, one tile a line.
        Some(size) if width == 1 && size.cells() == rows.len() => symbols::board(rows, size),
        Some(size) if size != found => {
            Err(rows[0].error(format!("this board is {found}, not {size}")))
        }
        _ => symbols::board(rows, found),
    }
}

/// As [`from_rows`], for rows that nothing joins but their lines.
fn from_lines(rows: &mut [Row], size: Option<Size>) -> Result<Board, Error> {
    let (board, count) = (from_rows(rows, size)?, rows.len());
    // One number a line could also be a flat square, or a count above a single blank.
    let is_ambiguous =
        count.isqrt().pow(2) == count || rows[0].lone_number() == Some(1) && count == 2;
    if size.is_none() && board.size().width() == 1 && is_ambiguous {
        let error = rows[0].error("one number a line could be a column or a square");
        let error = error.or_read("for a column", Setting::Size(format!("1x{count}")));
        return Err(error.or_read("for a square", Setting::Size(format!("{0}x{0}", count.isqrt()))));
    }
    Ok(board)
}

/// The board that one row lists in reading order.
fn from_list(row: &mut Row, size: Option<Size>) -> Result<Board, Error> {
    let size_of = |count: usize| match size {
        Some(size) => Some(size).filter(|size| size.cells() == count),
        None => Size::new(count.isqrt(), count.isqrt()).ok().filter(|size| size.cells() == count),
    };
    if let Some(number) = row.lone_number().filter(|_| size.is_none_or(|size| size.cells() > 1)) {
        let is_cut = row.written().len() == 8 && has_many_digits(&number.to_string());
        let guess = if is_cut { "; has a spreadsheet dropped its leading 0?" } else { "" };
        return Err(row.error(format!("a lone number is no board{guess}")));
    }
    let has_blank = row.cells.iter().any(|cell| cell.value == Value::Symbol(0));
    let with_blank = size_of(row.filled().count() + 1).filter(|_| !has_blank);
    let rows = std::slice::from_mut(row);
    trim_padding(rows, with_blank.map_or(0, Size::cells));
    let cells = &rows[0].cells;
    let board = match size_of(cells.len()) {
        Some(size) => refuse_words(rows).and_then(|()| symbols::board(rows, size)),
        // A word in a column to skip is no slip.
        None => match misfit(&rows[0], size, size_of) {
            error if error.hints().is_empty() => refuse_words(rows).and(Err(error)),
            error => Err(error),
        },
    };
    board.map_err(|error| blame_hash(rows, error))
}

/// Why the cells of `row` are too many or too few, and how else they could be read.
fn misfit(row: &Row, size: Option<Size>, size_of: impl Fn(usize) -> Option<Size>) -> Error {
    let cells = &row.cells;
    let count = cells.len();
    let is_board = |cells: &[Cell], size| {
        cells.iter().all(|cell| cell.value != Value::Word)
            && permutation(size, cells.iter().map(number)).is_ok()
    };
    let Ok(line) = Size::new(count, 1) else {
        let message =
            format!("{count} tiles are more than the limit of {} (256x256)", Size::MAX_CELLS);
        return row.error(message).of_kind(ErrorKind::TooLarge);
    };
    let mut error = row.error(match size {
        Some(size) => format!("a {size} board has {} cells, but here are {count}", size.cells()),
        None => format!("{count} tiles make no square"),
    });
    if size.is_none() && is_board(cells, line) {
        let mut widths: Vec<_> =
            (1..=count).rev().filter(|&width| count.is_multiple_of(width)).collect();
        widths.sort_by_key(|&width| width.abs_diff(count / width));
        for width in widths.into_iter().take(2) {
            let shape = Setting::Size(format!("{width}x{}", count / width));
            error = error.or_read(format!("for rows of {width}"), shape);
        }
    }
    let leaves_board = |skip: usize, cells: &[Cell]| {
        size_of(cells.len()).is_some_and(|size| size.cells() > 2 * skip && is_board(cells, size))
    };
    if let Some(skip) = (1..count.min(9)).find(|&skip| leaves_board(skip, &cells[..count - skip])) {
        error = error
            .or_read("if the line ends with columns that are not tiles", Setting::SkipLast(skip));
    }
    if let Some(skip) = (1..count.min(9)).find(|&skip| leaves_board(skip, &cells[skip..])) {
        error = error.or_read(
            "if the line starts with columns that are not tiles",
            Setting::SkipColumns(skip),
        );
    }
    if size.is_none() && error.hints().is_empty() {
        error = row.error(format!(
            "{}; is a tile missing? Other shapes need `/` between rows",
            error.message()
        ));
    }
    error
}
