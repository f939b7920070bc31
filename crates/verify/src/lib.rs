//! The checks that every answer passes. This crate cannot import an engine.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod fault;
mod tour;
mod verifier;

pub use fault::Fault;
pub use tour::Tour;
pub use verifier::{Verified, Verifier};
