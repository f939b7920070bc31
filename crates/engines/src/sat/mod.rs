//! Tours by a general SAT solver. The formulas come from `ktour_model`, and the solvers from `ktour_backend`.

pub mod engine;
pub mod lazy;
mod metered;
pub mod setup;
mod warm;
