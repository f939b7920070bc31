//! SAT solvers behind one trait. They know nothing of boards, and print nothing.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod batsat;
mod command;
mod drat;
mod outside;
mod phases;
mod solver;
mod splr;
mod stored;
mod varisat;

pub use command::{CommandError, SolverCommand};
pub use drat::{DratLine, refute};
pub use solver::{Attempt, Solver, SolverError, Verdict};

/// The solvers that are compiled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// varisat. A stop makes it lose its learnt clauses.
    Varisat,
    /// splr. It starts afresh at each call, on a thread of its own, and cannot be interrupted: a stop abandons the
    /// thread, which keeps a core and its memory until it has an answer, the time limit passes or the process ends.
    Splr,
    /// batsat, a port of MiniSat.
    Batsat,
}

impl Builtin {
    /// Every built-in solver.
    pub const ALL: [Self; 3] = [Self::Varisat, Self::Splr, Self::Batsat];

    /// A solver with no variables or clauses. The same seed and the same calls give the same answers.
    pub fn create(self, seed: u64) -> Box<dyn Solver> {
        match self {
            Self::Varisat => Box::new(varisat::Varisat::new(seed)),
            Self::Splr => Box::new(stored::NonIncremental::new(splr::Splr { seed })),
            Self::Batsat => Box::new(batsat::Batsat::new(seed)),
        }
    }
}

/// [`Builtin::Batsat`], as a solver that can move between threads.
pub fn portable(seed: u64) -> Box<dyn Solver + Send> {
    Box::new(batsat::Batsat::new(seed))
}
