//! Arrays of boards into arrays of lengths, with no Python object for each board.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilegap::Control;
use tilegap::batch::{Load, Weight};
use tilegap::tiles::{Board, DistanceTable, Metric, Options, Record, Size};

use crate::limits::Limits;
use crate::report::{explain, refuse, stopped};
use crate::tiles::{Rules, SOLVER, solve_in_batch};

/// Quick boards go to a worker in runs of about this many cells.
const RUN_CELLS: usize = 4096;

/// One `u16` of the array.
type Tile = [u8; 2];
/// One `i32` of the result.
type Length = [u8; 4];

fn pack(boards: &[Record], rules: &Rules) -> PyResult<(Vec<Tile>, Option<Size>)> {
    let size = boards.first().map(|record| record.board.size()).or(rules.0.shape());
    if let Some(index) = boards.iter().position(|record| Some(record.board.size()) != size) {
        return Err(refuse(format!("at index {index}: the boards of an array must have one size")));
    }
    let tiles = boards.iter().flat_map(|record| record.board.tiles());
    Ok((tiles.map(|tile| tile.to_ne_bytes()).collect(), size))
}

/// The tiles of `boards` end to end, and the shape of their array.
#[pyfunction]
pub fn pack_boards<'py>(
    boards: &Bound<'py, PyAny>,
    rules: Rules,
) -> PyResult<(Bound<'py, PyByteArray>, [usize; 3])> {
    let (py, boards) = (boards.py(), rules.boards(boards)?);
    let (tiles, size) = pack(&boards, &rules)?;
    let (height, width) = size.map_or((0, 0), |size| (size.height(), size.width()));
    Ok((PyByteArray::new(py, tiles.as_flattened()), [boards.len(), height, width]))
}

/// As [`measure_boards`], for boards in any form, which may state their own goals and metrics.
#[pyfunction]
pub fn measure_records<'py>(
    boards: &Bound<'py, PyAny>,
    mut rules: Rules,
    exact: bool,
    limits: Limits,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, records) = (boards.py(), rules.boards(boards)?);
    if records.iter().all(|record| record.goal().is_none() && record.metric().is_none()) {
        let (tiles, size) = pack(&records, &rules)?;
        rules.0.size = size;
        return measure_boards(py, tiles.as_flattened(), rules, exact, limits);
    }
    let options = Options { optimal: true, ..rules.0.options() };
    let measure = |(): &mut (), (index, record): (usize, Record), load, control: &Control| {
        length(&record.board, &record.options(&options), index, exact.then_some((load, control)))
    };
    let weight = |(_, record): &(usize, Record)| {
        if exact { options.weight(record.board.size()) } else { Weight::Light }
    };
    let lengths = limits.map(py, records.into_iter().enumerate(), weight, measure)?;
    Ok(PyByteArray::new(py, lengths.as_flattened()))
}

/// The proved distance of the board at `index` if there is a `search` to prove it in, or else its
/// lower bound.
fn length(
    board: &Board,
    options: &Options,
    index: usize,
    search: Option<(Load, &Control)>,
) -> PyResult<Length> {
    let Some((load, control)) = search else {
        return SOLVER.lower_bound(board, options).map(written).map_err(explain);
    };
    let answer = solve_in_batch(board, options, load, control)?;
    let lacking = |stop| Err(stopped(stop, &format!("at index {index}: no proof")));
    answer.stop.map_or(Ok(written(answer.length())), lacking)
}

/// The distances, or else the lower bounds, of the boards that lie end to end in `tiles`.
#[pyfunction]
pub fn measure_boards<'py>(
    py: Python<'py>,
    tiles: &[u8],
    rules: Rules,
    exact: bool,
    limits: Limits,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (goal, tiles) = (rules.goal()?, tiles.as_chunks::<2>().0);
    let (size, options) = (goal.size(), Options { optimal: true, ..rules.0.options() });
    let cells = size.cells();
    let table = |control: &Control| SOLVER.distance_table(&goal, tiles.len() / cells, control);
    let table = match exact && options.metric == Metric::Stm {
        true => limits.run(py, Weight::Light, table)?,
        false => None,
    };
    let (weight, per_run) = match !exact || table.is_some() {
        true => (Weight::Light, RUN_CELLS.div_ceil(cells)),
        false => (options.weight(size), 1),
    };

    let measure = |(): &mut (), (first, tiles): (usize, &[Tile]), load, control: &Control| {
        let mut lengths = Vec::with_capacity(per_run);
        if let Some(table) = &table {
            look_up(table, tiles, &mut lengths);
        }
        for (index, tiles) in (first..).zip(tiles.chunks(cells)).skip(lengths.len()) {
            lengths.push(length(
                &board(size, tiles, index)?,
                &options,
                index,
                exact.then_some((load, control)),
            )?);
        }
        Ok(lengths)
    };
    let runs = (0..).step_by(per_run).zip(tiles.chunks(per_run * cells));
    let lengths = limits.map(py, runs, |_| weight, measure)?.concat();
    Ok(PyByteArray::new(py, lengths.as_flattened()))
}

/// Adds the lengths up to the first board that the table refuses. That one is bad, or has the
/// highest number for its blank, and the slow way will tell.
fn look_up(table: &DistanceTable<'_>, tiles: &[Tile], lengths: &mut Vec<Length>) {
    let narrow = |&tile: &Tile| u16::from_ne_bytes(tile).min(u8::MAX.into()) as u8;
    let tiles: Vec<u8> = tiles.iter().map(narrow).collect();
    let _ = table.solve_all(&tiles, |entry| lengths.push(written(entry.length())));
}

fn board(size: Size, tiles: &[Tile], index: usize) -> PyResult<Board> {
    let numbers: Vec<_> = tiles.iter().map(|&tile| u16::from_ne_bytes(tile).into()).collect();
    Board::from_numbers(size, &numbers)
        .map_err(|error| refuse(format!("at index {index}: {error}")))
}

/// -1 stands for an unsolvable board.
fn written(length: Option<u32>) -> Length {
    length.unwrap_or(u32::MAX).to_ne_bytes()
}
