//! Any tour, the best tour or the longest path.

use std::ops::ControlFlow;
use std::time::Duration;

use ktour::host::{self, GOAL_TIMEOUT, Method, Stop};
use ktour::optimize::{Goal, Objective};
use ktour::{Engine, Evidence, Outcome, Reason, SatSolver, SolveError, Solver, Square, Statistics, TieBreak};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::{bad_value, keyword, search_failed};
use crate::fields::{self, Fields, text};
use crate::keywords::{DEFAULTS, Keywords};
use crate::problem::Problem;
use crate::worker;

/// Most small problems take less time than starting a thread does, so they first get this long on the caller's.
const TRIAL: Duration = Duration::from_millis(2);

/// The most squares of a problem that gets a trial.
const TRIAL_SQUARES: u64 = 2500;

#[pyfunction]
pub fn find_tour<'py>(py: Python<'py>, problem: &Problem, keywords: Keywords<'py>) -> PyResult<Fields<'py>> {
    let method = Method {
        engine: keywords.choice("engine", Engine::ALL, Engine::name)?,
        solver: keywords.choice("solver", SatSolver::ALL, SatSolver::name)?,
        solver_cmd: keywords.parsed("solver_cmd")?,
        warm_start: keywords.switch("warm_start")?,
        tie_break: keywords.choice("tie_break", TieBreak::ALL, TieBreak::name)?,
        attempts: keywords.positive("attempts")?,
        no_presolve: keywords.switch("no_presolve")?,
        ..keywords.formula()?
    };
    let (proof, stats, longest) = (keywords.switch("proof")?, keywords.switch("stats")?, keywords.switch("longest")?);
    let objective = keywords.choice("optimize", Objective::ALL, Objective::name)?;
    let goal = objective.map(Goal::Minimize).or(longest.then_some(Goal::Longest));
    let clashes = [
        ("solver_cmd", "solver=", method.solver_cmd.is_some() && method.solver.is_some()),
        ("longest", "optimize=", longest && objective.is_some()),
        ("proof", "optimize= or longest=", proof && goal.is_some()),
        ("stats", "optimize= or longest=", stats && goal.is_some()),
    ];
    if let Some((name, other, _)) = clashes.into_iter().find(|clash| clash.2) {
        return Err(bad_value(name, format_args!("this does not go with {other}")));
    }
    let solver = keywords.into_solver(goal.map(|_| GOAL_TIMEOUT))?.proof(proof);
    let solver = method.configure(solver, keyword).map_err(PyValueError::new_err)?;
    match goal {
        Some(goal) => find_best(py, problem, solver, goal),
        None => find_any(py, problem, solver, matches!(method.engine(keyword), Ok(None | Some(Engine::Auto))), stats),
    }
}

fn find_any<'py>(
    py: Python<'py>,
    problem: &Problem,
    solver: Solver,
    is_auto: bool,
    stats: bool,
) -> PyResult<Fields<'py>> {
    let inner = problem.inner.clone();
    let quick = if is_auto && !stats { py.detach(|| trial(&solver, &inner))? } else { None };
    let search = move |solver: &Solver| match stats {
        true => solver.solve_with_statistics(&inner).map(|(outcome, statistics)| (outcome, Some(statistics))),
        false => solver.solve(&inner).map(|outcome| (outcome, None)),
    };
    let (outcome, statistics) = match quick {
        Some(outcome) => (outcome, None),
        None => worker::run(py, solver, move |solver| search(solver).map_err(search_failed))?,
    };
    let (fields, solution) = answer_fields(py, problem, &outcome)?;
    if let Some(solution) = solution {
        fields.set_item("tour", problem.tour(py, solution.tour())?)?;
        fields.set_item("engine", solution.engine().name())?;
    }
    if let Some(statistics) = statistics {
        fields.set_item("stats", statistics_dict(py, &statistics)?)?;
    }
    Ok(fields)
}

