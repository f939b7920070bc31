//! How far one square is from another.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
