//! Tour problems as formulas, and assignments back as squares. Nothing here calls a solver.
//!
//! A problem becomes an `EncoderInput`, and a `Schedule` of the steps that each square may have. An `Encoder` writes the
//! tour, and `rules` and `breaking` add their clauses. [`edge`] stands apart, because it adds clauses while it is solved.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod arcs;
mod arithmetic;
mod breaking;
mod degrees;
pub mod edge;
mod encoding;
pub mod export;
mod instance;
mod minizinc;
mod model;
mod options;
mod rules;
mod schedule;
mod sequence;
mod spans;
mod step;
mod successor;

pub use ktour_cnf::Size;
pub use minizinc::{MAX_MINIZINC_SQUARES, write_minizinc};
pub use model::{Model, VERSION, earliest_version, estimate};
pub use options::{ModelOptions, Scheme, SymmetryBreaking};
