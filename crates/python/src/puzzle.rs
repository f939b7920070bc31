//! Clue puzzles and hints.

use ktour::Invariant;
use ktour::io::write_clues;
use ktour::puzzle::{Level, PuzzleError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{bad_value, search_failed};
use crate::fields::{self, Fields, text};
use crate::keywords::Keywords;
use crate::problem::Problem;
use crate::worker;

fn refused(error: PuzzleError) -> PyErr {
    match error {
        PuzzleError::Solve(error) => search_failed(error),
        PuzzleError::Asymmetric(_) => bad_value("clue_symmetry", error),
        _ => bad_value("board", error),
    }
}

#[pyfunction]
pub fn make_puzzle<'py>(py: Python<'py>, problem: &Problem, keywords: Keywords<'py>) -> PyResult<Fields<'py>> {
    let level = keywords.choice("level", Level::ALL, Level::name)?.unwrap_or(Level::Medium);
    let (inner, symmetry) = (problem.inner.clone(), keywords.choice("clue_symmetry", Invariant::ALL, Invariant::name)?);
    let outcome = worker::run(py, keywords.into_solver(None)?, move |solver| match symmetry {
        Some(symmetry) => solver.make_symmetric_puzzle(&inner, level, symmetry).map_err(refused),
        None => solver.make_puzzle(&inner, level).map_err(refused),
    })?;
    let (fields, puzzle) = fields::of_outcome(py, &outcome)?;
    let Some(puzzle) = puzzle else { return Ok(fields) };
    let clues = PyDict::new(py);
    puzzle.clues().into_iter().try_for_each(|(step, square)| clues.set_item(step, problem.object(py, square)?))?;
    fields.set_item("problem", problem.sibling(py, puzzle.problem().clone()))?;
    fields.set_item("clues", clues)?;
    fields.set_item("grid", text(|out| write_clues(out, puzzle.problem()))?)?;
    fields.set_item("solution", problem.tour(py, puzzle.solution())?)?;
    fields.set_item("level", puzzle.level().name())?;
    fields.set_item("difficulty", puzzle.difficulty())?;
    fields.set_item("instructions", puzzle.instructions()).map(|()| fields)
}

#[pyfunction]
pub fn hint<'py>(py: Python<'py>, problem: &Problem, keywords: Keywords<'py>) -> PyResult<Fields<'py>> {
    let inner = problem.inner.clone();
    let outcome = worker::run(py, keywords.into_solver(None)?, move |solver| solver.hint(&inner).map_err(refused))?;
    let (fields, hint) = fields::of_outcome(py, &outcome)?;
    if let Some(hint) = hint {
        let (step, square) = hint.placement().unzip();
        fields.set_item("step", step)?;
        fields.set_item("square", square.map(|square| problem.object(py, square)).transpose()?)?;
        fields.set_item("rule", hint.rule().name())?;
        fields.set_item("text", hint.to_string())?;
    }
    Ok(fields)
}
