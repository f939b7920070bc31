//! The planner and the SAT loops: from a problem to its answer.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod case;
mod clues;
mod complete;
mod conclude;
mod construct;
mod cp;
mod exhibit;
mod explain;
mod invariant;
mod lazy;
mod limits;
mod metered;
mod options;
mod outcome;
mod planner;
mod prove;
mod sat;
mod warm;

pub use exhibit::Witness;
pub use ktour_backend::{CommandError, SolverCommand};
pub use options::{AtMostOne, Encoding, Engine, Options, SatSolver, SymmetryBreaking, UnknownChoice};
pub use outcome::{Outcome, Reason, Solution, SolveError, stop_reason};
pub use planner::solve;
pub use sat::model_options;
