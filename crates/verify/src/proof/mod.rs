//! Proofs that a problem has no tour, and their checker.
//!
//! The checker takes nothing in a proof on trust, calls no solver, and never looks for an argument itself. It builds
//! its own graph from the verifier's move test. `checker` walks through the `steps`, and hands each kind to one module:
//!
//! | Steps | Checked by | Against |
//! |---|---|---|
//! | A lone witness | `geometry`, `asymmetry`, `clues` | the problem, with no graph |
//! | Deductions and obstructions | `edge_states` | the `graph` |
//! | Obstructions by a count over the whole graph | `counts` | the edges that are left |
//! | A contraction | `contraction` | the same; the later steps are about the contracted graph |
//! | An elimination order | `elimination` | the edges that are left |
//! | A clausal proof | `subtours`, `rup` | the `formula` of those edges, and its `numbering` |
//!
//! A rule can only take tours away. So an argument that ignores a rule is still sound, though it may be too weak.

mod asymmetry;
mod checker;
mod clues;
mod contraction;
mod counts;
mod edge_states;
mod elimination;
mod error;
mod formula;
mod geometry;
mod graph;
mod numbering;
mod rup;
mod steps;
mod subtours;
mod text;

pub use checker::{Clausal, check, formula_of};
pub use clues::is_clue_on_wrong_colour;
pub use error::ProofError;
pub use steps::{Asymmetry, Deduction, Inference, Obstruction, Pocket, Step, Subtour};
pub use text::{Proof, assemble, is_directed, steps};
// The translation for VeriPB replays a proof with these.
pub use {
    asymmetry::Symmetry,
    edge_states::{EdgeState, EdgeStates},
    formula::MAX_DIRECT,
    geometry::{changes_colour, chess_colour},
    graph::ProofGraph,
    numbering::PAIRWISE,
};
