//! A formula as lists of numbers, with the meaning of its variables.

use std::mem;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use ktour::Solver;
use ktour::formula::{Dimacs, EncodeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::{UnknownError, bad_value};
use crate::files::write_file;
use crate::keywords::{DEFAULTS, Keywords, convert, number};
use crate::problem::{Problem, SQUARE_BYTES, admit_objects};
use crate::squares::each;
use crate::worker::{self, Worker};

/// The bytes that a short clause takes as a list of numbers.
const CLAUSE_BYTES: u64 = 160;

/// The numbers in one message from the encoder.
const BATCH: usize = 1 << 15;

/// A formula whose clauses have been counted, and are made again on request.
#[pyclass(frozen, module = "ktour._native")]
pub struct Formula {
    solver: Solver,
    dimacs: Arc<Dimacs>,
}

fn encode(solver: &Solver, problem: &ktour::Problem) -> PyResult<Dimacs> {
    let culprit = |error: &EncodeError| if *error == EncodeError::LazyEncoding { "encoding" } else { "board" };
    solver.encode(problem).map_err(|error| bad_value(culprit(&error), error))
}

#[pymethods]
impl Formula {
    #[new]
    fn new(py: Python<'_>, problem: &Problem, keywords: Keywords<'_>) -> PyResult<Self> {
        let (solver, inner) = (keywords.formula()?.shape_formula(DEFAULTS.clone()), problem.inner.clone());
        keywords.finish()?;
        let dimacs = worker::run(py, solver.clone(), move |solver| encode(solver, &inner))?;
        Ok(Self { solver, dimacs: Arc::new(dimacs) })
    }

    #[getter]
    fn variables(&self) -> u64 {
        self.dimacs.variables().max(1)
    }

    #[getter]
    fn clause_count(&self) -> u64 {
        self.dimacs.clauses()
    }

    fn clauses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        admit_objects(self.dimacs.clauses(), CLAUSE_BYTES, "clauses")?;
        let (dimacs, clauses) = (Arc::clone(&self.dimacs), PyList::empty(py));
        // A batch holds whole clauses, each ended by 0.
        let mut encoder = Worker::start(self.solver.clone(), 2, move |_, batches| {
            let mut batch = Vec::new();
            let visit = |clause: &[i32]| {
                batch.extend_from_slice(clause);
                batch.push(0);
                let is_unread = batch.len() >= BATCH && batches.send(Ok(mem::take(&mut batch))).is_err();
                if is_unread { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            dimacs.visit_clauses(visit).map_err(|stopped| UnknownError::new_err(stopped.to_string())).map(|()| batch)
        })?;
        let mut unread = self.dimacs.clauses();
        while unread > 0 {
            for clause in encoder.next(py)?.split_inclusive(|&number| number == 0) {
                unread -= 1;
                match clause {
                    // Some versions of PySAT fail on an empty clause, so a contradiction stands for it.
                    [0] => clauses.append([1]).and_then(|()| clauses.append([-1]))?,
                    _ => clauses.append(&clause[..clause.len() - 1])?,
                }
            }
        }
        Ok(clauses)
    }

    fn positions<'py>(&self, py: Python<'py>, problem: &Problem) -> PyResult<Bound<'py, PyDict>> {
        admit_objects(self.dimacs.variables(), SQUARE_BYTES, "variables")?;
        let positions = PyDict::new(py);
        for (literal, square, step) in self.dimacs.positions() {
            py.check_signals()?;
            positions.set_item((problem.object(py, square)?, step), literal)?;
        }
        Ok(positions)
    }

    fn moves<'py>(&self, py: Python<'py>, problem: &Problem) -> PyResult<Bound<'py, PyDict>> {
        let moves = PyDict::new(py);
        for (literal, from, to) in self.dimacs.moves() {
            py.check_signals()?;
            moves.set_item((problem.object(py, from)?, problem.object(py, to)?), literal)?;
        }
        Ok(moves)
    }

    fn decode<'py>(&self, problem: &Problem, model: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let literals = each("model", model, |literal| number("model", literal))?;
        let rejected = |fault| {
            bad_value("model", format_args!("this is no model of the formula, since it gives no tour: {fault}"))
        };
        problem.tour(model.py(), &worker::guarded(|| self.dimacs.decode(&literals).map_err(rejected))?)
    }

    fn save(&self, problem: &Problem, path: &Bound<'_, PyAny>) -> PyResult<()> {
        let (inner, file) = (problem.inner.clone(), convert::<PathBuf>("path", path)?);
        // A formula stops only when its own solver does, so one that Ctrl-C can end is made afresh.
        worker::run(path.py(), self.solver.clone(), move |solver| {
            let dimacs = encode(solver, &inner)?;
            write_file(&file, Box::new(|out| dimacs.write(out)))
        })
    }
}
