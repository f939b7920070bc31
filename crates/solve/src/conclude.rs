//! Checks what presolve or an engine found, and turns it into an outcome.
//!
//! Every tour passes the verifier. Every witness of infeasibility passes the proof checker, whether or not a proof was
//! asked for. The refutation of a search costs as much to check as to find, so it is checked only on request.

use ktour_engines::presolve::geometric;
use ktour_engines::{Answer, EngineKind, GaveUp, Halt, Instance, Job, Refutation, SolveError, Termination};
use ktour_problem::{Invariant, Problem, Square};
use ktour_stop::{Phase, PhaseGuard};
use ktour_verify::proof::{Asymmetry, Step};
use ktour_verify::{Obstruction, Proof, Tour};

use crate::prove::{ProveError, Prover};
use crate::witness::WitnessSource;
use crate::{Evidence, Outcome, Reason, Solution, explain};

/// The result of one of the planner's stages. It has no outcome if the problem is still open.
pub(crate) type Settled = Result<Option<Outcome>, SolveError>;

/// Runs a search, which always settles the problem.
pub(crate) fn search<'a>(
    job: &mut Job<'a>,
    search: impl FnOnce(&mut Job<'a>) -> Result<Answer, Termination>,
) -> Settled {
    match search(job) {
        Ok(Answer::Feasible(engine, candidate)) => match job.verify(engine, candidate) {
            Ok(tour) => Ok(Some(Outcome::Found(Solution { tour, engine }))),
            Err(termination) => terminated(job, termination),
        },
        Ok(Answer::Infeasible(engine, refutation)) => refuted(job, engine, refutation),
        Err(termination) => terminated(job, termination),
    }
}

/// Runs tests for obstructions, which settle the problem if they find one or are stopped.
pub(crate) fn tests<'a>(job: &mut Job<'a>, tests: impl FnOnce(&mut Job<'a>) -> Result<(), Halt>) -> Settled {
    tests(job).map_or_else(|halt| terminated(job, halt.into()), |()| Ok(None))
}

/// Settles the problem by the first of these obstructions that follows from its geometry, if any does.
pub(crate) fn first_geometric(job: &Job, obstructions: &[Obstruction]) -> Settled {
    let Some(found) = obstructions.iter().find(|&it| geometric::holds(it, job.problem)) else { return Ok(None) };
    let reason = explain::geometric(job.problem, found).with_witness(WitnessSource::geometric(job.problem, found));
    witnessed(job, reason, prover(job).of_step(Step::Conclude(found.clone())))
}

/// Settles a problem whose drawing cannot have its symmetry.
pub(crate) fn asymmetry(job: &Job, invariant: Invariant, asymmetry: Asymmetry) -> Settled {
    let reason = explain::symmetry::asymmetry(job.problem, invariant, asymmetry);
    witnessed(job, reason, prover(job).of_step(Step::Asymmetry(asymmetry)))
}

/// Settles a problem by a witness among its clues, given the result of checking that witness.
pub(crate) fn clue_witness(job: &Job, reason: Reason, check: Result<(), ProveError>) -> Settled {
    match check {
        Ok(()) => with_clue_proof(job, reason.with_evidence(Evidence::CheckedWitness)),
        // The checker's limits are no fault of the witness.
        Err(ProveError::TooLarge(_)) => with_clue_proof(job, reason),
        Err(error) => unproved(error),
    }
}

/// Settles a problem that is known to have no tour. A proof, if one is wanted, is found afresh by numbering the squares.
pub(crate) fn with_clue_proof(job: &Job, reason: Reason) -> Settled {
    proved_on_request(job, reason, Prover::clues)
}

fn refuted(job: &mut Job, engine: EngineKind, refutation: Refutation) -> Settled {
    let _phase = checking(job);
    let (problem, searched) = (job.problem, explain::searched(job.problem).with_engine(engine));
    // Naming the clues at fault takes the cp engine, for which these two have not made sure of room.
    let has_room_for_cp = !matches!(job.options.engine, EngineKind::Sat | EngineKind::Backtrack);
    match refutation {
        Refutation::Exhausted { .. } if problem.is_magic() => impossible(searched),
        Refutation::Exhausted { .. } if problem.is_uncrossed() || !problem.order().is_empty() => {
            with_clue_proof(job, searched)
        }
        Refutation::Exhausted { work } if !problem.clues().is_empty() && has_room_for_cp => {
            with_clue_proof(job, explain::clues::conflict(problem, work, &job.stop.unrecorded()).with_engine(engine))
        }
        Refutation::Exhausted { .. } => impossible(searched),
        Refutation::Unverified { program } => impossible(explain::unverified(&program).with_engine(engine)),
        Refutation::Checked(proof) => impossible(searched.with_proof(proof)),
        Refutation::Shortened { cuts } => {
            proved_on_request(job, explain::shortened().with_engine(engine), |prover| prover.shortened(cuts))
        }
        Refutation::Clausal(steps) => {
            let Instance { legend, journal, .. } = job.take_instance();
            proved_on_request(job, searched, |prover| prover.cdcl(&legend, &journal, steps))
        }
        Refutation::Elimination(order) => {
            let Instance { legend, journal, .. } = job.take_instance();
            proved_on_request(job, searched, |prover| prover.elimination(&legend, &journal, order))
        }
        Refutation::EdgeFormula { window, cuts } => {
            let instance = job.take_instance();
            let reason = explain::window(&instance, &window).map_or(searched, |reason| {
                reason.with_engine(engine).with_witness(WitnessSource::window(&instance.legend, &window))
            });
            proved_on_request(job, reason, |prover| prover.exhaustion(&instance, window, cuts))
        }
    }
}

