//! Clue puzzles with exactly one solution.
//!
//! A puzzle begins as a tour with every square numbered, and loses one clue at a time. A clue is removed only once it
//! is proven that the others allow no second numbering. The [`Level`] says what kind of proof may be used.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod draft;
mod make;
mod puzzle;
mod shuffle;
mod singles;

pub use make::{PuzzleError, from_tour, make};
pub use puzzle::{Level, Puzzle};
