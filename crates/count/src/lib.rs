//! Counts, lists and samples tours.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
