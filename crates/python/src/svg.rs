//! Moving pictures. They are drawn from an answer's fields, since a pickled answer keeps only those.

use pyo3::prelude::*;
use pythonize::depythonize;
use tilegap::{gaps, tiles};

use crate::report::explain;

#[pyfunction]
pub fn board_svg(fields: &Bound<'_, PyAny>) -> PyResult<String> {
    depythonize::<tiles::Answer>(fields)?.svg().map_err(explain)
}

#[pyfunction]
pub fn deal_svg(fields: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(depythonize::<gaps::Answer>(fields)?.svg())
}
