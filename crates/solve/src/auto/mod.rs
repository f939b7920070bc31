//! The portfolios of the auto engine, one for each class of problem. Each is complete, within the limits of memory.

pub(crate) mod clausal;
pub(crate) mod clues;
mod contraction;
pub(crate) mod general;
pub(crate) mod routes;
mod subproblems;
pub(crate) mod symmetric;

use std::num::NonZeroUsize;

use ktour_engines::{Answer, Engine, GaveUp, SolveError, Termination};
use ktour_stop::{Stop, Stopped};

use crate::portfolio::{Portfolio, Turn};
use crate::prove::ProveError;

/// How the member that ends a portfolio ended.
type Ending = Result<Answer, Termination>;

/// Has `engine` take one step as its turn.
fn take_turn(engine: &mut impl Engine, budget: u64, stop: &Stop) -> Result<Turn<Ending>, Stopped> {
    let before = engine.work();
    let step = engine.step(budget, stop);
    as_turn(step, engine.work() - before)
}

/// The result of a step as a turn that counts for `work`. An engine that gives up leaves the others to go on.
fn as_turn(step: Result<Option<Answer>, Termination>, work: u64) -> Result<Turn<Ending>, Stopped> {
    match step.transpose() {
        None => Ok(Turn::Worked(work)),
        Some(Err(Termination::Stopped(stopped))) => Err(stopped),
        Some(Err(Termination::GaveUp(_))) => Ok(Turn::Retired),
        Some(ending) => Ok(Turn::Done(ending)),
    }
}

/// What a member has proved, or `None` if the proof is too large to check. The other members may yet find a smaller one.
fn unless_too_large<T>(proved: Result<T, ProveError>) -> Result<Option<T>, Termination> {
    match proved {
        Ok(value) => Ok(Some(value)),
        Err(ProveError::TooLarge(_)) => Ok(None),
        Err(ProveError::Stopped(stopped)) => Err(stopped.into()),
        Err(ProveError::Rejected(cause)) => Err(SolveError::Internal(cause).into()),
    }
}

/// Runs a portfolio that has a complete member, and so lacks an answer only if its work is limited.
fn run_complete(portfolio: Portfolio<Ending>, threads: NonZeroUsize, stop: &Stop) -> Ending {
    portfolio.run(threads, stop)?.unwrap_or(Err(GaveUp::OutOfWork.into()))
}