/// The outcome of a search that ends within [`TRIAL`], and so is the one that it would have without that limit.
fn trial(solver: &Solver, problem: &ktour::Problem) -> PyResult<Option<Outcome>> {
    // The advice on a beginning takes a share of the time that is left, so a shorter limit could change it.
    if problem.square_count() > TRIAL_SQUARES || !problem.beginning().is_empty() {
        return Ok(None);
    }
    let deadline = Stop::after(TRIAL);
    let outcome = worker::guarded(|| Ok(host::supervised(solver.clone(), &deadline).solve(problem)))?;
    if deadline.check().is_ok() { outcome.map(Some).map_err(search_failed) } else { Ok(None) }
}

fn find_best<'py>(py: Python<'py>, problem: &Problem, solver: Solver, goal: Goal) -> PyResult<Fields<'py>> {
    let inner = problem.inner.clone();
    let refused = move |error| match (&error, goal) {
        (SolveError::Unsupported(_), Goal::Minimize(_)) => bad_value("optimize", error),
        _ => search_failed(error),
    };
    let go_on = |_: &_| ControlFlow::Continue(());
    let outcome = worker::run(py, solver, move |solver| solver.improve(&inner, goal, go_on).map_err(refused))?;
    let (fields, best) = answer_fields(py, problem, &outcome)?;
    if let Some(best) = best {
        fields.set_item("tour", problem.tour(py, best.tour())?)?;
        fields.set_item("engine", best.engine())?;
        fields.set_item("value", best.value())?;
        fields.set_item("bound", best.bound())?;
        fields.set_item("optimal", best.is_optimal())?;
    }
    Ok(fields)
}

/// The status, and all that comes with a reason.
fn answer_fields<'py, 'a, T>(
    py: Python<'py>,
    problem: &Problem,
    outcome: &'a Outcome<T>,
) -> PyResult<(Fields<'py>, Option<&'a T>)> {
    let (fields, found) = fields::of_outcome(py, outcome)?;
    if let Outcome::Impossible(reason) | Outcome::Unknown(reason) = outcome {
        fields.set_item("engine", reason.engine().map(Engine::name))?;
        fields.set_item("evidence", reason.evidence().map(Evidence::name))?;
        fields.set_item("completable", reason.completable())?;
        fields.set_item("walk", reason.walk().map(|walk| problem.tour(py, walk)).transpose()?)?;
        fields
            .set_item("proof", reason.proof().map(|proof| py.detach(|| text(|out| proof.write(out)))).transpose()?)?;
    }
    if let Outcome::Impossible(reason) = outcome {
        fields.set_item("obstruction", Witness(reason.clone()))?;
    }
    Ok((fields, found))
}

fn statistics_dict<'py>(py: Python<'py>, statistics: &Statistics) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (phase, time) in statistics.phases() {
        dict.set_item(format!("{}_seconds", phase.name()), time.as_secs_f64())?;
    }
    statistics.counters().try_for_each(|(counter, count)| dict.set_item(counter.name(), count)).map(|()| dict)
}

/// A reason that there is no tour. What it points at is worked out only on request.
#[pyclass(frozen, module = "ktour._native")]
pub struct Witness(Reason);

#[pymethods]
impl Witness {
    /// The labelled groups of squares, the forced moves, and the moves within the components of a separator.
    fn marks<'py>(&self, py: Python<'py>, problem: &Problem) -> PyResult<[Bound<'py, PyList>; 3]> {
        let reason = self.0.clone();
        let witness = worker::run(py, DEFAULTS.clone(), move |_| Ok(reason.witness()))?;
        let group = |(label, squares): (_, &[Square])| Ok((label, problem.list(py, squares.iter().copied())?));
        let moves = |moves: &[(Square, Square)]| {
            let pair = |&(from, to)| Ok((problem.object(py, from)?, problem.object(py, to)?));
            PyList::new(py, moves.iter().map(pair).collect::<PyResult<Vec<_>>>()?)
        };
        let groups = PyList::new(py, witness.groups().map(group).collect::<PyResult<Vec<_>>>()?)?;
        Ok([groups, moves(witness.forced_moves())?, moves(witness.component_moves())?])
    }
}
