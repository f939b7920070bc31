//! Literals, clause sinks and cardinality encodings.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod amo;
mod assignment;
mod formula;
mod lit;
mod sink;
mod size;
mod two;

pub use amo::{Amo, at_most_one, exactly_one};
pub use assignment::Assignment;
pub use formula::Formula;
pub use lit::Lit;
pub use sink::Sink;
pub use size::Size;
pub use two::{at_least_two, at_most_two};
