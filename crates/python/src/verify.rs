//! Checks a tour that is given as a list, or in any format of a file.

use ktour::host::TOUR_LIMIT;
use ktour::io::{InvalidTour, TourReader};
use ktour::{Measures, Origin, Square, Tour};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::{bad_value, with_keywords};
use crate::fields::Fields;
use crate::keywords::{DEFAULTS, Keywords, convert};
use crate::problem::Problem;
use crate::source::{Input, board_file, board_spec};
use crate::{squares, worker};

fn invalid<'py>(py: Python<'py>, code: &str, step: Option<u64>, reason: String) -> PyResult<Fields<'py>> {
    let fields = PyDict::new(py);
    fields.set_item("valid", false)?;
    fields.set_item("code", code)?;
    fields.set_item("step", step)?;
    fields.set_item("reason", reason).map(|()| fields)
}

fn of_fault<'py>(py: Python<'py>, fault: &InvalidTour) -> PyResult<Fields<'py>> {
    invalid(py, fault.code(), fault.step(), with_keywords(&fault.message()))
}

/// Runs the verifier. A path that ends by repeating its first square is taken to claim that it is closed.
pub fn check(problem: &ktour::Problem, mut squares: Vec<Square>, partial: bool) -> Result<Tour, InvalidTour> {
    let returns = squares.len() > 3 && squares.first() == squares.last();
    let closed = returns.then(|| problem.to_builder().closed(true).build().ok()).flatten();
    squares.truncate(squares.len() - usize::from(closed.is_some()));
    let problem = closed.as_ref().unwrap_or(problem);
    Ok(if partial { Tour::verify_partial(problem, squares) } else { Tour::verify(problem, squares) }?)
}

#[pyfunction]
pub fn verify_squares<'py>(
    problem: &Problem,
    tour: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<Fields<'py>> {
    let (py, partial) = (tour.py(), keywords.switch("partial")?);
    keywords.finish()?;
    squares::require_order("tour", tour)?;
    let mut squares = Vec::new();
    for (step, located) in (1..).zip(squares::each("tour", tour, |item| problem.locate("tour", item))?) {
        match located {
            Ok(square) => squares.push(square),
            Err(fault) => return invalid(py, "off-board", Some(step), format!("step {step}: {fault}")),
        }
    }
    let tour = match py.detach(|| worker::guarded(|| Ok(check(&problem.inner, squares, partial))))? {
        Ok(tour) => tour,
        Err(fault) => return of_fault(py, &fault),
    };
    let fields = PyDict::new(py);
    fields.set_item("valid", true)?;
    fields.set_item("tour", problem.tour(py, &tour)?)?;
    fields.set_item("closed", tour.is_closed())?;
    if let Some(measures) = py.detach(|| Measures::of(&tour)) {
        fields.set_item("turns", measures.turns())?;
        fields.set_item("crossings", measures.crossings())?;
        fields.set_item("distance", measures.distance())?;
    }
    Ok(fields)
}

/// A file's problem, its tour or else the fields of its fault, and the notes on how it was read.
type FileTour<'py> = (Problem, Option<Bound<'py, PyList>>, Option<Fields<'py>>, Vec<String>);

/// Reads a tour, and checks it against what its file and the board state.
#[pyfunction]
pub fn verify_file<'py>(
    source: &Bound<'py, PyAny>,
    board: Option<&Bound<'py, PyAny>>,
    partial: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<FileTour<'py>> {
    let origin = match keywords.number::<u64>("origin")? {
        None => None,
        Some(0) => Some(Origin::Zero),
        Some(1) => Some(Origin::One),
        Some(_) => return Err(bad_value("origin", "rows and columns count from 0 or from 1")),
    };
    let (py, input, spec) = (source.py(), Input::of("tour", source)?, board_spec(&keywords)?.origin(origin));
    let board = board.map(|board| board_file(board, &spec, &keywords)).transpose()?;
    let partial = convert("partial", partial)?;
    let (problem, tour, notes) = worker::run(py, DEFAULTS.clone(), move |_| {
        let reader = TourReader::new(&spec).board(board.as_ref()).partial(partial);
        let text = input.text("tour", TOUR_LIMIT)?;
        let read = reader.read(text.as_bytes()).map_err(|error| input.unreadable("tour", error))?;
        let notes = board.iter().flat_map(|board| board.notes()).chain(read.notes()).map(with_keywords).collect();
        Ok((read.problem().clone(), read.to_tour(), notes))
    })?;
    let problem = Problem::stored(py, &problem)?;
    let squares = tour.as_ref().ok().map(|tour| problem.tour(py, tour)).transpose()?;
    Ok((problem, squares, tour.err().map(|fault| of_fault(py, &fault)).transpose()?, notes))
}
