//! The three answers, and the errors that are none.

use ktour_verify::Tour;

use crate::{Engine, Reason};

/// The answer to a problem.
#[derive(Clone, Debug)]
pub enum Outcome<T = Solution> {
    /// Here is what was asked for, which by default is a verified tour.
    Found(T),
    /// No tour exists, by a proof or a complete search.
    Impossible(Reason),
    /// A limit was reached, or an incomplete engine gave up.
    Unknown(Reason),
}

/// A tour, and how it was found.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) tour: Tour,
    pub(crate) engine: Engine,
}

impl Solution {
    /// The tour.
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// The tour, to keep.
    pub fn into_tour(self) -> Tour {
        self.tour
    }

    /// The engine that found it, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.engine
    }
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
