//! A problem as a formula for an outside solver, and that solver's answer back as a verified tour.
//!
//! [`Solver::encode`](crate::Solver::encode) makes a formula in the solver's [encoding](crate::Solver::encoding), and
//! [`Solver::decode`](crate::Solver::decode) judges an answer to it. The file carries its problem and its settings in
//! comments, so it can be decoded later and elsewhere.
//!
//! ```
//! use ktour::formula::{Decoded, StoredFormula};
//! use ktour::{Board, Encoding, Problem, Solver};
//!
//! let problem = Problem::builder(Board::new(3, 4)?).closed(true).build()?;
//! let solver = Solver::new().encoding(Encoding::Crt);
//! let mut cnf = Vec::new();
//! solver.encode(&problem)?.write(&mut cnf)?;
//!
//! let answer = "s UNSATISFIABLE"; // What a SAT solver prints for that file.
//! let decoded = solver.decode(StoredFormula::read(&cnf[..])?, answer)?;
//! assert!(matches!(decoded, Decoded::UnverifiedUnsat));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To have ktour run the outside solver itself, use [`Solver::solver_command`](crate::Solver::solver_command).

pub(crate) mod decode;
pub(crate) mod encode;

pub use decode::{DecodeError, Decoded, StoredFormula};
pub use encode::{Dimacs, EncodeError, Estimate, MiniZinc, Opb};
