//! Problems with invariant.

use ktour_board::Problem;
use ktour_stop::Stop;

use crate::{Options, Outcome, SolveError};

/// The answer, or `None` if the general engines are to go on.
pub(crate) fn answer(_: &Problem, _: &Options, _: &Stop) -> Result<Option<Outcome>, SolveError> {
    Ok(None)
}
