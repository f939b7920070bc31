//! Runs instance sets in child processes, and reports on the results.
//!
//! An [`Experiment`] is every [`Config`] on every [`Instance`] with every seed. A [`Benchmark`] makes the runs of it that
//! a folder does not have yet, each as `ktour solve` in a process of its own, and appends a [`Record`] of each to
//! `runs.jsonl`. [`load`] merges such files, and [`report`] makes tables and plots of them.
//!
//! Engines, encodings and solvers are known here only by name, so a new one needs no change to this crate.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod audit;
mod benchmark;
mod child;
mod config;
mod error;
mod execute;
mod experiment;
mod instance;
mod journal;
mod machine;
mod manifest;
mod record;
pub mod report;
mod results;
mod set;
mod stats;
mod summary;

pub use audit::Conflict;
pub use benchmark::Benchmark;
pub use config::Config;
pub use error::BenchError;
pub use execute::Program;
pub use experiment::Experiment;
pub use instance::Instance;
pub use machine::Machine;
pub use record::{FORMAT, Limits, ReasonCode, Record, Status};
pub use results::{LoadError, RUNS_FILE, Results, load};
pub use set::SetReader;
pub use stats::Stats;
pub use summary::Summary;
