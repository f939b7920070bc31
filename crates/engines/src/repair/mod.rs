//! The repair engine: a heuristic for Hamiltonian cycles that matches first and then patches, as Karp's does (1979).
//!
//! 1. [`complete_factor`] chooses two edges at each vertex. The result is a 2-factor ([`Factor`]), which covers the
//!    graph with disjoint cycles, its *subtours*. A greedy pass, push-relabel and augmenting paths do this, in that
//!    order.
//! 2. [`Joiner`] flips alternating cycles until one subtour is left. It can hand a [`Window`] around a stubborn subtour
//!    to a complete search. [`Rotations`] join subtours in another way, which suits other graphs.
//!
//! The first stage can show that there is no 2-factor, and under the auto engine a window can refute the instance.
//! [`lattice`] runs both stages on a large board without storing its graph.

mod adjacency;
mod alternating;
mod closing;
pub mod engine;
mod factor;
mod greedy;
mod join;
pub mod lattice;
mod matching;
pub mod neighbourhood;
mod push_relabel;
pub mod quotient;
mod rotation;
mod sequences;
mod subtours;
mod window;

pub use adjacency::Adjacency;
pub use closing::guess_closed_tour;
pub use factor::Factor;
pub use join::Joiner;
pub use matching::complete_factor;
pub use rotation::Rotations;
pub use window::Window;
