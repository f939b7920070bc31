//! The trusted base: the tour verifier and the proof checker.
//!
//! A wrong tour, obstruction or proof gets out only if this crate accepts it. The refutation of a complete search comes
//! here only if a proof is asked for. The crate depends on no engine, solver or graph library, and works everything out
//! from the [`Problem`](ktour_problem::Problem) alone. To audit it, read in this order:
//!
//! 1. `moves`, the one definition of a legal move;
//! 2. `verifier` and `rules`, which check a tour, with `drawing`, `crossings` and `line_sums` for single rules, and
//!    their fast paths `table` and `footprint`;
//! 3. [`proof`], which checks that there is no tour.
//!
//! `measures` scores a verified tour, and takes no part in any verdict.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod crossings;
mod drawing;
mod fault;
mod footprint;
mod leaps;
mod line_sums;
mod measures;
mod moves;
pub mod proof;
mod rules;
mod runs;
mod table;
mod tour;
mod verifier;

pub use drawing::Symmetries;
pub use fault::Fault;
pub use leaps::Leaps;
pub use measures::{MAX_MEASURED_SQUARES, Measures, Objective};
pub use moves::is_move;
pub use proof::{Deduction, Obstruction, Proof};
pub use runs::Runs;
pub use table::MoveTable;
pub use tour::{Tour, leaps_of, runs_of, verify_leaps, verify_runs};
pub use verifier::{MAX_DENSE_CELLS, Verified, Verifier};
