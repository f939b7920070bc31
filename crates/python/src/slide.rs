//! Sliding puzzles. A report goes to Python as the JSON that the program prints, from which it can be drawn later.

use std::time::Duration;

use ktour::host::{self, Aim, TIME_PER_TRAY, TRAY_FILE_LIMIT};
use ktour::picture::Picture;
use ktour::slide::{Metric, Movement, ParseError, ParseErrorKind, PuzzleFile, Recipe, RecipeError, Report, Solution};
use ktour::{Origin, Outcome};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_value, search_failed};
use crate::fields::{self, Fields, text};
use crate::keywords::{DEFAULTS, Keywords, convert};
use crate::picture::Look;
use crate::source::Input;
use crate::worker;

/// Words an error in a puzzle with the keyword that bears on it.
fn unreadable(error: ParseError) -> PyErr {
    match error.kind() {
        ParseErrorKind::SplitPiece => {
            bad_value("tray", format_args!("{error}, or for a knight swap add piece='knight'"))
        }
        ParseErrorKind::MissingGoal => bad_value("tray", format_args!("{error}, or for Rush Hour add piece='car'")),
        ParseErrorKind::Contradiction => bad_value("piece", error),
        _ => bad_value("tray", error),
    }
}

/// The report as JSON, and its puzzle as a file.
fn report_fields<'py>(py: Python<'py>, report: &Report) -> PyResult<Fields<'py>> {
    let fields = PyDict::new(py);
    fields.set_item("json", text(|out| report.write_json(out, Origin::Zero, Duration::ZERO))?)?;
    fields.set_item("tray", text(|out| report.write_puzzle(out))?)?;
    fields.set_item("bound", report.bound())?;
    fields.set_item("optimal", report.solution().map(|_| report.is_optimal())).map(|()| fields)
}

/// The fields of the answer, and any note on how the file was read.
#[pyfunction]
pub fn solve_tray<'py>(tray: &Bound<'py, PyAny>, keywords: Keywords<'py>) -> PyResult<(Fields<'py>, Vec<String>)> {
    let (input, movement) = (Input::of("tray", tray)?, keywords.parsed::<Movement>("piece")?);
    let (metric, index) = (keywords.choice("metric", Metric::ALL, Metric::name)?, keywords.number::<usize>("index")?);
    let aim = match (keywords.switch("hardest")?, keywords.switch("any")?) {
        (true, true) => return Err(bad_value("any", "this does not go with hardest=")),
        (true, false) => Aim::Hardest,
        (false, true) => Aim::Any,
        (false, false) => Aim::Fewest,
    };
    let (report, notes) = worker::run(tray.py(), keywords.into_solver(None)?, move |solver| {
        let file =
            PuzzleFile::parse_as(&input.text("tray", TRAY_FILE_LIMIT)?, movement.as_ref()).map_err(unreadable)?;
        let count = file.puzzles().len();
        let index = index.or((count == 1).then_some(0)).filter(|&index| index < count);
        let index =
            index.ok_or_else(|| bad_value("index", format_args!("choose one of the {count} puzzles, from 0")))?;
        let metric = metric.or(file.metric_of(index)).unwrap_or_default();
        let report = host::observe_slide(solver, &file.puzzles()[index], metric, aim, &mut |_| {});
        Ok((report.map_err(search_failed)?, Vec::from_iter(file.note().map(String::from))))
    })?;
    Ok((report_fields(tray.py(), &report)?, notes))
}

#[pyfunction]
pub fn make_tray<'py>(
    size: &Bound<'py, PyAny>,
    moves: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<Fields<'py>> {
    let ([rows, cols], [fewest, most]) = (convert("size", size)?, convert("moves", moves)?);
    let metric = keywords.choice("metric", Metric::ALL, Metric::name)?.unwrap_or_default();
    let recipe = Recipe::new(rows, cols, fewest..=most, metric)
        .map_err(|error| bad_value(if error == RecipeError::Size { "size" } else { "moves" }, error))?;
    let (py, solver) = (size.py(), keywords.into_solver(Some(TIME_PER_TRAY))?);
    match worker::run(py, solver, move |solver| solver.make_slide(&recipe).map_err(search_failed))? {
        Outcome::Found(report) => report_fields(py, &report),
        other => fields::of_outcome(py, &other).map(|(fields, _)| fields),
    }
}

/// Draws the solution in a report's JSON, or without one its puzzle.
#[pyfunction]
pub fn draw_tray(py: Python<'_>, json: String, is_solved: bool, keywords: Keywords<'_>) -> PyResult<Vec<u8>> {
    let look = Look::of(keywords)?;
    worker::run(py, DEFAULTS.clone(), move |_| match is_solved {
        true => look.render(Picture::sliding_solution(&Solution::from_json(&json).map_err(unreadable)?)),
        false => {
            look.render(Picture::sliding_puzzle(&PuzzleFile::parse(&json, None).map_err(unreadable)?.puzzles()[0]))
        }
    })
}
