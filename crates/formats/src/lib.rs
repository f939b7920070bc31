//! Boards and tours as text. Nothing here prints or exits, and where text has two readings it is refused.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod board;
pub mod clues;
mod error;
mod flags;
pub mod formula;
mod graph;
pub mod gzip;
pub mod json;
mod moves;
pub mod proof;
mod sheet;
mod spell;
mod steps;
pub mod text;
mod tour;
mod tsplib;
mod write;

pub use board::{BoardKind, StatedBoard, parse_size};
pub use error::{Cause, ReadError};
pub use flags::Flags;
pub use tour::{BoardSource, BoardTaken, Claim, Invalid, Judge, Judged};
pub use write::{Answer, Format, Objective, Unwritable};
