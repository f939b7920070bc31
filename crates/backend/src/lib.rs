//! SAT solvers behind one trait. They know nothing of boards, and print nothing.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod batsat;
mod command;
mod phases;
mod splr;
mod stored;
mod varisat;

use ktour_cnf::{Assignment, Lit, Sink};
use ktour_stop::{Stop, Stopped};

pub use command::{CommandError, SolverCommand};

/// A SAT solver. It takes its formula as a [`Sink`], whose plain variables it first tries at false.
pub trait Solver: Sink {
    /// A new variable that the solver first tries at `value` (an initial phase, not a permanent one).
    fn fresh_hinted(&mut self, value: bool) -> Lit;

    /// Decides the clauses added so far. Clauses and variables may be added between calls, also after a stop.
    fn solve(&mut self, stop: &Stop) -> Result<Verdict, SolverError>;

    /// [`Solver::solve`], taking the conflicts that it meets from `conflicts`, and giving `None` if they run out.
    /// A solver that cannot count its conflicts runs on to its answer.
    fn solve_within(&mut self, conflicts: &mut u64, stop: &Stop) -> Result<Option<Verdict>, SolverError> {
        let _ = conflicts;
        self.solve(stop).map(Some)
    }
}

/// A solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These values satisfy every clause.
    Sat(Assignment),
    /// No values do.
    Unsat,
}

/// Why a solver has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverError {
    /// The stop condition held.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The solver broke down. The text names it and the cause.
    #[error("{0}")]
    Failed(String),
}

/// The solvers that are compiled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// varisat. A stop costs it what it has learnt.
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
            Self::Splr => Box::new(splr::Splr::new(seed)),
            Self::Batsat => Box::new(batsat::Batsat::new(seed)),
        }
    }
}
