//! The portfolios of the auto engine, one for each class of problem. Each is complete, within the limits of memory.

pub(crate) mod clues;
pub(crate) mod general;
mod members;
mod subproblems;
pub(crate) mod symmetric;
