//! The best tour, and the longest path.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
