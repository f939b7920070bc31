//! Finds a knight's tour of any board, or the reason that none exists.
//!
//! ```
//! use ktour::{Board, Outcome, Problem};
//!
//! let problem = Problem::builder(Board::new(8, 8)?).closed(true).build()?;
//! let Outcome::Found(solution) = ktour::solve(&problem)? else { panic!("a chessboard has a closed tour") };
//! assert_eq!(solution.tour().squares().count(), 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Problem`] joins a [`Board`], a [`Piece`] and the demands on the tour. [`solve`] answers it with the default
//! settings, and a [`Solver`] with others. Every [`Tour`] has passed the verifier, and [`Tour::verify`] checks a
//! sequence of your own.
//!
//! The default feature `cli` builds the `ktour` program. A library user can turn it off.
//!
//! What these pages show is stable. Methods hidden from them serve ktour's own crates, and may change.

mod cancel;
mod check;
pub mod count;
pub mod formula;
pub mod generate;
#[doc(hidden)]
pub mod host;
pub mod io;
mod machine;
mod measures;
pub mod optimize;
pub mod picture;
pub mod puzzle;
pub mod reach;
pub mod slide;
mod solver;

pub use cancel::{CancelHandle, Progress};
pub use check::{CheckedProof, Drat};
pub use ktour_problem::{
    Board, BoardError, Invariant, Network, NetworkError, Origin, Piece, PieceError, Problem, ProblemBuilder,
    ProblemError, Square, UnknownInvariant, Wrap,
};
pub use ktour_solve::{
    AtMostOne, CommandError, Encoding, Engine, Evidence, Outcome, Reason, ReasonKind, SatSolver, Solution, SolveError,
    SolverCommand, SymmetryBreaking, UnknownChoice, Witness,
};
pub use ktour_stop::Stopped;
pub use ktour_verify::proof::{Proof, ProofError};
pub use ktour_verify::{Fault, Tour};
pub use measures::Measures;
pub use solver::Solver;

/// Answers `problem` with the default settings and no time limit, so with a tour or the reason that there is none.
///
/// # Errors
/// If the problem is too large for this machine's memory.
pub fn solve(problem: &Problem) -> Result<Outcome, SolveError> {
    Solver::new().solve(problem)
}
