//! Hamiltonian cycles of narrow graphs, over a tree decomposition.
//!
//! An elimination order groups the edges into ever larger *parts*, two at a time. The *border* of a part is its
//! vertices that have edges outside it too. A part's table holds the ways in which a Hamiltonian cycle could run
//! through it: how many edges each border vertex has, and which ends of paths belong together. The work is linear in
//! the size of the graph, and exponential in that of the borders.

mod border;
pub mod engine;
mod join;
mod matches;
mod meter;
mod order;
mod pairing;
mod plan;
mod run;
mod table;
mod trail;

pub use plan::Decomposition;
pub use run::{DpResult, DynamicProgram};
