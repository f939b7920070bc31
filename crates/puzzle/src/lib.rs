//! Clue puzzles with exactly one solution.
//!
//! A puzzle begins as a tour with every square numbered, and loses one clue at a time. A clue is removed only once it
//! is proven that the others allow no second numbering. The [`Level`] says what kind of proof may be used.
//!
//! `deduce` fills in a grid as a person would. Hints and the difficulty of a puzzle both come from it.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod deduce;
mod difficulty;
mod draft;
mod filling;
mod hint;
mod make;
mod puzzle;
mod shuffle;
mod singles;

pub use hint::{Hint, HintRule, hint};
pub use make::{PuzzleError, Wish, from_tour, make};
pub use puzzle::{Level, Puzzle};
