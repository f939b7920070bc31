//! Shortest paths between squares, and walks of an exact length.
//!
//! `query` picks one of the methods `knight`, `lattice`, `bitboard`, `network` and `directed`. Whatever a method finds
//! is checked against the geometry before it becomes a [`Route`].
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod bitboard;
mod directed;
mod distances;
mod error;
mod knight;
mod lattice;
mod limits;
mod network;
mod query;
mod route;
mod terrain;
#[cfg(test)]
mod tests;
mod write;

pub use distances::{Distances, DistancesOutcome, distances};
pub use error::ReachError;
pub use limits::Limits;
pub use query::reach;
pub use route::{Length, NoRoute, NoRouteKind, ReachOutcome, Route};
pub use terrain::{Point, Terrain};
