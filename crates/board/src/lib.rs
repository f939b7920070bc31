//! Squares, pieces, boards and graphs, and the [`Problem`] that joins them.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod board;
mod generate;
mod graph;
mod invariant;
mod moves;
mod network;
pub mod notation;
mod piece;
mod problem;
mod serial;
mod symmetry;

pub use board::{Board, BoardError, Square, Wrap};
pub use generate::{GenerateError, random_map};
pub use graph::{Graph, Vertex};
pub use invariant::{Invariant, UnknownInvariant};
pub use moves::{MoveGraph, Moves, Numbering};
pub use network::{Network, NetworkError};
pub use notation::Origin;
pub use piece::{Piece, PieceError};
pub use problem::{Problem, ProblemBuilder, ProblemError};
pub use serial::{SerialError, SerialProblem};
pub use symmetry::Symmetry;
