//! Keyword arguments. Each is taken out as it is read, so any that is left over is a mistake.

use std::fmt::Display;
use std::num::{NonZeroU64, NonZeroUsize};
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use ktour::host::{Method, parse_bytes};
use ktour::{AtMostOne, Encoding, Piece, Solver, SymmetryBreaking};
use pyo3::conversion::FromPyObjectOwned;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::errors::{bad_type, bad_value, naming};

/// The default settings. Finding the machine's memory and cores takes longer than a small search, so it is done once.
pub static DEFAULTS: LazyLock<Solver> = LazyLock::new(Solver::new);

/// The keywords of one call. A value of `None` counts as not given.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

/// Converts the argument `name`.
pub fn convert<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<T> {
    value.extract::<T>().map_err(|error| naming(value.py(), name, error.into()))
}

/// [`convert`] for a number. Python counts `True` as one, but here it would be a slip.
pub fn number<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<T> {
    if value.is_instance_of::<PyBool>() { Err(bad_type(name, "a number", value)) } else { convert(name, value) }
}

impl<'py> Keywords<'py> {
    pub fn has(&self, name: &str) -> bool {
        let is_given = |value: Bound<'_, PyAny>| !value.is_none() && !value.is(PyBool::new(value.py(), false));
        !self.0.is_empty() && self.0.get_item(name).ok().flatten().is_some_and(is_given)
    }

    pub fn take(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = if self.0.is_empty() { None } else { self.0.get_item(name)? };
        if value.is_some() {
            self.0.del_item(name)?;
        }
        Ok(value.filter(|value| !value.is_none()))
    }

    pub fn value<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.take(name)?.map(|value| convert(name, &value)).transpose()
    }

    pub fn switch(&self, name: &str) -> PyResult<bool> {
        Ok(self.value(name)?.unwrap_or(false))
    }

    pub fn number<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.take(name)?.map(|value| number(name, &value)).transpose()
    }

    pub fn positive(&self, name: &str) -> PyResult<Option<NonZeroU64>> {
        let positive = |number| NonZeroU64::new(number).ok_or_else(|| bad_value(name, "give a whole number from 1 up"));
        self.number(name)?.map(positive).transpose()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.value::<String>(name)?.map(|text| text.parse().map_err(|error| bad_value(name, error))).transpose()
    }

    /// One of `all`, by the word that `word` has for it.
    pub fn choice<T: Copy>(&self, name: &str, all: &[T], word: fn(T) -> &'static str) -> PyResult<Option<T>> {
        let Some(text) = self.value::<String>(name)? else { return Ok(None) };
        let words = || Vec::from_iter(all.iter().map(|&value| word(value))).join(", ");
        let chosen = all.iter().copied().find(|&value| word(value) == text);
        chosen.map(Some).ok_or_else(|| bad_value(name, format_args!("{text:?} is not one of {}", words())))
    }

    /// A piece by its name, or by one leap.
    pub fn piece(&self) -> PyResult<Option<Piece>> {
        let Some(value) = self.take("piece")? else { return Ok(None) };
        let piece = match value.cast::<PyString>() {
            Ok(name) => name.to_string_lossy().parse(),
            Err(_) => Piece::from_leaps([convert::<[u32; 2]>("piece", &value)?.into()]),
        };
        piece.map(Some).map_err(|error| bad_value("piece", error))
    }

    /// The choices that shape a formula.
    pub fn formula(&self) -> PyResult<Method> {
        Ok(Method {
            encoding: self.choice("encoding", Encoding::ALL, Encoding::name)?,
            amo: self.choice("amo", AtMostOne::ALL, AtMostOne::name)?,
            break_symmetry: self.choice("break_symmetry", SymmetryBreaking::ALL, SymmetryBreaking::name)?,
            ..Method::default()
        })
    }

    /// A solver with the limits and the seed that are given. These are the last keywords to be read.
    pub fn into_solver(self, default_timeout: Option<Duration>) -> PyResult<Solver> {
        let mut solver = DEFAULTS.clone().seed(self.number("seed")?.unwrap_or(0));
        let timeout = match self.number::<f64>("timeout")? {
            Some(seconds) if seconds >= 0.0 => Duration::try_from_secs_f64(seconds).ok(),
            Some(_) => return Err(bad_value("timeout", "give a number of seconds, such as 10 or 0.5")),
            None => default_timeout,
        };
        if let Some(limit) = timeout {
            solver = solver.timeout(limit);
        }
        if let Some(amount) = self.take("memory")? {
            let bytes = parse_bytes(&amount.str()?.to_string_lossy()).map_err(|help| bad_value("memory", help))?;
            solver = solver.memory(bytes);
        }
        if let Some(threads) = self.positive("threads")? {
            solver = solver.threads(threads.try_into().unwrap_or(NonZeroUsize::MAX));
        }
        self.finish().map(|()| solver)
    }

    /// Fails if a keyword has not been read.
    pub fn finish(self) -> PyResult<()> {
        match self.0.iter().next() {
            Some((name, _)) => Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
            None => Ok(()),
        }
    }
}
