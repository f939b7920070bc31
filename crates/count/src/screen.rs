//! What is settled before any counting: whether the solver rules out a tour, and whether the problem is too large.

use ktour_graph::{Circuit, Graph};
use ktour_solve::{Engine, Options, Outcome, Reason, ReasonKind, SolveError};
use ktour_stop::Bytes;
use ktour_verify::Tour;

use crate::rules;
use crate::task::{Abort, Task};

/// The most squares. Nearly all problems that are far smaller than this are already beyond any count.
const MAX_SQUARES: u64 = 10_000_000;

/// The most squares for the CP engine, whose position domains grow as the square of their number.
const MAX_CP_SQUARES: u64 = 100_000;

/// About how much memory the indexed circuit and the edge states take for each slot of the graph.
const SLOT_BYTES: u128 = 24;

/// Fails if the problem is too large, or if presolve finds an obstruction. It starts no search, since a count finds a
/// zero by itself.
pub(crate) fn presolve(task: Task) -> Result<(), Abort> {
    let options = admit(task)?;
    no_obstruction(ktour_solve::presolve(task.problem, &options, task.stop))?;
    Ok(task.stop.check()?)
}

/// A tour, unless the solver gives up. Fails if the problem is too large, or has no tour.
pub(crate) fn first_tour(task: Task) -> Result<Option<Tour>, Abort> {
    let tour = interpret(ktour_solve::solve(task.problem, &admit(task)?, task.stop))?;
    task.stop.check()?;
    Ok(tour)
}

/// The options to give the solver. A reason that needs no graph comes before a refusal, on a board of any size.
fn admit(task: Task) -> Result<Options, Abort> {
    let options = Options { engine: Engine::Auto, presolve: true, proof: false, ..task.options.clone() };
    no_obstruction(ktour_solve::at_a_glance(task.problem, &options, task.stop))?;
    check_size(task).map(|()| options)
}

fn no_obstruction(answer: Result<Option<Reason>, SolveError>) -> Result<(), Abort> {
    answer.map_err(Abort::Failed)?.map(Abort::Infeasible).map_or(Ok(()), Err)
}

/// Counting can go on where the solver gives up or declines, but not where it has failed.
fn interpret(answer: Result<Outcome, SolveError>) -> Result<Option<Tour>, Abort> {
    match answer {
        Ok(Outcome::Found(solution)) => Ok(Some(solution.into_tour())),
        Ok(Outcome::Impossible(reason)) => Err(Abort::Infeasible(reason)),
        Ok(Outcome::Unknown(_)) | Err(SolveError::TooLarge(_) | SolveError::Unsupported(_)) => Ok(None),
        Err(error) => Err(Abort::Failed(error)),
    }
}

fn check_size(Task { problem, options, .. }: Task) -> Result<(), Abort> {
    let (squares, slots, needs_cp) =
        (problem.square_count(), Circuit::slot_bound(problem), !rules::fit_circuit(problem));
    let too_large = |limit: String| {
        let text = format!("a board of {squares} squares is too large to count or list: the limit is {limit}");
        Err(Abort::Failed(SolveError::TooLarge(text)))
    };
    let bytes = SLOT_BYTES * slots + if needs_cp { u128::from(squares).pow(2) / 8 } else { 0 };
    if needs_cp && squares > MAX_CP_SQUARES {
        too_large(format!("{MAX_CP_SQUARES} squares under these rules"))
    } else if squares > MAX_SQUARES {
        too_large(format!("{MAX_SQUARES} squares"))
    } else if slots > Graph::MAX_SLOTS.into() {
        too_large(format!("{} moves and holes", Graph::MAX_SLOTS / 4))
    } else if bytes > options.memory.into() {
        let text =
            format!("memory limit of {} reached: the moves alone take {}", Bytes(options.memory.into()), Bytes(bytes));
        Err(Abort::Unknown(Reason::new(ReasonKind::Memory, text)))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tour_that_the_verifier_rejected_is_not_hidden() {
        let rejected = interpret(Err(SolveError::Internal("the tour was rejected".into())));
        assert!(matches!(rejected, Err(Abort::Failed(SolveError::Internal(_)))));
        assert!(matches!(no_obstruction(Err(SolveError::Internal("bad witness".into()))), Err(Abort::Failed(_))));
        assert!(matches!(interpret(Err(SolveError::TooLarge("no room".into()))), Ok(None)));
    }
}
