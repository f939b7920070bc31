//! Literals, clause sinks, cardinality encodings, DIMACS and solvers' answers.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod amo;
mod answer;
pub mod dimacs;
mod formula;
mod lit;
mod sink;
mod size;
mod token;

pub use amo::{Amo, at_most_one, exactly_one};
pub use answer::{Answer, AnswerError, AnswerFault};
pub use formula::Formula;
pub use lit::{Assignment, Lit};
pub use sink::Sink;
pub use size::Size;
