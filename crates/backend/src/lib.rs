//! Internal to ktour: SAT solvers behind one trait.
