//! Constraint programming (CP): propagation and backtracking search for a Hamiltonian cycle of a circuit.
//!
//! There is a Boolean variable for each edge, and a position variable for each vertex. The search branches both ways
//! on an edge or on the step of a square, and its restarts come ever later, so it is complete. Every propagator removes
//! only values that no tour uses, and the edge store alone ensures that a full assignment is a Hamiltonian cycle.
//! Skipping a propagator at a node therefore costs time, and never an answer.
//!
//! | File | Job |
//! |---|---|
//! | `tours` | The public interface: a problem as a model, and cycles back as tours |
//! | `search`, `branching`, `step_branching` | Depth-first search with restarts, and its variable and value orders |
//! | `propagation` | The fixed-point loop, and the one place where a rule gets its propagator |
//! | `edges` | The edge variables and their trail, with degree and subtour propagation |
//! | `two_factor`, `connectivity`, `positions` | Redundant constraints, which prune earlier |
//! | `steps`, `domains` | Clues: step domains, arc consistency and all-different |
//! | `symmetry`, `order`, `uncrossed` | A symmetric drawing, an order of squares, and no crossing |

mod branching;
mod connectivity;
mod domains;
mod edges;
pub mod engine;
mod order;
mod positions;
mod propagation;
mod search;
mod step_branching;
mod steps;
mod symmetry;
mod tours;
mod two_factor;
mod uncrossed;

pub use tours::{CpModel, CpResult, CpSearch, each_tour, with_clues};
