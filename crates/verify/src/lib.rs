//! The checks that every answer passes, and the forms of a problem that they refer to. This crate cannot import
//! an engine.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod argument;
mod circuit;
pub mod colours;
mod fault;
mod formula;
mod tour;
mod verifier;

pub use argument::{Deduction, Obstruction};
pub use circuit::{Circuit, Legend};
pub use fault::Fault;
pub use formula::EdgeFormula;
pub use tour::Tour;
pub use verifier::{Verified, Verifier};
