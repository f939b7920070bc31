//! The planner and the SAT loops: from a problem to its answer.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod case;
mod clues;
mod complete;
mod conclude;
mod construct;
mod cp;
mod explain;
mod invariant;
mod lazy;
mod limits;
mod metered;
mod options;
mod outcome;
mod planner;
pub mod portfolio;
mod prove;
mod reason;
mod sat;
mod warm;
mod witness;

pub use ktour_backend::{CommandError, SolverCommand};
pub use options::{AtMostOne, Encoding, Engine, Options, SatSolver, SymmetryBreaking, UnknownChoice};
pub use outcome::{Outcome, Solution, SolveError};
pub use planner::{at_a_glance, presolve, solve};
pub use reason::{Evidence, Reason, ReasonKind, stop_reason};
pub use sat::model_options;
pub use witness::Witness;
