//! The squares of a board as Python names them: by a tuple of coordinates or a chess name.
//!
//! A number is no square. Otherwise one square, given where a list of them is wanted, would be read as two.

use ktour::host::notation;
use ktour::{Board, Origin, Square};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PySet, PyString, PyTuple};

use crate::errors::{bad_type, bad_value};
use crate::keywords::number;

/// A square, or in words why a well-formed name stands for none.
pub type Located = Result<Square, String>;

/// The cell of `board` that `value`, the argument `name`, stands for. It may be a hole.
pub fn locate(name: &str, board: &Board, value: &Bound<'_, PyAny>) -> PyResult<Located> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(notation::parse(&text.to_string_lossy(), board, Origin::Zero).map_err(|error| error.to_string()));
    }
    let coordinates = coordinates(name, value)?;
    let place = match (board.layers(), &coordinates[..]) {
        (None, &[row, col]) => [0, row, col],
        (Some(_), &[layer, row, col]) => [layer, row, col],
        (None, _) => return Err(bad_value(name, format_args!("{value:?} is not (row, column)"))),
        (Some(_), _) => return Err(bad_value(name, format_args!("{value:?} is not (layer, row, column)"))),
    };
    let square = board.square_in_layer(place.map(|number| number.try_into().unwrap_or(u64::MAX)));
    Ok(square.ok_or_else(|| format!("{value:?} is off the {} board, whose coordinates count from 0", board.size())))
}

/// The numbers in a sequence. A set has no order, so it is refused, as is text.
pub fn coordinates(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<i128>> {
    let refusal = || bad_type(name, "each square as coordinates such as (0, 1)", value);
    let len = value.len().ok().filter(|_| !is_text(value)).ok_or_else(refusal)?;
    // One more than a square can have is enough to show the mistake.
    (0..len.min(4)).map(|index| number(name, &value.get_item(index).map_err(|_| refusal())?)).collect()
}

/// The coordinates of a square.
pub fn to_tuple<'py>(py: Python<'py>, board: &Board, square: Square) -> PyResult<Bound<'py, PyTuple>> {
    match board.layers() {
        None => (square.row(), square.col()).into_pyobject(py),
        Some(_) => PyTuple::new(py, board.locate(square)),
    }
}

/// Converts each item of the argument `name`, which is any iterable but text.
pub fn each<'py, T>(
    name: &str,
    items: &Bound<'py, PyAny>,
    mut convert: impl FnMut(&Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let iterator = items.try_iter().ok().filter(|_| !is_text(items)).ok_or_else(|| bad_type(name, "a list", items))?;
    let mut converted = Vec::new();
    for item in iterator {
        items.py().check_signals()?;
        converted.push(convert(&item?)?);
    }
    Ok(converted)
}

/// Fails if the argument `name`, whose order matters, is a set.
pub fn require_order(name: &str, items: &Bound<'_, PyAny>) -> PyResult<()> {
    let is_set = items.is_instance_of::<PySet>() || items.is_instance_of::<PyFrozenSet>();
    if is_set { Err(bad_type(name, "a list, since the order matters", items)) } else { Ok(()) }
}

fn is_text(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}
