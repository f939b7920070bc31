//! Sliding-block puzzles, Rush Hour and knight swaps, solved in the fewest moves by one search.
//!
//! Text → [`Puzzle`] → packed positions → search → moves → replay → [`Solution`] → text.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod bound;
mod expand;
mod grid;
pub mod json;
mod layout;
mod mover;
mod puzzle;
mod read;
mod relay;
mod replay;
mod route;
mod rush;
mod search;
mod seen;
mod solve;
#[cfg(test)]
mod tests;
pub mod text;

pub use puzzle::{Block, Cell, Metric, Puzzle, PuzzleError, Rules};
pub use read::{Stated, read};
pub use replay::{Move, Solution};
pub use search::Budget;
pub use solve::{Outcome, Report, Unsound, hardest, solve};
