//! From a problem to its checked answer.
//!
//! The table in `planner.rs` says what runs, and in which order. The engines are in `ktour_engines`, and `auto/` holds
//! the portfolios of them that the auto engine runs. Whatever they find passes through `conclude.rs`, which has the
//! verifier or the proof checker confirm it, and `explain/` put it into words.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod auto;
mod beginning;
mod clues;
mod conclude;
mod explain;
mod outcome;
mod planner;
pub mod portfolio;
mod prove;
mod reason;
mod witness;

pub use ktour_backend::{CommandError, SatSolver, SolverCommand};
pub use ktour_cnf::{AtMostOne, UnknownChoice};
pub use ktour_engines::memory::check_vertices;
pub use ktour_engines::sat::setup::model_options;
pub use ktour_engines::{Encoding, EngineKind as Engine, Options, SolveError, TieBreak};
pub use ktour_model::SymmetryBreaking;
pub use outcome::{Outcome, Solution};
pub use planner::{at_a_glance, presolve, prove_by_clauses, solve, solve_with_drat};
pub use reason::{Evidence, Reason, ReasonKind};
pub use witness::Witness;
