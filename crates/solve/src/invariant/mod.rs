//! Tours whose drawing has a symmetry.
//!
//! Such a tour is fixed by its course through a half or a quarter of the board. Repair looks for that course, and
//! what it leaves goes to the edge formula, which is complete.

mod explain;
mod lazy;
mod orbits;
mod quotient;
mod repair;
mod unfold;

use fastrand::Rng;
use ktour_backend::Builtin;
use ktour_engines::presolve::geometric;
use ktour_model::edge;
use ktour_problem::{Invariant, Problem};
use ktour_stop::{Stop, Stopped};

use crate::ReasonKind;
use crate::case::{Case, End};
use crate::{Encoding, Engine, Options, Outcome, SatSolver, Solution, SolveError, conclude, limits, prove, sat, warm};
use lazy::Method;
use orbits::Orbits;
use repair::Repair;

/// The attempts at repair before the complete search begins, and those of the repair engine alone.
const FIRST_ATTEMPTS: u64 = 6;
const ALL_ATTEMPTS: u64 = 200;

/// The answer, or `None` if the general engines are to go on.
pub(crate) fn answer(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Outcome>, SolveError> {
    let Some(invariant) = problem.invariant() else { return Ok(None) };
    if let Some(asymmetry) = options.presolve.then(|| geometric::find_asymmetry(problem)).flatten() {
        return match options.proof.then(|| prove::asymmetry(problem, asymmetry, stop)).transpose() {
            Ok(proof) => {
                Ok(Some(Outcome::Impossible(explain::reason(problem, invariant, asymmetry).with_proof(proof))))
            }
            Err(end) => conclude::outcome(None, end, options, stop).map(Some),
        };
    }
    if options.engine == Engine::Warnsdorff {
        let text = "the warnsdorff engine cannot keep a drawing symmetric; use --engine auto";
        return Err(SolveError::Unsupported(text.into()));
    }
    // These keep the symmetry themselves, and clues are beyond a search for a cycle.
    let by_model = options.engine == Engine::Sat && options.encoding != Encoding::Edge;
    if by_model || options.engine == Engine::Cp || !problem.clues().is_empty() {
        return Ok(None);
    }
    limits::check_graph(problem, options)?;
    if options.engine == Engine::Sat {
        limits::check_formula(&edge::estimate(problem), options)?;
    }
    let mut case = None;
    match search(problem, invariant, &mut case, options, stop) {
        Ok(solution) => Ok(Some(Outcome::Found(solution))),
        Err(end) => Ok(Some(match conclude::outcome(case, end, options, stop)? {
            Outcome::Impossible(reason) if reason.kind() == ReasonKind::Search => {
                Outcome::Impossible(explain::searched(invariant).with_proof(reason.proof().cloned()))
            }
            outcome => outcome,
        })),
    }
}

/// Leaves in `case` the one that a refutation is about.
fn search(
    problem: &Problem,
    invariant: Invariant,
    case: &mut Option<Case>,
    options: &Options,
    stop: &Stop,
) -> Result<Solution, End> {
    let (mut rng, by_sat) = (Rng::with_seed(options.seed), options.engine == Engine::Sat);
    let orbits = Orbits::new(problem, invariant, stop)?;
    let mut repair = orbits.map(|orbits| Repair::new(orbits, rng.fork(), stop)).transpose()?;
    let mut attempt = |count| -> Result<_, Stopped> {
        let tour = repair.as_mut().map(|repair| repair.search(count, stop)).transpose()?.flatten();
        Ok(tour.map(|tour| Solution { tour, engine: Engine::Repair }))
    };
    if let Some(solution) = attempt(if by_sat { 0 } else { FIRST_ATTEMPTS })? {
        return Ok(solution);
    }
    let case = case.insert(Case::exact(problem));
    if options.presolve {
        case.presolve(&mut rng, stop)?;
    }
    if options.engine == Engine::Repair {
        return attempt(ALL_ATTEMPTS)?.ok_or(End::GaveUp);
    }
    let method = if by_sat {
        let hint = if options.warm_start { warm::phases(case, options, stop)? } else { None };
        Method { solver: sat::solver(options), hint, rivalry: false }
    } else if limits::formula_fits(&edge::estimate(problem), SatSolver::Batsat, options) {
        Method { solver: Builtin::Batsat.create(options.seed), hint: None, rivalry: true }
    } else {
        return attempt(ALL_ATTEMPTS)?.ok_or(End::Stopped(Stopped::Memory(options.memory)));
    };
    lazy::search(case, method, repair, stop)
}
