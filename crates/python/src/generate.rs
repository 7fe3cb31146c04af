//! Random boards, as text or as arrays.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilegap::Control;
use tilegap::batch::Weight;
use tilegap::tiles::{Board, DataSet, Generator, NoBoard};

use crate::input::Natural;
use crate::limits::Limits;
use crate::report::{explain, stopped, warn};
use crate::tiles::{Rules, SOLVER};

type Bytes<'py> = Bound<'py, PyByteArray>;
/// `(count, seed, distance, unique)`
type Wishes = (Natural, Natural, Option<String>, bool);

/// All that `write` adds for the boards, in order.
fn draw<T: Send>(
    py: Python<'_>,
    (rules, (count, seed, distance, unique), limits): (&Rules, Wishes, &Limits),
    write: impl Fn(u64, Board, Option<u32>, &mut Vec<T>) + Send + Sync,
) -> PyResult<Vec<T>> {
    let distances = distance.map(|text| DataSet::parse_distances(&text)).transpose();
    let set = DataSet {
        metric: rules.0.options().metric,
        distances: distances.map_err(explain)?,
        unique,
        time_limit: limits.time.unwrap_or(Generator::TIME_LIMIT),
        ..DataSet::new(rules.goal()?, count.0, seed.0)
    };
    let mut all = Vec::new();
    let keep = |some| {
        all.extend(some);
        Ok(())
    };
    let stream = |control: &Control| set.stream(&SOLVER, control, write, keep);
    match limits.run(py, Weight::Heavy, stream)? {
        Ok(shortfall) => shortfall.map_or(Ok(()), |note| warn(py, note)).map(|()| all),
        Err(NoBoard::Impossible(error)) => Err(explain(error)),
        Err(NoBoard::Stopped(stop)) => Err(stopped(stop, "found no board at that distance")),
    }
}

#[pyfunction]
pub fn generate_boards(
    py: Python<'_>,
    rules: Rules,
    wishes: Wishes,
    limits: Limits,
) -> PyResult<Vec<String>> {
    draw(py, (&rules, wishes, &limits), |_, board, _, texts| texts.push(board.to_string()))
}

/// The boards' `u16` tiles end to end, their `i32` distances, and their height and width.
#[pyfunction]
pub fn generate_arrays<'py>(
    py: Python<'py>,
    rules: Rules,
    wishes: Wishes,
    limits: Limits,
) -> PyResult<(Bytes<'py>, Bytes<'py>, [usize; 2])> {
    let size = rules.goal()?.size();
    let keep = |_, board, distance, some: &mut Vec<_>| some.push((board, distance));
    let all: Vec<(Board, Option<u32>)> = draw(py, (&rules, wishes, &limits), keep)?;
    let tiles = all.iter().flat_map(|(board, _)| board.tiles());
    let tiles: Vec<u8> = tiles.flat_map(|tile| tile.to_ne_bytes()).collect();
    let distances = all.iter().filter_map(|(_, distance)| *distance);
    let distances: Vec<u8> = distances.flat_map(u32::to_ne_bytes).collect();
    Ok((
        PyByteArray::new(py, &tiles),
        PyByteArray::new(py, &distances),
        [size.height(), size.width()],
    ))
}
