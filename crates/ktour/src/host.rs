//! What ktour's own front ends need beyond the public library: their shared defaults, the means to hold a whole process
//! to its limits, files as plain text, and the envelope of the JSON. Nothing here is stable.

pub use ktour_formats::{
    Boards, Content, Envelope, GraphLines, TOUR_LIMIT, clue_puzzle, parse_size_range, read_text, read_text_file,
    read_tour_file, read_tour_text, write_buffered, write_gzip,
};
use ktour_problem::Problem;
pub use ktour_problem::notation;
pub use ktour_slide::Aim;
use ktour_slide::{Metric, Observer, Puzzle, Report};
use ktour_solve::{Reason, SolveError};
pub use ktour_stop::{Encoded, Progress, Recorder, Stop, Stopwatch, Verbosity, threads};

use crate::cancel::CancelHandle;
pub use crate::flags::{flag, spell, with_flags};
pub use crate::formula::decode::Doubt;
use crate::formula::{DecodeError, Decoded, EncodeError, StoredFormula, encode};
pub use crate::limits::{GOAL_TIMEOUT, STACK, TIME_PER_TRAY, TRAY_FILE_LIMIT, parse_bytes};
pub use crate::machine::resident_memory;
pub use crate::method::Method;
use crate::solver::Solver;

/// Makes every task of `solver` poll `stop`, and report its progress there.
pub fn supervised(solver: Solver, stop: &Stop) -> Solver {
    solver.cancel_on(&CancelHandle(stop.clone()))
}

/// The stop condition that a task of `solver` would have, for work that the program does itself.
pub fn stop(solver: &Solver) -> Stop {
    solver.stop()
}

/// Why there is no tour, if that can be seen in constant memory, without listing the moves.
pub fn at_a_glance(solver: &Solver, problem: &Problem) -> Result<Option<Reason>, SolveError> {
    ktour_solve::at_a_glance(problem, solver.options(), &solver.stop())
}

/// [`Solver::decode`], together with any reason to think that an UNSAT is the fault of symmetry breaking.
pub fn decode(
    solver: &Solver,
    formula: StoredFormula<'_>,
    answer: &str,
) -> Result<(Decoded, Option<Doubt>), DecodeError> {
    solver.decode_with_doubt(formula, answer)
}

/// Fails if [`Solver::encode`] would refuse `problem`, without counting its clauses.
pub fn admit_formula(solver: &Solver, problem: &Problem) -> Result<(), EncodeError> {
    encode::admit(problem, solver.options()).map(drop)
}

/// Fails if a graph of so many vertices would be too large to search, whatever its edges.
pub fn admit_vertices(solver: &Solver, count: u64) -> Result<(), SolveError> {
    ktour_solve::check_vertices(count, solver.options())
}

/// Answers a question about a sliding puzzle, and shows `observe` each better solution or bound on the way.
pub fn observe_slide(
    solver: &Solver,
    puzzle: &Puzzle,
    metric: Metric,
    aim: Aim,
    observe: Observer,
) -> Result<Report, SolveError> {
    solver.observe_slide(puzzle, metric, aim, observe)
}
