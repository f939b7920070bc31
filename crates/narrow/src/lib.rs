//! Hamiltonian cycles of narrow graphs, over a tree decomposition.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
