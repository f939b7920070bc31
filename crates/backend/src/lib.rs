//! SAT solvers behind one trait. They know nothing of boards, and print nothing.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod batsat;
mod command;
mod drat;
mod outside;
mod phases;
mod splr;
mod stored;
mod varisat;

use ktour_cnf::{Assignment, Lit, Sink};
use ktour_stop::{Stop, Stopped};

pub use command::{CommandError, SolverCommand};
pub use drat::{DratLine, refute};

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

    /// Looks for a model in which `assumed` hold, giving up after about `conflicts` conflicts if it can count them.
    /// Later calls are not bound by the assumptions.
    fn solve_assuming(&mut self, assumed: &[Lit], conflicts: u64, stop: &Stop) -> Result<Attempt, SolverError>;
}

/// What a search under assumptions came to. It never says that the clauses alone have no model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// These values satisfy every clause and every assumption.
    Sat(Assignment),
    /// No values do, and the solver blames these assumptions. The list is advice only: varisat's is now and then too
    /// short, and a solver that keeps no such record blames them all.
    Blocked(Vec<Lit>),
    /// The conflicts ran out.
    Undecided,
}

impl Attempt {
    /// From the verdict on the clauses together with a unit clause for each assumption.
    fn by_units(verdict: Verdict, assumed: &[Lit]) -> Self {
        match verdict {
            Verdict::Sat(model) => Self::Sat(model),
            Verdict::Unsat => Self::Blocked(assumed.to_vec()),
        }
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
    /// An outside solver answered that it does not know.
    #[error("the solver gave up")]
    GaveUp,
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

/// [`Builtin::Batsat`], as a solver that can move between threads.
pub fn portable(seed: u64) -> Box<dyn Solver + Send> {
    Box::new(batsat::Batsat::new(seed))
}
