//! Conflict-driven clause learning (CDCL), specialised to Hamiltonian cycles.
//!
//! This is a SAT solver in the style of MiniSat (Eén and Sörensson 2003), with a variable for each edge that is not
//! forced. The formula is never written out. A propagator enforces the degree and subtour constraints, and explains an
//! inference as a clause only when conflict analysis asks for it, as in lazy clause generation (Ohrimenko, Stuckey and
//! Codish 2009). So a forced path needs no clauses, and neither does a vertex with a thousand edges.
//!
//! | File | Technique |
//! |---|---|
//! | `solver` | The main loop, phase saving and Luby restarts |
//! | `analysis` | First-UIP learning, with clause minimisation and shrinking |
//! | `vsids` | The VSIDS decision heuristic |
//! | `implication` | The implication graph: propagation, explanation and backtracking |
//! | `subtours` | Degree and subtour propagation |
//! | `clause_db` | Watched literals, and clause database reduction by LBD |
//! | `phases` | Saved and target phases |
//! | `vivify` | Vivification of learnt clauses, and failed-literal probing |
//! | `sharing` | Clause sharing among searches |
//! | `proof_log` | The log from which a RUP refutation is made |
//! | `trail` | Literals, reasons and the assignment |

mod analysis;
mod clause_db;
pub mod engine;
mod implication;
mod phases;
mod proof_log;
mod sharing;
mod solver;
mod subtours;
mod trail;
mod vivify;
mod vsids;

pub use sharing::Mailbox;
pub use solver::{Cdcl, Configuration};
