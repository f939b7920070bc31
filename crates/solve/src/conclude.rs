//! Turns the way in which an engine ended without a tour into an answer.

use ktour_engines::presolve::geometric;
use ktour_problem::Problem;
use ktour_stop::Stop;
use ktour_verify::{Obstruction, Proof};

use crate::case::{Case, End};
use crate::{Options, Outcome, Reason, SolveError, Witness, explain, prove, sat, stop_reason};

/// The answer, if one of `rules` is seen to hold from the problem alone.
pub(crate) fn by_geometry(
    problem: &Problem,
    rules: &[Obstruction],
    options: &Options,
    stop: &Stop,
) -> Option<Result<Outcome, SolveError>> {
    let rule = rules.iter().find(|rule| geometric::holds(rule, problem))?;
    let reason = explain::geometry(problem, rule).showing(Witness::of_geometry(problem, rule));
    Some(impossible(reason, || prove::by_geometry(problem, rule.clone(), stop), options, stop))
}

/// The answer that `end` amounts to. A refutation comes with the case that it refutes.
pub(crate) fn outcome(case: Option<Case>, end: End, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    match (end, case) {
        (End::Obstructed(obstruction), Some(case)) => {
            let (case, obstruction) = case.simplest(obstruction);
            let reason =
                explain::obstruction(&case, &obstruction).showing(Witness::of_obstruction(&case, &obstruction));
            impossible(reason, || prove::obstruction(&case, obstruction, stop), options, stop)
        }
        (End::Exhausted(exhaustion), Some(case)) => {
            let hearsay = sat::hearsay(options).filter(|_| !options.proof);
            let reason = hearsay.unwrap_or_else(|| explain::exhaustion(&case, &exhaustion));
            let reason = reason.showing(Witness::of_exhaustion(&case, &exhaustion));
            impossible(reason, || prove::exhaustion(&case, exhaustion, stop), options, stop)
        }
        (End::Obstructed(_) | End::Exhausted(_), None) => Err(SolveError::Internal("a refutation of nothing".into())),
        (End::Refuted(reason), _) => Ok(Outcome::Impossible(reason)),
        (End::Stopped(stopped), _) => Ok(Outcome::Unknown(stop_reason(stopped))),
        (End::GaveUp, _) => Ok(Outcome::Unknown(explain::gave_up(options.engine))),
        (End::Failed(cause), _) => Err(SolveError::Solver(cause)),
        (End::Bug(cause), _) => Err(SolveError::Internal(cause)),
    }
}

fn impossible(
    reason: Reason,
    prove: impl FnOnce() -> Result<Proof, End>,
    options: &Options,
    stop: &Stop,
) -> Result<Outcome, SolveError> {
    match options.proof.then(prove).transpose() {
        Ok(proof) => Ok(Outcome::Impossible(reason.with_proof(proof))),
        Err(end) => outcome(None, end, options, stop),
    }
}
