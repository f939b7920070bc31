//! Look-ahead search on a circuit whose gadgets are contracted.
//!
//! A *gadget* is a set of vertices that every Hamiltonian cycle covers with a single path, however many edges leave it.
//! Reductions from other problems are often built of them (the in-out graphs of Haythorpe 2018). Each way through a
//! gadget is a *pass*, and the two vertices at which it enters and leaves are its *ports*. An edge between two gadgets
//! is a *crossing*. A search needs only to choose two crossings at each gadget that some pass connects.
//!
//! | File | Job |
//! |---|---|
//! | `search` | The searches of the contracted graph and of its quotients, which threads share |
//! | `find` | Looks for gadgets among dense sets of vertices |
//! | `passes` | Tests whether a set is a gadget, and lists its passes |
//! | `contracted` | The contracted graph as tables, and the way back to the circuit |
//! | `symmetry` | The quotient by each automorphism that could rotate a Hamiltonian cycle |
//! | `propagation` | The tables, and what follows from using or removing a crossing |
//! | `lookahead` | Probes the crossings at the ends of paths, and chooses one to branch on |

mod contracted;
mod find;
mod lookahead;
mod passes;
mod propagation;
mod search;
mod symmetry;

pub use search::GadgetSearch;
