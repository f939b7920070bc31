//! Sliding-block puzzles.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
