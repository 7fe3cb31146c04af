//! Arrays of boards into arrays of lengths, with no Python object for each board.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilegap::Control;
use tilegap::batch::{Load, Weight};
use tilegap::tiles::{Board, DistanceTable, Metric, Move, Options, Record, Size};

use crate::limits::Limits;
use crate::report::{explain, refuse, stopped};
use crate::tiles::{Rules, SOLVER, in_batch};

/// Quick boards go to a worker in runs of about this many cells.
const RUN_CELLS: usize = 4096;

/// One `u16` of the array.
type Tile = [u8; 2];
/// One `i32` of the result.
type Length = [u8; 4];

/// The columns of [`Measure::MoveDistances`].
const COLUMNS: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

/// What is wanted of each board.
#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Measure {
    LowerBounds,
    Distances,
    MoveDistances,
}

impl Measure {
    /// The lengths for each board.
    fn width(self) -> usize {
        if self == Self::MoveDistances { COLUMNS.len() } else { 1 }
    }

    /// Adds the `lengths` of the board at `index`.
    fn take(
        self,
        (index, board): (usize, &Board),
        options: &Options,
        load: Load,
        control: &Control,
        lengths: &mut Vec<Length>,
    ) -> PyResult<()> {
        let stop = match self {
            Self::LowerBounds => {
                lengths.push(written(SOLVER.lower_bound(board, options).map_err(explain)?));
                None
            }
            Self::Distances => {
                let answer =
                    in_batch(load, || SOLVER.solve(board, options, control)).map_err(explain)?;
                lengths.push(written(answer.length()));
                answer.stop
            }
            Self::MoveDistances => {
                let hint =
                    in_batch(load, || SOLVER.hint(board, options, control)).map_err(explain)?;
                let after = |step| hint.options.iter().find(|one| one.steps == [step])?.distance;
                lengths.extend(COLUMNS.map(|step| written(after(step).map(|left| left.length))));
                hint.answer.stop
            }
        };
        stop.map_or(Ok(()), |stop| Err(stopped(stop, &format!("at index {index}: no proof"))))
    }
}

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
    wanted: &Bound<'py, PyAny>,
    limits: Limits,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, records) = (boards.py(), rules.boards(boards)?);
    if records.iter().all(|record| record.goal().is_none() && record.metric().is_none()) {
        let (tiles, size) = pack(&records, &rules)?;
        rules.0.size = size;
        return measure_boards(tiles.as_flattened(), rules, wanted, limits);
    }
    let wanted: Measure = pythonize::depythonize(wanted)?;
    let options = Options { optimal: true, ..rules.0.options() };
    let measure = |(): &mut (), (index, record): (usize, Record), load, control: &Control| {
        let (mut lengths, options) = (Vec::new(), record.options(&options));
        wanted.take((index, &record.board), &options, load, control, &mut lengths).map(|()| lengths)
    };
    let weight = |(_, record): &(usize, Record)| match wanted {
        Measure::LowerBounds => Weight::Light,
        _ => options.weight(record.board.size()),
    };
    let lengths = limits.map(py, records.into_iter().enumerate(), weight, measure)?.concat();
    Ok(PyByteArray::new(py, lengths.as_flattened()))
}

/// The `wanted` [`Measure`] of the boards that lie end to end in `tiles`.
#[pyfunction]
pub fn measure_boards<'py>(
    tiles: &[u8],
    rules: Rules,
    wanted: &Bound<'py, PyAny>,
    limits: Limits,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, wanted) = (wanted.py(), pythonize::depythonize::<Measure>(wanted)?);
    let (goal, tiles) = (rules.goal()?, tiles.as_chunks::<2>().0);
    let (size, options) = (goal.size(), Options { optimal: true, ..rules.0.options() });
    let (cells, exact) = (size.cells(), wanted != Measure::LowerBounds);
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
        let mut lengths = Vec::with_capacity(per_run * wanted.width());
        if let Some(table) = &table {
            look_up(table, size, tiles, wanted, &mut lengths);
        }
        let done = lengths.len() / wanted.width();
        for (index, tiles) in (first..).zip(tiles.chunks(cells)).skip(done) {
            let board = board(size, tiles, index)?;
            wanted.take((index, &board), &options, load, control, &mut lengths)?;
        }
        Ok(lengths)
    };
    let runs = (0..).step_by(per_run).zip(tiles.chunks(per_run * cells));
    let lengths = limits.map(py, runs, |_| weight, measure)?.concat();
    Ok(PyByteArray::new(py, lengths.as_flattened()))
}

/// Adds the lengths up to the first board that the table refuses. That one is bad, or has the
/// highest number for its blank, and the slow way will tell.
fn look_up(
    table: &DistanceTable<'_>,
    size: Size,
    tiles: &[Tile],
    wanted: Measure,
    lengths: &mut Vec<Length>,
) {
    let narrow = |&tile: &Tile| u16::from_ne_bytes(tile).min(u8::MAX.into()) as u8;
    let (mut tiles, mut illegal) = (tiles.iter().map(narrow).collect::<Vec<_>>(), Vec::new());
    if wanted == Measure::MoveDistances {
        (tiles, illegal) = neighbours(size, &tiles);
    }
    let _ = table.solve_all(&tiles, |entry| lengths.push(written(entry.length())));
    for (length, _) in lengths.iter_mut().zip(illegal).filter(|&(_, is_illegal)| is_illegal) {
        *length = written(None);
    }
}

/// The boards after each of the [`COLUMNS`], and whether that move is illegal and so left unplayed.
fn neighbours(size: Size, boards: &[u8]) -> (Vec<u8>, Vec<bool>) {
    let next = |cell| COLUMNS.map(|step| size.neighbour(cell, step).unwrap_or(cell));
    let landings: Vec<_> = (0..size.cells()).map(next).collect();
    let (mut tiles, mut illegal) = (Vec::with_capacity(COLUMNS.len() * boards.len()), Vec::new());
    for board in boards.chunks(size.cells()) {
        let Some(blank) = board.iter().position(|&tile| tile == 0) else { break };
        for landing in landings[blank] {
            let start = tiles.len();
            tiles.extend_from_slice(board);
            tiles.swap(start + blank, start + landing);
            illegal.push(landing == blank);
        }
    }
    (tiles, illegal)
}

fn board(size: Size, tiles: &[Tile], index: usize) -> PyResult<Board> {
    let numbers: Vec<_> = tiles.iter().map(|&tile| u16::from_ne_bytes(tile).into()).collect();
    Board::from_numbers(size, &numbers)
        .map_err(|error| refuse(format!("at index {index}: {error}")))
}

/// -1 stands for an unsolvable board, or an illegal move.
fn written(length: Option<u32>) -> Length {
    length.unwrap_or(u32::MAX).to_ne_bytes()
}
