//! The engines, one folder each, and the presolve that they share.
//!
//! Every engine implements [`Engine`] in the `engine.rs` of its folder. To add one, write that file, name it in
//! [`EngineKind`], and give it an arm in [`EngineEntry::of`].
//!
//! [`gadgets`], [`clue_repair`] and [`magic`] are methods that have no name of their own in [`EngineKind`].
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod answer;
pub mod backtrack;
mod bits;
pub mod cdcl;
pub mod clue_repair;
pub mod construct;
pub mod cp;
mod engine;
pub mod gadgets;
mod halt;
mod instance;
mod job;
mod luby;
pub mod magic;
pub mod memory;
mod options;
pub mod presolve;
mod registry;
pub mod repair;
pub mod sat;
pub mod treewidth;
mod walk_rules;
pub mod warnsdorff;

pub use answer::{Answer, Candidate, GaveUp, Refutation, SearchResult, SolveError, Termination};
pub use engine::{Capabilities, Domains, Engine, UNLIMITED};
pub use halt::Halt;
pub use instance::Instance;
pub use job::Job;
pub use options::{Encoding, EngineKind, Options, TieBreak};
pub use registry::EngineEntry;
