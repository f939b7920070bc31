//! The SAT engine: the whole problem in one encoding, on one solver.

use fastrand::Rng;
use ktour_backend::{Builtin, Solver, Verdict};
use ktour_board::{Problem, Square};
use ktour_model::step::{self, Step};
use ktour_model::{Breaking, Size, StepOptions, edge};
use ktour_search::Factor;
use ktour_stop::Stop;

use crate::case::{Case, End};
use crate::lazy::{Answer, Lazy};
use crate::{Encoding, Options, SatSolver, SymmetryBreaking};

fn solver(options: &Options) -> Box<dyn Solver> {
    let builtin = match options.solver {
        SatSolver::Varisat => Builtin::Varisat,
        SatSolver::Splr => Builtin::Splr,
        SatSolver::Batsat => Builtin::Batsat,
    };
    builtin.create(options.seed)
}

fn step_options(options: &Options) -> StepOptions {
    let breaking = match options.symmetry {
        SymmetryBreaking::None => Breaking::None,
        SymmetryBreaking::Fast => Breaking::Fast,
    };
    StepOptions { breaking, ..StepOptions::default() }
}

/// The size of the formula in the chosen encoding.
pub(crate) fn estimate(problem: &Problem, options: &Options) -> Size {
    match options.encoding {
        Encoding::Step => step::estimate(problem, &step_options(options)),
        Encoding::Edge => edge::estimate(problem),
    }
}

/// The squares of a tour by the step encoding, or `None` if the formula has no model.
pub(crate) fn by_steps(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Vec<Square>>, End> {
    let mut solver = solver(options);
    stop.report("encoding", 0, None);
    let step = Step::encode(problem, &step_options(options), &mut *solver, stop)?;
    stop.report("solving", 0, None);
    Ok(match solver.solve(stop)? {
        Verdict::Sat(model) => Some(step.decode(&model)),
        Verdict::Unsat => None,
    })
}

/// A Hamiltonian cycle by the edge encoding.
pub(crate) fn by_edges(case: &Case, options: &Options, rng: Rng, stop: &Stop) -> Result<Factor, End> {
    let all: Vec<_> = case.circuit.graph.vertices().collect();
    stop.report("encoding", 0, None);
    let mut lazy = Lazy::new((&case.circuit, &all), solver(options), None, rng, stop)?;
    stop.report("solving", 0, None);
    match lazy.run(None, stop)? {
        Answer::Tour(factor) => Ok(factor),
        Answer::Refuted => Err(lazy.into_exhaustion()),
        Answer::Consistent | Answer::Paused => Err(End::GaveUp),
    }
}
