//! The library's errors as Python's exceptions. One about bad input begins with the name of the argument.

use std::fmt::Display;

use ktour::SolveError;
use ktour::io::{Message, ReadError};
use pyo3::exceptions::{PyOverflowError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    ktour,
    UnknownError,
    PyRuntimeError,
    "A question is still open, and going on would have taken it for settled."
);

/// The `ValueError` for a fault in the argument `name`.
pub fn bad_value(name: &str, fault: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {fault}"))
}

/// The `TypeError` for an argument that should have been `wanted`.
pub fn bad_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let found = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{name}: expected {wanted}, not {found}"))
}

/// Names the argument in an error that came from converting it.
pub fn naming(py: Python<'_>, name: &str, error: PyErr) -> PyErr {
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(format!("{name}: {}", error.value(py)))
    } else if error.is_instance_of::<PyOverflowError>(py) {
        bad_value(name, "the number is negative or too large")
    } else if error.is_instance_of::<PyValueError>(py) {
        bad_value(name, error.value(py))
    } else {
        error
    }
}

/// A setting as a keyword argument. It is given the name of the flag.
pub fn keyword(flag: &str, value: Option<&str>) -> String {
    let name = flag.replace('-', "_");
    match value {
        Some(number) if number.parse::<u64>().is_ok() => format!("{name}={number}"),
        Some(text) => format!("{name}='{text}'"),
        None => format!("{name}="),
    }
}

/// A message of the library, with each setting written as a keyword argument.
pub fn with_keywords(message: &Message) -> String {
    message.worded(|setting, value| keyword(setting.name(), value))
}

/// The error in reading the argument `name`.
pub fn unreadable(name: &str, error: ReadError) -> PyErr {
    bad_value(name, with_keywords(&error.message()))
}

/// The error of a search.
pub fn search_failed(error: SolveError) -> PyErr {
    match error {
        SolveError::TooLarge(_) | SolveError::Unsupported(_) => bad_value("board", error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
