//! The library's results and errors, as Python's.

use std::any::Any;
use std::fmt::Display;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};
use serde::Serialize;
use tilegap::{Error, Setting, Stop, tiles};

/// A result that has not yet paid for its Python objects.
#[pyclass(frozen, module = "tilegap._native")]
pub struct Report {
    source: Box<dyn Source>,
    fields: PyOnceLock<Py<PyDict>>,
}

trait Source: Send + Sync {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
    fn summary(&self) -> String;
    fn result(&self) -> &dyn Any;
}

impl<T: Serialize + Send + Sync + 'static> Source for (T, fn(&T) -> String) {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.0)?)
    }

    fn summary(&self) -> String {
        self.1(&self.0)
    }

    fn result(&self) -> &dyn Any {
        &self.0
    }
}

impl Report {
    pub fn new<T: Serialize + Send + Sync + 'static>(result: T, summary: fn(&T) -> String) -> Self {
        Self { source: Box::new((result, summary)), fields: PyOnceLock::new() }
    }

    /// The report of a `check`, and of how its solution compares if that was asked.
    pub fn of_check<T: Serialize + Send + Sync + 'static>(
        check: T,
        summary: String,
        comparison: Option<tilegap::Comparison>,
    ) -> Self {
        #[derive(Serialize)]
        struct Checked<T> {
            #[serde(flatten)]
            check: T,
            #[serde(flatten)]
            comparison: Option<tilegap::Comparison>,
            #[serde(skip)]
            summary: String,
        }
        Self::new(Checked { check, comparison, summary }, |checked| match checked.comparison {
            Some(comparison) => format!("{}; {}", checked.summary, comparison.summary()),
            None => checked.summary.clone(),
        })
    }

    /// In place of a `check` whose moves could not be read.
    pub fn of_unread(error: &Error) -> Self {
        #[derive(Serialize)]
        struct Unread {
            valid: bool,
            verdict: &'static str,
            message: String,
        }
        let unread =
            Unread { valid: false, verdict: "unreadable", message: error.explain(keyword) };
        Self::new(unread, |unread| unread.message.clone())
    }
}

#[pymethods]
impl Report {
    /// What the command line prints as JSON.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.source.fields(py)
    }

    /// One of the fields, or `None`.
    fn field<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        let py = name.py();
        // A million boards' answers are read for these, and all the fields would take a gigabyte.
        match (self.source.result().downcast_ref::<tiles::Answer>(), name.to_str()?) {
            (Some(answer), "status") => answer.status.name().into_bound_py_any(py),
            (Some(answer), "length") => answer.length().into_bound_py_any(py),
            (Some(answer), "moves") => answer.moves().into_bound_py_any(py),
            _ => {
                let all = || Ok::<_, PyErr>(self.fields(py)?.cast_into()?.unbind());
                self.fields.get_or_try_init(py, all)?.bind(py).get_item(name)?.into_bound_py_any(py)
            }
        }
    }

    /// The result in a few words.
    fn summary(&self) -> String {
        self.source.summary()
    }
}

/// How to make `setting`.
pub fn keyword(setting: &Setting) -> String {
    match setting {
        Setting::Size(size) => format!("pass size=\"{size}\""),
        Setting::Goal(name) => format!("pass goal=\"{name}\""),
        Setting::SkipColumns(count) => format!("pass skip_columns={count}"),
        Setting::SkipLast(count) => format!("pass skip_last={count}"),
        Setting::Pairs => "pass pairs=True".to_owned(),
        Setting::Moves(name) => format!("pass moves=\"{name}\""),
        Setting::Rules(name) => format!("pass rules=\"{name}\""),
    }
}

/// What the command line would note on standard error.
pub fn warn(py: Python<'_>, note: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (note, py.get_type::<PyUserWarning>(), 2))?;
    Ok(())
}

/// A bad argument.
pub fn refuse(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Input that the library refuses, with its hints in Python's words.
pub fn explain(error: Error) -> PyErr {
    refuse(error.explain(keyword))
}

/// A limit that left no result to return.
pub fn stopped(stop: Stop, lacking: &str) -> PyErr {
    match stop {
        Stop::Memory => PyMemoryError::new_err(format!("{lacking}: {stop}")),
        Stop::Time | Stop::Cancelled => PyTimeoutError::new_err(format!("{lacking}: {stop}")),
    }
}
