//! Tour problems as formulas, and assignments back as squares. Nothing here calls a solver.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

pub mod edge;
mod options;
pub mod step;

pub use ktour_cnf::Size;
pub use options::{Breaking, StepOptions};
