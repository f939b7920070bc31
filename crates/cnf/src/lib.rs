//! Literals, clause sinks, cardinality encodings, DIMACS and solvers' answers.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

#[macro_use]
mod choice;

mod amo;
mod answer;
pub mod dimacs;
mod drat;
mod lit;
mod sink;
mod token;

pub use amo::{AtMostOne, at_most_one, at_most_one_size, exactly_one};
pub use answer::{Answer, AnswerError, AnswerFault};
pub use choice::UnknownChoice;
pub use drat::write_drat_line;
pub use lit::{Assignment, Lit};
pub use sink::{Dependent, Formula, Sink, Size};
