//! Runs instance sets in child processes, and reports on the results.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod config;
mod record;
pub mod report;
mod results;

pub use config::Config;
pub use record::{FORMAT, Limits, Machine, Record, Status};
pub use results::{Conflict, LoadError, RUNS_FILE, Results, load};
