//! The SAT engine: the whole problem in one encoding, on one solver.

use fastrand::Rng;
use ktour_backend::{Builtin, Solver, Verdict};
use ktour_cnf::Amo;
use ktour_engines::repair::Factor;
use ktour_model::{Breaking, Model, ModelOptions, Scheme, Size, edge};
use ktour_problem::{Problem, Square};
use ktour_stop::Stop;

use crate::ReasonKind;
use crate::case::{Case, End};
use crate::lazy::{Answer, Lazy};
use crate::metered::Metered;
use crate::{AtMostOne, Encoding, Engine, Options, Reason, SatSolver, SymmetryBreaking, warm};

pub(crate) fn solver(options: &Options) -> Box<dyn Solver> {
    if let Some(command) = &options.command {
        return Box::new(Metered::new(command.create(options.seed)));
    }
    let builtin = match options.solver {
        SatSolver::Varisat => Builtin::Varisat,
        SatSolver::Splr => Builtin::Splr,
        SatSolver::Batsat => Builtin::Batsat,
    };
    Box::new(Metered::new(builtin.create(options.seed)))
}

/// The formula that `options` ask for. The `edge` encoding has none, because it grows as it is solved.
pub fn model_options(options: &Options) -> Option<ModelOptions> {
    let scheme = match options.encoding {
        Encoding::Step => Scheme::Step,
        Encoding::Binary => Scheme::Binary,
        Encoding::Lfsr => Scheme::Lfsr,
        Encoding::Crt => Scheme::Crt,
        Encoding::Edge => return None,
    };
    let amo = match options.amo {
        AtMostOne::Pairwise => Amo::Pairwise,
        AtMostOne::Sequential => Amo::Sequential,
        AtMostOne::Commander => Amo::Commander,
        AtMostOne::Product => Amo::Product,
        AtMostOne::Bitwise => Amo::Bitwise,
    };
    let breaking = match options.symmetry {
        SymmetryBreaking::None => Breaking::None,
        SymmetryBreaking::Fast => Breaking::Fast,
        SymmetryBreaking::Full => Breaking::Full,
    };
    Some(ModelOptions { scheme, amo, breaking })
}

/// The size of the formula in the chosen encoding.
pub(crate) fn estimate(problem: &Problem, options: &Options) -> Size {
    model_options(options).map_or_else(|| edge::estimate(problem), |shape| ktour_model::estimate(problem, &shape))
}

/// The squares of a tour by a formula of this shape, or `None` if it has no model.
pub(crate) fn by_model(
    problem: &Problem,
    shape: &ModelOptions,
    options: &Options,
    stop: &Stop,
) -> Result<Option<Vec<Square>>, End> {
    if options.warm_start
        && let Some(tour) = warm::mend(problem, shape, options, stop)?
    {
        return Ok(Some(tour));
    }
    let mut solver = solver(options);
    stop.report("encoding", 0, None);
    let model = Model::encode(problem, shape, &mut *solver, stop)?;
    stop.report("solving", 0, None);
    Ok(match solver.solve(stop)? {
        Verdict::Sat(assignment) => Some(model.decode(&assignment)),
        Verdict::Unsat => None,
    })
}

/// A Hamiltonian cycle by the edge encoding.
pub(crate) fn by_edges(case: &Case, options: &Options, rng: Rng, stop: &Stop) -> Result<Factor, End> {
    let all: Vec<_> = case.circuit.graph.vertices().collect();
    stop.report("encoding", 0, None);
    let hint = if options.warm_start { warm::phases(case, options, stop)? } else { None };
    let mut lazy = Lazy::new((&case.circuit, &all), solver(options), hint.as_ref(), rng, stop)?;
    stop.report("solving", 0, None);
    match lazy.run(None, stop)? {
        Answer::Tour(factor) => Ok(factor),
        Answer::Refuted => Err(End::Exhausted(lazy.into_exhaustion())),
        Answer::Consistent | Answer::Paused => Err(End::GaveUp),
    }
}

/// The reason to give for a formula without a model, if an outside solver is the one who says so.
pub(crate) fn hearsay(options: &Options) -> Option<Reason> {
    let program = options.command.as_ref().filter(|_| options.engine == Engine::Sat)?.program();
    let text =
        format!("the outside solver {program:?} says that the formula has no model; this is its word, unchecked");
    Some(Reason::new(ReasonKind::SolverUnsat, text))
}
