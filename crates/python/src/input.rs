//! Python's objects into puzzles and settings. Whatever is not plain numbers is written out and
//! read as text, so that the forms and the messages are the command line's.

use std::borrow::Cow;
use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use tilegap::gaps::{self, Rules};
use tilegap::tiles::{Board, Goal, Layout, Record, Size};
use tilegap::{Error, Puzzles, Snippet};

use crate::report::{explain, keyword, refuse, warn};

type Object<'py> = Bound<'py, PyAny>;

/// A whole number from 0. Others raise `ValueError`, where pyo3 would raise `OverflowError`.
pub struct Natural(pub u64);

impl FromPyObject<'_, '_> for Natural {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let out_of_range =
            |_| refuse(format!("{} is not a whole number from 0 to 2**64 - 1", *number));
        number.extract().map(Self).map_err(out_of_range)
    }
}

impl Natural {
    /// A number of moves. One too great for any board stays so.
    pub fn moves(self) -> u32 {
        self.0.try_into().unwrap_or(u32::MAX)
    }
}

/// A setting given by its name.
pub struct Named<T>(pub T);

impl<T: FromStr<Err = Error>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        name.extract::<&str>()?.parse().map(Self).map_err(refuse)
    }
}

/// `"4x3"`, `(4, 3)`, or 4 for a square.
pub fn size(size: &Object<'_>) -> PyResult<Option<Size>> {
    let size = if size.is_none() {
        return Ok(None);
    } else if let Ok(text) = size.cast::<PyString>() {
        text.to_str()?.parse()
    } else {
        let sides = size.extract::<[usize; 2]>().or_else(|_| size.extract().map(|side| [side; 2]));
        let [width, height] =
            sides.map_err(|_| refuse("a size is '4x3', (4, 3), or 4 for a square"))?;
        Size::new(width, height)
    };
    size.map(Some).map_err(refuse)
}

pub fn goal(goal: &Object<'_>, size: Option<Size>) -> PyResult<Option<Goal>> {
    (!goal.is_none()).then(|| parse(goal, |text| Goal::parse(text, size))).transpose()
}

/// What `read` makes of `puzzle` as text. An error has a place only in text that the user wrote.
fn parse<T>(puzzle: &Object<'_>, read: impl FnOnce(&str) -> Result<T, Error>) -> PyResult<T> {
    let is_text = puzzle.is_instance_of::<PyString>();
    read(&text(puzzle)?)
        .map_err(|error| explain(if is_text { error } else { error.without_place() }))
}

pub fn board(board: &Object<'_>, layout: &Layout) -> PyResult<Record> {
    let board = &*without_array(board)?;
    match plain_board(board, layout.shape())
        .filter(|_| layout.skip_columns == 0 && layout.skip_last == 0 && !layout.pairs)
    {
        Some(board) => Ok(board.into()),
        None => parse(board, |text| Record::parse(text, layout)),
    }
}

pub fn deal(deal: &Object<'_>, mut rules: Option<Rules>) -> PyResult<gaps::Record> {
    // What `generate` returns knows its rules.
    if rules.is_none() && !deal.is_exact_instance_of::<PyString>() {
        let known = deal.getattr_opt(intern!(deal.py(), "rules"))?;
        rules =
            known.map(|rules| rules.extract::<Named<Rules>>()).transpose()?.map(|rules| rules.0);
    }
    parse(deal, |text| gaps::Record::parse(text, rules))
}

/// The solutions of `count` puzzles: the lines of a text, a list, or none if the records have them.
pub fn solutions(solutions: &Object<'_>, count: usize) -> PyResult<Vec<Option<Snippet>>> {
    let mut all = match solutions.cast::<PyString>() {
        Ok(text) => Snippet::from(text.to_str()?.to_owned()).solutions(count).map_err(explain)?,
        Err(_) if solutions.is_none() => return Ok(vec![None; count]),
        Err(_) => solutions.extract::<Vec<String>>()?.into_iter().map(Snippet::from).collect(),
    };
    if solutions.is_instance_of::<PyString>() {
        all.resize(count, all[0].clone());
    }
    match all.len() {
        found if found == count => Ok(all.into_iter().map(Some).collect()),
        found => Err(refuse(format!("there are {found} solutions for {count} puzzles"))),
    }
}

