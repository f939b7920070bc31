//! How an engine ends: with an answer, which the planner then checks, or without one.
//!
//! Vertices here are those of the [instance](crate::Job::instance) that the engine worked on.

use ktour_backend::SolverError;
use ktour_problem::{Square, Vertex};
use ktour_stop::Stopped;
use ktour_verify::proof::Step;
use ktour_verify::{Leaps, Obstruction, Proof, Runs, Tour};

use crate::halt::Halt;
use crate::options::EngineKind;
use crate::repair::Factor;

/// What a search found, and which engine made it.
#[derive(Debug)]
pub enum Answer {
    /// There is a tour.
    Feasible(EngineKind, Candidate),
    /// There is no tour.
    Infeasible(EngineKind, Refutation),
}

/// A tour in the form that suits the engine. Only the verifier turns it into a [`Tour`].
#[derive(Debug)]
pub enum Candidate {
    /// The squares, in order.
    Squares(Vec<Square>),
    /// The moves, in a byte each.
    Leaps(Leaps),
    /// Runs of moves, which may stand for billions of squares.
    Runs(Runs),
    /// A Hamiltonian cycle of the instance.
    Cycle(Factor),
    /// A tour that has passed the verifier already.
    Verified(Tour),
}

/// How a search showed that there is no tour, with what is needed to make a proof of it.
#[derive(Debug)]
pub enum Refutation {
    /// The search tried everything, and kept no record.
    Exhausted {
        /// The work that it took.
        work: u64,
    },
    /// An outside SAT solver answered UNSAT, and nothing has checked that.
    Unverified {
        /// The name of the solver's program.
        program: String,
    },
    /// The edge formula of some vertices has no model.
    EdgeFormula {
        /// The vertices, ascending.
        window: Vec<Vertex>,
        /// The sets of vertices that have a subtour elimination clause.
        cuts: Vec<Vec<Vertex>>,
    },
    /// The edge formula of the [shortened](crate::presolve::geometric::shortened) board has no model.
    Shortened {
        /// The sets of vertices that have a subtour elimination clause.
        cuts: Vec<Vec<Vertex>>,
    },
    /// These steps derive the empty clause from the edge formula of all the vertices.
    Clausal(Vec<Step>),
    /// The dynamic program finds no cycle when it eliminates the vertices in this order.
    Elimination(Vec<Vertex>),
    /// The checker has accepted this proof already.
    Checked(Proof),
}

/// Where a search that can be paused stands, after a call with a work budget.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchResult<T> {
    /// There is a tour, which is given in the search's own form.
    Tour(T),
    /// The search is complete, and there is no tour.
    Infeasible,
    /// There is no answer yet.
    Paused,
}

/// Why an engine ended before its search had an answer.
#[derive(Debug, thiserror::Error)]
#[error("the engine ended without an answer")]
pub enum Termination {
    /// The instance has an obstruction, so there is no tour and no need to search.
    Obstructed(Obstruction),
    /// The stop condition holds.
    Stopped(#[from] Stopped),
    /// The engine cannot tell whether there is a tour.
    GaveUp(#[from] GaveUp),
    /// Every walk that the engine may make has failed. These are the squares of the longest, in the tour's direction.
    DeadEnd(Vec<Square>),
    /// The engine could not do its job.
    Failed(#[from] SolveError),
}

/// Why an engine gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine gave up")]
pub enum GaveUp {
    /// An incomplete method has made all its attempts, or an outside solver answered that it does not know.
    Stalled,
    /// The work budget is spent.
    OutOfWork,
    /// No tree decomposition was found whose tables fit in memory.
    TooWide,
}

/// Why a search could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The problem is too large for the engine. The text gives the estimate, and what to use instead.
    #[error("{0}")]
    TooLarge(String),
    /// The engine does not serve this kind of problem. The text says what it serves.
    #[error("{0}")]
    Unsupported(String),
    /// A SAT solver failed.
    #[error("{0}")]
    Solver(String),
    /// An engine's answer failed its check, and was withheld.
    #[error("internal error, please report it: {0}")]
    Internal(String),
}

impl SolveError {
    /// The kind of error, as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLarge(_) => "too-large",
            Self::Unsupported(_) => "usage",
            Self::Solver(_) => "solver",
            Self::Internal(_) => "internal",
        }
    }
}

impl From<Halt> for Termination {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Obstructed(obstruction) => Self::Obstructed(obstruction),
            Halt::Stopped(stopped) => Self::Stopped(stopped),
        }
    }
}

impl From<SolverError> for Termination {
    fn from(error: SolverError) -> Self {
        match error {
            SolverError::Stopped(stopped) => Self::Stopped(stopped),
            SolverError::GaveUp => Self::GaveUp(GaveUp::Stalled),
            SolverError::Failed(cause) => Self::Failed(SolveError::Solver(cause)),
        }
    }
}