fn terminated(job: &mut Job, termination: Termination) -> Settled {
    match termination {
        Termination::Obstructed(obstruction) => {
            let _phase = checking(job);
            let (instance, obstruction) = job.take_instance().plainest(obstruction);
            // The explanation takes the obstruction on trust, so the check comes first.
            match prover(job).obstruction(&instance, obstruction.clone()) {
                Err(error @ (ProveError::Stopped(_) | ProveError::Rejected(_))) => unproved(error),
                proof => {
                    let reason = explain::obstruction(&instance, &obstruction);
                    witnessed(job, reason.with_witness(WitnessSource::obstruction(instance, obstruction)), proof)
                }
            }
        }
        Termination::Stopped(stopped) => Ok(Some(Outcome::Unknown(stopped.into()))),
        Termination::GaveUp(cause) => Ok(Some(Outcome::Unknown(explain::gave_up(job.options.engine, cause)))),
        Termination::DeadEnd(squares) => {
            let reason = explain::gave_up(job.options.engine, GaveUp::Stalled);
            Ok(Some(Outcome::Unknown(reason.with_walk(verified_walk(job.problem, squares)?))))
        }
        Termination::Failed(error) => Err(error),
    }
}

/// Checks the moves of a walk that failed. It may miss the problem's ends and rules, so those are left out.
fn verified_walk(problem: &Problem, squares: Vec<Square>) -> Result<Tour, SolveError> {
    let rejected = |fault: &dyn std::fmt::Display| SolveError::Internal(format!("a walk was rejected: {fault}"));
    let bare = problem.to_builder().to_bare();
    Tour::verify_partial(&bare.map_err(|error| rejected(&error))?, squares).map_err(|fault| rejected(&fault))
}

/// Settles the problem by a witness, given its checked proof. The proof is kept only if it was asked for.
fn witnessed(job: &Job, reason: Reason, proof: Result<Proof, ProveError>) -> Settled {
    match proof {
        Ok(proof) if job.options.proof => impossible(reason.with_proof(proof)),
        Ok(_) => impossible(reason.with_evidence(Evidence::CheckedWitness)),
        // The checker's limits withhold only an answer that must come with a proof.
        Err(ProveError::TooLarge(_)) if !job.options.proof => impossible(reason),
        Err(error) => unproved(error),
    }
}

fn proved_on_request<'a>(
    job: &Job<'a>,
    reason: Reason,
    prove: impl FnOnce(Prover<'a>) -> Result<Proof, ProveError>,
) -> Settled {
    let _phase = checking(job);
    if job.options.proof { witnessed(job, reason, prove(prover(job))) } else { impossible(reason) }
}

/// Enters the phase in which the reason that there is no tour is checked and explained.
fn checking<'a>(job: &Job<'a>) -> PhaseGuard<'a> {
    job.stop.during(if job.options.proof { Phase::Prove } else { Phase::Verify })
}

fn prover<'a>(job: &Job<'a>) -> Prover<'a> {
    Prover::new(job.problem, job.stop)
}

fn impossible(reason: Reason) -> Settled {
    Ok(Some(Outcome::Impossible(reason)))
}

/// An answer whose check did not succeed is withheld.
fn unproved(error: ProveError) -> Settled {
    match error {
        ProveError::Stopped(stopped) => Ok(Some(Outcome::Unknown(stopped.into()))),
        ProveError::TooLarge(cause) => Err(SolveError::Solver(cause)),
        ProveError::Rejected(cause) => Err(SolveError::Internal(cause)),
    }
}

#[cfg(test)]
mod tests {
    use ktour_engines::{Candidate, Options};
    use ktour_problem::{Board, Problem};
    use ktour_stop::Stop;

    use super::*;

    #[test]
    fn a_false_witness_or_tour_is_an_internal_error_even_without_a_proof() {
        let problem = Problem::builder(Board::new(6, 6).unwrap()).closed(true).build().unwrap();
        let (options, stop) = (Options::default(), Stop::never());
        let obstructions = [Obstruction::FewMoves(7), Obstruction::Subtour(0), Obstruction::Separator(vec![8, 13])];
        let false_tour = Answer::Feasible(EngineKind::Cp, Candidate::Squares(problem.board().squares().collect()));
        for result in obstructions.map(|it| Err(Termination::Obstructed(it))).into_iter().chain([Ok(false_tour)]) {
            let settled = search(&mut Job::new(&problem, &options, &stop), |_| result);
            assert!(matches!(settled, Err(SolveError::Internal(_))), "{settled:?}");
        }
    }
}
