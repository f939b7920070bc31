//! Runs instance sets in child processes, and reports on the results.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod audit;
mod child;
mod config;
mod error;
mod instance;
mod journal;
mod machine;
mod manifest;
mod plan;
mod record;
pub mod report;
mod results;
mod run;
mod runner;
mod set;
mod summary;

pub use audit::Conflict;
pub use config::Config;
pub use error::BenchError;
pub use instance::Instance;
pub use plan::{Plan, Shard};
pub use record::{FORMAT, Limits, Machine, Record, Status};
pub use results::{LoadError, RUNS_FILE, Results, load};
pub use runner::Benchmark;
pub use set::SetReader;
pub use summary::Summary;
