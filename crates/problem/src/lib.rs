//! The [`Problem`]: a [`Domain`] that a tour runs on, its ends, and the [`Rule`]s that it must satisfy.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod board;
mod builder;
mod check;
mod domain;
mod generate;
mod invariant;
mod moves;
mod network;
pub mod notation;
mod piece;
mod problem;
mod rule;
mod serial;
mod symmetry;

pub use board::{Board, BoardError, Square, Wrap};
pub use builder::ProblemBuilder;
pub use check::ProblemError;
pub use domain::{Cuboid, Domain, Grid, Seam};
pub use generate::{GenerateError, random_map};
pub use invariant::{Invariant, UnknownInvariant};
pub use moves::Moves;
pub use network::{Network, NetworkError, Vertex};
pub use notation::Origin;
pub use piece::{Piece, PieceError};
pub use problem::Problem;
pub use rule::{Rule, RuleKind};
pub use serial::{SerialError, SerialProblem};
pub use symmetry::Symmetry;
