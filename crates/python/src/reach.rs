//! The fewest moves between two squares, and the distance of every square.

use ktour::picture::Picture;
use ktour::reach::{DistancesOutcome, Length, Point, ReachError, ReachOutcome, Terrain};
use ktour::{SolveError, Solver, Square};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::{UnknownError, bad_value, search_failed};
use crate::fields::{self, Fields};
use crate::keywords::{DEFAULTS, Keywords};
use crate::picture::Look;
use crate::problem::{Problem, SQUARE_BYTES, admit_objects};
use crate::{squares, worker};

fn refused(error: ReachError) -> PyErr {
    match error {
        ReachError::Internal(cause) => search_failed(SolveError::Internal(cause)),
        ReachError::LeapTooLong(_) => bad_value("piece", error),
        _ => bad_value("board", error),
    }
}

fn length(keywords: &Keywords<'_>) -> PyResult<Length> {
    match (keywords.number("within")?, keywords.number("exactly")?) {
        (Some(_), Some(_)) => Err(bad_value("exactly", "this does not go with within=")),
        (within, exactly) => Ok(within.map(Length::Within).or(exactly.map(Length::Exactly)).unwrap_or_default()),
    }
}

/// The square that the argument `name` stands for, which must be no hole.
fn square(problem: &Problem, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Square> {
    let square = Some(problem.square(name, value)?).filter(|&square| problem.inner.board().contains(square));
    square.ok_or_else(|| bad_value(name, format_args!("{value:?} is a hole")))
}

/// A square of `problem`, or without one a point of the infinite board.
fn point(problem: Option<&Problem>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Point> {
    if let Some(problem) = problem {
        return square(problem, name, value).map(Point::from);
    }
    match Vec::from_iter(squares::coordinates(name, value)?.into_iter().map(i64::try_from))[..] {
        [Ok(row), Ok(col)] => Ok(Point::new(row, col)),
        _ => Err(bad_value(name, "give a row and a column, each of at most 64 bits")),
    }
}

/// A route on the board of `problem`, or without one on the infinite board.
#[pyfunction]
pub fn find_route<'py>(
    problem: Option<&Problem>,
    source: &Bound<'py, PyAny>,
    target: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<Fields<'py>> {
    let terrain = match problem {
        Some(problem) => Terrain::of(&problem.inner).map_err(refused)?,
        None => Terrain::infinite(keywords.piece()?.unwrap_or_default()),
    };
    let (from, to) = (point(problem, "source", source)?, point(problem, "target", target)?);
    let (py, length, solver) = (source.py(), length(&keywords)?, keywords.into_solver(None)?);
    let route = match worker::run(py, solver, move |solver| solver.reach(&terrain, from, to, length).map_err(refused))?
    {
        ReachOutcome::Found(route) => route,
        ReachOutcome::Impossible(reason) => return fields::not_found(py, "none", reason.code(), reason),
        ReachOutcome::Unknown(stopped) => return fields::not_found(py, "unknown", stopped.code(), stopped),
    };
    let list = |path: &[Point]| match problem {
        Some(problem) => problem.list(py, path.iter().filter_map(|point| point.to_square())),
        None => PyList::new(py, path.iter().map(|point| (point.row(), point.col()))),
    };
    let fields = fields::found(py)?;
    fields.set_item("moves", route.moves())?;
    fields.set_item("path", route.path().map(list).transpose()?).map(|()| fields)
}

#[pyfunction]
pub fn distances<'py>(problem: &Problem, source: &Bound<'py, PyAny>, keywords: Keywords<'py>) -> PyResult<Fields<'py>> {
    let (py, inner, from) = (source.py(), problem.inner.clone(), square(problem, "source", source)?);
    let (length, solver) = (length(&keywords)?, keywords.into_solver(None)?);
    admit_objects(inner.square_count(), SQUARE_BYTES, "squares")?;
    let table = match worker::run(py, solver, move |solver| solver.distances(&inner, from, length).map_err(refused))? {
        DistancesOutcome::Found(table) => table,
        DistancesOutcome::Unknown(stopped) => return fields::not_found(py, "unknown", stopped.code(), stopped),
    };
    let (fields, moves) = (fields::found(py)?, PyDict::new(py));
    for (square, distance) in problem.inner.board().squares().filter_map(|square| Some((square, table.get(square)?))) {
        py.check_signals()?;
        moves.set_item(problem.object(py, square)?, distance)?;
    }
    fields.set_item("moves", moves).map(|()| fields)
}

/// Finds the distances again, and draws them as a heat map.
#[pyfunction]
pub fn draw_distances(problem: &Problem, source: &Bound<'_, PyAny>, keywords: Keywords<'_>) -> PyResult<Vec<u8>> {
    let (inner, from) = (problem.inner.clone(), square(problem, "source", source)?);
    let (length, look) = (length(&keywords)?, Look::of(keywords)?);
    let draw = move |solver: &Solver| match solver.distances(&inner, from, length).map_err(refused)? {
        DistancesOutcome::Found(table) => look.render(Picture::distances(&table)),
        DistancesOutcome::Unknown(stopped) => Err(UnknownError::new_err(stopped.to_string())),
    };
    worker::run(source.py(), DEFAULTS.clone(), draw)
}
