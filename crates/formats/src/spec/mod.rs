//! What the caller states about a problem, and how that is joined with what a file states.
//!
//! A new setting of the problem is added to `settings`, with a variant of [`Setting`](crate::Setting) to name it.
//! `demands` turns it into a rule, and `stored` compares it with a problem that a file carries. Every command, the
//! comments of a formula and the runs of a benchmark then take it from there.

mod demands;
mod names;
mod settings;
mod stored;

pub use settings::{ProblemSpec, file_settings};
pub use stored::combine;
pub(crate) use stored::spec_of;
