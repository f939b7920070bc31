//! Finds a knight's tour of any board, or a Hamiltonian path or cycle of any graph, or the reason that none exists.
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
//! # Problems and answers
//!
//! A [`Problem`] is a [`Piece`] on a [`Board`], or a graph ([`Network`]), with the demands on the tour: closed or open,
//! its ends, given moves, numbered clues or a symmetric drawing. [`solve`] answers it with an [`Outcome`]:
//!
//! - `Found` holds a [`Tour`]. Every `Tour` has passed the verifier, and [`Tour::verify`] checks a sequence of your own.
//! - `Impossible` holds a [`Reason`]. Its [`Evidence`] says how far it has been checked, and on
//!   [request](Solver::proof) it carries a [`Proof`].
//! - `Unknown` means that a limit was reached, or that an incomplete [`Engine`] gave up.
//!
//! # Tasks
//!
//! A [`Solver`] holds the settings and the limits, and every long task is one of its methods. A [`CancelHandle`] ends
//! a task from another thread, and tells its [`Progress`].
//!
//! | To | Call | With the types in |
//! |---|---|---|
//! | find a tour, or check a proof | [`Solver::solve`], [`Solver::check`] | this page |
//! | have VeriPB or a DRAT checker confirm that there is none | [`Solver::certify`], [`Solver::solve_with_drat`] | this page |
//! | see where a search spends its time and work | [`Solver::solve_with_statistics`] | this page |
//! | count, list or sample tours | [`Solver::count`], [`Solver::tours`], [`Solver::sample`] | [`count`] |
//! | find the best tour or the longest path | [`Solver::optimize`], [`Solver::longest`] | [`optimize`] |
//! | use an outside SAT solver or MiniZinc | [`Solver::encode`], [`Solver::decode`] | [`formula`] |
//! | find the fewest moves between squares | [`Solver::reach`], [`Solver::distances`] | [`reach`] |
//! | make a puzzle with one solution | [`Solver::make_puzzle`] | [`puzzle`] |
//! | solve a sliding-block puzzle | [`Solver::slide`] | [`slide`] |
//!
//! [`io`] reads and writes boards, graphs and tours, [`picture`] draws them, and [`generate`] makes random boards.
//!
//! # Features and stability
//!
//! The default feature `cli` builds the `ktour` program. A library user can turn it off.
//!
//! What these pages show is stable. Items hidden from them serve ktour's own crates, and may change.

// The program names the library as any other user of it does.
#[cfg(feature = "cli")]
extern crate self as ktour;

mod cancel;
mod certificate;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod count;
mod flags;
pub mod formula;
pub mod generate;
#[doc(hidden)]
pub mod host;
pub mod io;
mod limits;
mod machine;
mod method;
pub mod optimize;
pub mod picture;
pub mod puzzle;
pub mod reach;
pub mod slide;
mod solver;

pub use cancel::{CancelHandle, Progress};
pub use certificate::{Certificate, CertifyError};
pub use check::{CheckedProof, Drat};
pub use ktour_formats::Measures;
pub use ktour_problem::{
    Board, BoardError, Invariant, Network, NetworkError, Origin, Piece, PieceError, Problem, ProblemBuilder,
    ProblemError, Square, UnknownInvariant, Wrap,
};
pub use ktour_solve::{
    AtMostOne, CommandError, Encoding, Engine, Evidence, Outcome, Reason, ReasonKind, SatSolver, Solution, SolveError,
    SolverCommand, SymmetryBreaking, TieBreak, UnknownChoice, Witness,
};
pub use ktour_stop::{Counter, Phase, Statistics, Stopped};
pub use ktour_verify::proof::{Proof, ProofError};
pub use ktour_verify::{Fault, Tour};
pub use solver::Solver;

/// Answers `problem` with the default settings and no time limit, so with a tour or the reason that there is none.
///
/// # Errors
/// If the problem is too large for this machine's memory.
pub fn solve(problem: &Problem) -> Result<Outcome, SolveError> {
    Solver::new().solve(problem)
}

/// Compiles and runs the Rust in the library's guide.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Guide;
