//! The fields of a result, which the Python half makes an object of.

use std::fmt::Display;
use std::io;

use ktour::Outcome;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Keyword arguments for a result's class.
pub type Fields<'py> = Bound<'py, PyDict>;

pub fn found(py: Python<'_>) -> PyResult<Fields<'_>> {
    let fields = PyDict::new(py);
    fields.set_item("status", "found").map(|()| fields)
}

/// The fields of a result whose `status` is "none" or "unknown".
pub fn not_found<'py>(py: Python<'py>, status: &str, code: &str, reason: impl Display) -> PyResult<Fields<'py>> {
    let fields = PyDict::new(py);
    fields.set_item("status", status)?;
    fields.set_item("code", code)?;
    fields.set_item("reason", reason.to_string()).map(|()| fields)
}

/// The status of an outcome and its reason, and what it has found.
pub fn of_outcome<'py, 'a, T>(py: Python<'py>, outcome: &'a Outcome<T>) -> PyResult<(Fields<'py>, Option<&'a T>)> {
    Ok(match outcome {
        Outcome::Found(value) => (found(py)?, Some(value)),
        Outcome::Impossible(reason) => (not_found(py, "none", reason.code(), reason)?, None),
        Outcome::Unknown(reason) => (not_found(py, "unknown", reason.code(), reason)?, None),
    })
}

/// What `write` writes.
pub fn text(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
