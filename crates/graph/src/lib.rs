//! The compact [`Graph`], a problem as a Hamiltonian cycle instance ([`Circuit`]), and the textbook algorithms.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod circuit;
pub mod colours;
mod graph;
mod move_graph;

pub use circuit::{Circuit, Legend};
pub use graph::Graph;
pub use ktour_problem::Vertex;
pub use move_graph::{MoveGraph, Numbering};
