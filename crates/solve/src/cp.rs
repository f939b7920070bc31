//! The CP engine on a problem.

use fastrand::Rng;
use ktour_board::{Problem, Square};
use ktour_stop::Stop;

use crate::case::{Case, End};
use crate::{Options, warm};

/// The squares of a tour, or `None` if there is none.
pub(crate) fn search(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Vec<Square>>, End> {
    let case = Case::exact(problem);
    let guide = if options.warm_start { warm::edges(&case, options, stop)? } else { Vec::new() };
    let cycle = ktour_search::cp::search(&case.circuit, &guide, Rng::with_seed(options.seed), stop)?;
    Ok(cycle.map(|cycle| case.legend.squares_of(cycle).collect()))
}
