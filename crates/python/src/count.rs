//! Counting tours, and listing or sampling them one at a time.

use std::ops::ControlFlow;
use std::sync::{Mutex, TryLockError};

use ktour::count::{Shard, UpTo};
use ktour::{Outcome, Tour};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{UnknownError, bad_value, search_failed};
use crate::fields::{self, Fields};
use crate::keywords::Keywords;
use crate::problem::Problem;
use crate::worker::{self, Worker};

/// The search runs ahead of its reader by at most so many squares, or by one tour.
const BACKLOG_SQUARES: u64 = 1 << 14;

fn up_to(keywords: &Keywords<'_>) -> PyResult<UpTo> {
    Ok(if keywords.switch("up_to_symmetry")? { UpTo::Symmetry } else { UpTo::Reversal })
}

fn shard(keywords: &Keywords<'_>) -> PyResult<Option<Shard>> {
    let shard = |[number, count]: [usize; 2]| {
        Shard::new(number, count).map_err(|_| bad_value("shard", "give (i, n) for part i of n, with i from 1 to n"))
    };
    keywords.value("shard")?.map(shard).transpose()
}

#[pyfunction]
pub fn count_tours<'py>(py: Python<'py>, problem: &Problem, keywords: Keywords<'py>) -> PyResult<Fields<'py>> {
    let (inner, up_to, shard) = (problem.inner.clone(), up_to(&keywords)?, shard(&keywords)?.unwrap_or_default());
    let solver = keywords.into_solver(None)?;
    let outcome =
        worker::run(py, solver, move |solver| solver.count_shard(&inner, up_to, shard).map_err(search_failed))?;
    let (fields, count) = fields::of_outcome(py, &outcome)?;
    if !matches!(outcome, Outcome::Unknown(_)) {
        let count = count.cloned().unwrap_or_default();
        fields.set_item("count", count.tours())?;
        fields.set_item("directed", count.directed())?;
    }
    Ok(fields)
}

enum State {
    /// The worker sends each tour, and then `None`.
    Running(Worker<Option<Tour>>),
    Complete,
    /// An exception has ended the list early.
    CutShort,
}

/// A search that waits for its tours to be read.
#[pyclass(frozen, module = "ktour._native")]
pub struct Listing(Mutex<State>);

#[pymethods]
impl Listing {
    #[new]
    fn new(problem: &Problem, keywords: Keywords<'_>) -> PyResult<Self> {
        let (inner, up_to, shard) = (problem.inner.clone(), up_to(&keywords)?, shard(&keywords)?);
        let sample = keywords.number("sample")?;
        if sample.is_some() && shard.is_some() {
            return Err(bad_value("shard", "this does not go with sample="));
        }
        let backlog = (BACKLOG_SQUARES / inner.square_count()) as usize;
        let worker = Worker::start(keywords.into_solver(None)?, backlog, move |solver, tours| {
            let send = |tour| tours.send(Ok(Some(tour))).map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let outcome = match sample {
                Some(amount) => solver.sample(&inner, up_to, amount, send),
                None => solver.tours_of_shard(&inner, up_to, shard.unwrap_or_default(), send),
            };
            match outcome.map_err(search_failed)? {
                Outcome::Unknown(reason) => Err(UnknownError::new_err(format!("there may be more tours: {reason}"))),
                _ => Ok(None),
            }
        })?;
        Ok(Self(Mutex::new(State::Running(worker))))
    }

    /// The next tour, or `None` once there is certainly no other.
    fn next<'py>(&self, py: Python<'py>, problem: &Problem) -> PyResult<Option<Bound<'py, PyList>>> {
        // Waiting for the lock would hold the GIL, which its owner needs.
        let mut state = match self.0.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(PyRuntimeError::new_err("another thread is reading these tours"));
            }
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Ok(state) => state,
        };
        let next = match &mut *state {
            State::Running(worker) => {
                worker.next(py).and_then(|tour| tour.map(|tour| problem.tour(py, &tour)).transpose())
            }
            State::Complete => Ok(None),
            State::CutShort => Err(UnknownError::new_err("there may be more tours: the search was ended early")),
        };
        match next {
            Ok(Some(_)) => {}
            Ok(None) => *state = State::Complete,
            Err(_) => *state = State::CutShort,
        }
        next
    }
}

impl Drop for State {
    fn drop(&mut self) {
        if let Self::Running(worker) = self {
            worker.cancel();
        }
    }
}
