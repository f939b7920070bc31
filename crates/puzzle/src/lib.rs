//! Clue puzzles with one solution.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
