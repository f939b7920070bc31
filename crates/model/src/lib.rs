//! Tour problems as formulas, and assignments back as squares. Nothing here calls a solver.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod arcs;
mod breaking;
mod degrees;
mod drawing;
pub mod edge;
pub mod export;
mod minizinc;
mod model;
mod options;
mod route;
mod schedule;
mod spans;
mod step;
mod successor;

pub use ktour_cnf::Size;
pub use minizinc::write_minizinc;
pub use model::{Model, VERSION, estimate};
pub use options::{Breaking, ModelOptions, Scheme};
