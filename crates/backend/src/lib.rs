//! SAT solvers behind one trait. They know nothing of boards, and print nothing.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod batsat;
mod command;
mod drat;
#[cfg_attr(not(unix), expect(unused, reason = "an outside solver runs only on Unix"))]
mod outside;
mod phases;
mod scratch;
mod solver;
mod splr;
mod stored;
mod varisat;
mod varisat_proof;

pub use command::{CommandError, SolverCommand};
pub use drat::{DratLine, refute};
pub use solver::{Solver, SolverError, Verdict};

ktour_cnf::named_choice! {
    /// A built-in SAT solver.
    SatSolver, "solver" {
        /// The `varisat` crate.
        Varisat = "varisat",
        /// The `splr` crate. It cannot be interrupted, so after a stop its thread keeps a core and its memory until it
        /// has an answer, the time limit passes or the process ends.
        Splr = "splr",
        /// The `batsat` crate, a port of MiniSat.
        #[default]
        Batsat = "batsat",
    }
}

impl SatSolver {
    /// A solver with no variables or clauses. The same seed and the same calls give the same answers. It is no part of
    /// the stable interface.
    #[doc(hidden)]
    pub fn create(self, seed: u64) -> Box<dyn Solver> {
        match self {
            Self::Varisat => Box::new(varisat::Varisat::new(seed)),
            Self::Splr => Box::new(stored::NonIncremental::new(splr::Splr { seed, proof: None })),
            Self::Batsat => Box::new(batsat::Batsat::new(seed)),
        }
    }

    /// A solver that writes a DRAT proof to `out` if its first verdict is UNSAT. After any other, the text means nothing.
    /// It is no part of the stable interface.
    #[doc(hidden)]
    pub fn create_with_drat(self, seed: u64, out: &mut dyn std::io::Write) -> Box<dyn Solver + '_> {
        let run = match self {
            Self::Varisat => drat::varisat,
            Self::Splr => drat::splr,
            Self::Batsat => drat::batsat,
        };
        Box::new(stored::NonIncremental::new(drat::Proving { run, seed, out: std::cell::RefCell::new(out) }))
    }
}

/// [`SatSolver::Batsat`], as a solver that can move between threads.
pub fn portable(seed: u64) -> Box<dyn Solver + Send> {
    Box::new(batsat::Batsat::new(seed))
}
