//! What the `ktour` program needs beyond the public library: the means to hold a whole process to its limits, and the
//! envelope of its JSON. Nothing here is stable.

pub use ktour_solve::stop_reason;
pub use ktour_stop::{Bytes, Encoded, Progress, Stop, Stopwatch, threads};

use crate::cancel::CancelHandle;
pub use crate::envelope::Envelope;
pub use crate::machine::resident_memory;
use crate::solver::Solver;

/// Makes every task of `solver` poll `stop`, and report its progress there.
pub fn supervised(solver: Solver, stop: &Stop) -> Solver {
    solver.cancel_on(&CancelHandle(stop.clone()))
}

/// The stop condition that a task of `solver` would have, for work that the program does itself.
pub fn stop(solver: &Solver) -> Stop {
    solver.stop()
}

/// TEMPORARY
pub fn options(solver: &Solver) -> ktour_solve::Options {
    solver.options().clone()
}
