//! How much of a beginning can be kept, when no tour has all of it.

use ktour_engines::SolveError;
use ktour_problem::{Problem, RuleKind};
use ktour_stop::{Phase, Stop};

use crate::{Evidence, Outcome, Reason, explain};

/// The share of the time left that this may take. The rest ensures that the answer, which is known, still gets out.
const SHARE_OF_TIME: f64 = 0.8;

/// Answers a problem with a complete search.
type Solve<'a> = &'a dyn Fn(&Problem, &Stop) -> Result<Outcome, SolveError>;

/// Adds to the reason why `problem` has no tour how many squares of its beginning can be completed, if it has one.
///
/// The search goes back from the end in doubling strides, since a mistake is mostly recent, and then bisects.
pub(crate) fn advise(problem: &Problem, reason: Reason, solve: Solve, stop: &Stop) -> Result<Reason, SolveError> {
    let path = problem.beginning();
    if path.is_empty() || reason.evidence() == Some(Evidence::Unverified) {
        return Ok(reason);
    }
    let _phase = stop.during(Phase::Verify);
    let limited =
        stop.remaining().into_iter().fold(stop.unrecorded(), |stop, left| stop.within(left.mul_f64(SHARE_OF_TIME)));
    // Beginnings of fewer than `low` squares can be completed, and those of `high` or more cannot.
    let (mut low, mut high, mut stride) = (0, path.len(), 1);
    while low < high {
        let len = high - stride.min((high - low).div_ceil(2));
        match solve(&cut_to(problem, len), &limited) {
            Ok(Outcome::Found(_)) => low = len + 1,
            Ok(Outcome::Impossible(_)) => (high, stride) = (len, 2 * stride),
            Ok(Outcome::Unknown(_)) | Err(SolveError::TooLarge(_)) => {
                return Ok(explain::rules::unfinishable(problem, reason, low..=high));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(explain::rules::unfinishable(problem, reason, low..=high).with_completable(high.saturating_sub(1) as u64))
}

/// The problem with only the first `len` squares of its beginning. With none, its start is free.
fn cut_to(problem: &Problem, len: usize) -> Problem {
    let free = problem.to_builder().without(RuleKind::Beginning).free_ends().begin(problem.beginning()[..len].to_vec());
    let builder = problem.end().into_iter().fold(free, |builder, end| builder.end(end));
    builder.build().expect("a problem stays well formed with a shorter beginning")
}
