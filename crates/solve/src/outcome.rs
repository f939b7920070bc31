//! The three answers, and the errors that are none.

use ktour_stop::Stopped;
use ktour_verify::Tour;

use crate::Engine;

/// The answer to a problem.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// Here is a verified tour.
    Found(Solution),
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

/// Why there is no tour, or no answer. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    code: &'static str,
    text: String,
}

impl Reason {
    pub(crate) fn new(code: &'static str, text: impl Into<String>) -> Self {
        Self { code, text: text.into() }
    }

    /// The kind of reason, as a word that stays the same in every version, such as `colour-count` or `timeout`.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// The reason to give for a search that was stopped: `timeout`, `memory` or `interrupted`.
pub fn stop_reason(stopped: Stopped) -> Reason {
    let code = match stopped {
        Stopped::Timeout(_) => "timeout",
        Stopped::Memory(_) => "memory",
        Stopped::Cancelled => "interrupted",
    };
    Reason { code, text: stopped.to_string() }
}

/// Why a search could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The problem is too large for the engine. The text gives the estimate, and what to use instead.
    #[error("{0}")]
    TooLarge(String),
    /// A SAT solver failed.
    #[error("{0}")]
    Solver(String),
    /// An engine's answer failed its check, and was withheld.
    #[error("internal error, please report it: {0}")]
    Internal(String),
}