/// The puzzles of a text, or of an iterable. An error starts with the index of the one at fault.
pub fn many<'py, T>(
    puzzles: &Object<'py>,
    read_all: impl FnOnce(&[u8]) -> Puzzles<'_, T>,
    read_one: impl Fn(&Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let py = puzzles.py();
    let read = |(index, puzzle): (usize, PyResult<T>)| {
        py.check_signals()?;
        puzzle.map_err(|error| {
            PyErr::from_type(error.get_type(py), format!("at index {index}: {}", error.value(py)))
        })
    };
    match puzzles.cast::<PyString>() {
        Ok(text) => {
            let mut all = read_all(text.to_str()?.as_bytes());
            let found =
                all.by_ref().map(|one| one.map_err(explain)).enumerate().map(read).collect();
            for doubt in all.doubts() {
                warn(py, doubt.explain(keyword))?;
            }
            found
        }
        Err(_) => {
            let items = puzzles.try_iter()?.enumerate();
            items.map(|(index, item)| read((index, read_one(&item?)))).collect()
        }
    }
}

/// A NumPy array, a tensor or a DataFrame as nested lists, and anything else as it is.
fn without_array<'a, 'py>(object: &'a Object<'py>) -> PyResult<Cow<'a, Object<'py>>> {
    if object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyTuple>()
    {
        return Ok(Cow::Borrowed(object));
    }
    match object.getattr_opt(intern!(object.py(), "tolist"))? {
        Some(to_list) => to_list.call0().map(Cow::Owned),
        None if object.hasattr(intern!(object.py(), "columns"))? => {
            object.call_method0("to_numpy")?.call_method0("tolist").map(Cow::Owned)
        }
        None => Ok(Cow::Borrowed(object)),
    }
}

/// Calls `each` on the items of a list or tuple. `None` if it is neither, or `each` says so.
fn each_item<'py>(list: &Object<'py>, each: impl FnMut(Object<'py>) -> Option<()>) -> Option<()> {
    match list.cast::<PyList>() {
        Ok(list) => list.iter().try_for_each(each),
        Err(_) => list.cast::<PyTuple>().ok()?.iter().try_for_each(each),
    }
}

/// The short cut for a good board of integers, flat or in rows.
fn plain_board(board: &Object<'_>, size: Option<Size>) -> Option<Board> {
    let (mut tiles, mut rows, mut width) = (Vec::with_capacity(32), 0, None);
    let push =
        |tiles: &mut Vec<i64>, tile: Object<'_>| tile.extract().ok().map(|tile| tiles.push(tile));
    each_item(board, |item| {
        if item.is_instance_of::<PyInt>() {
            return push(&mut tiles, item).filter(|()| rows == 0);
        }
        let start = tiles.len();
        each_item(&item, |tile| push(&mut tiles, tile))?;
        let width = *width.get_or_insert(tiles.len() - start);
        rows += 1;
        (tiles.len() == rows * width).then_some(())
    })?;
    let shape = match width {
        Some(width) => {
            Size::new(width, rows).ok().filter(|&found| size.is_none_or(|size| size == found))
        }
        None => size.or(Size::new(tiles.len().isqrt(), tiles.len().isqrt()).ok()),
    };
    Board::from_numbers(shape?, &tiles).ok()
}

/// Text as it is; a list of cells on one line, with `/` between its rows if it has any.
fn text<'a>(puzzle: &'a Object<'_>) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = puzzle.cast::<PyString>() {
        return text.to_str().map(Cow::Borrowed);
    }
    if puzzle.is_instance_of::<PyDict>() {
        let write = puzzle.py().import("tilegap._records")?.getattr("to_json")?;
        return write.call1((puzzle,))?.extract().map(Cow::Owned);
    }
    let mut text = String::new();
    write_list(&*without_array(puzzle)?, true, &mut text)?;
    Ok(text.into())
}

fn write_list(list: &Object<'_>, may_have_rows: bool, text: &mut String) -> PyResult<()> {
    if !list.hasattr("__getitem__")? || list.is_instance_of::<PyDict>() {
        let kind = list.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a puzzle is text, a list or an array, not {kind}"
        )));
    }
    for item in list.try_iter()? {
        let item = item?;
        let item = &*without_array(&item)?;
        let cell = if item.is_none() {
            "0".to_owned()
        } else if item.is_instance_of::<PyString>()
            || item.is_instance_of::<PyInt>()
            || item.is_instance_of::<PyFloat>()
        {
            item.str()?.to_str()?.trim().to_owned()
        } else if may_have_rows {
            write_list(item, false, text)?;
            text.push('/');
            continue;
        } else {
            return Err(refuse("a puzzle is a list of cells, or a list of rows of cells"));
        };
        // A string of several cells is a row.
        let end = if cell.contains([' ', ',']) { "/" } else { " " };
        text.extend([if cell.is_empty() { "0" } else { &cell }, end]);
    }
    Ok(())
}
