//! Repair looks for a Hamiltonian cycle in two stages. [`Factor`] picks two edges at each vertex, which covers the
//! graph with subtours. [`Joiner`] then exchanges edges until one cycle is left.

mod adjacency;
mod alternating;
mod closing;
pub mod engine;
pub(crate) mod factor;
mod greedy;
mod join;
pub mod lattice;
mod matching;
mod push_relabel;
mod subtours;
mod swaps;
mod window;

pub use adjacency::Adjacency;
pub use closing::closing;
pub use factor::Factor;
pub use join::Joiner;
pub use matching::complete;
pub use window::Window;
