//! Sliding-block puzzles, Rush Hour and knight swaps.
//!
//! `format` reads a [`Puzzle`]. `solve`, `hardest` and `generate` steer the searches in `search`, which find the ends of
//! each move, and `paths` fills in the cells between them. The moves become a [`Solution`] only once they have been
//! replayed. A `record` keeps the best so far, and a [`Report`] holds the answer.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod format;
mod generate;
mod hardest;
mod name;
mod parity;
mod paths;
mod puzzle;
mod record;
mod report;
mod search;
mod solution;
mod solve;
#[cfg(test)]
mod tests;

pub use format::{ParseError, ParseErrorKind, PuzzleFile};
pub use generate::{Recipe, RecipeError};
pub use puzzle::{Block, Cell, Metric, Movement, Puzzle};
pub use record::{Observer, ReplayFailure};
pub use report::{Aim, Report, SlideOutcome};
pub use search::Limits;
pub use solution::{Move, Solution};
pub use solve::answer;
