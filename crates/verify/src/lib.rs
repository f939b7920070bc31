//! The checks that every answer passes, and the forms of a problem that they refer to. This crate cannot import
//! an engine.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod crossings;
pub mod drawing;
mod fault;
mod formula;
mod measures;
pub mod proof;
mod runs;
mod side_rules;
mod table;
mod tour;
mod verifier;

pub use drawing::Symmetries;
pub use fault::Fault;
pub use formula::EdgeFormula;
pub use measures::{MAX_MEASURED_SQUARES, Measures, Objective};
pub use proof::{Deduction, Obstruction, Proof};
pub use runs::Runs;
pub use table::MoveTable;
pub use tour::{Tour, runs_of, verify_runs};
pub use verifier::{MAX_DENSE_CELLS, Verified, Verifier};
