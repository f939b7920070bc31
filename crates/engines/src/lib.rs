//! The engines, one folder each, and the presolve that they share.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

pub mod cdcl;
pub mod construct;
pub mod cp;
mod halt;
mod luby;
pub mod presolve;
pub mod repair;
pub mod treewidth;
pub mod warnsdorff;

pub use halt::Halt;
