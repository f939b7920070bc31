//! The CP engine on a problem.

use fastrand::Rng;
use ktour_engines::cp::{Finding, Space};
use ktour_problem::{Problem, Square};
use ktour_stop::Stop;

use crate::case::{Case, End};
use crate::{Options, warm};

/// The squares of a tour, or `None` if there is none.
pub(crate) fn search(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Vec<Square>>, End> {
    Ok(measured(problem, options, stop)?.0)
}

/// [`search`], with the work that it took.
pub(crate) fn measured(problem: &Problem, options: &Options, stop: &Stop) -> Result<(Option<Vec<Square>>, u64), End> {
    let space = Space::new(problem);
    let mut finder = space.finder(Rng::with_seed(options.seed), stop)?;
    if options.warm_start {
        let case = if space.is_directed() { Case::exact(problem) } else { Case::plain(problem) };
        finder.guide(&warm::edges(&case, options, stop)?);
    }
    match finder.run(u64::MAX)? {
        Finding::Tour(tour) => Ok((Some(tour), finder.work())),
        Finding::None => Ok((None, finder.work())),
        Finding::Undecided => Err(End::GaveUp),
    }
}
