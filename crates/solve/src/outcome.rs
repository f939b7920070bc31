//! The three answers, and the errors that are none.

use std::sync::Arc;

use ktour_stop::Stopped;
use ktour_verify::{Proof, Tour};

use crate::{Engine, Witness};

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
    proof: Option<Arc<Proof>>,
    pub(crate) exhibit: Arc<Witness>,
}

impl Reason {
    pub(crate) fn new(code: &'static str, text: impl Into<String>) -> Self {
        Self { code, text: text.into(), proof: None, exhibit: Arc::default() }
    }

    pub(crate) fn showing(self, exhibit: Witness) -> Self {
        Self { exhibit: Arc::new(exhibit), ..self }
    }

    pub(crate) fn with_proof(self, proof: Option<Proof>) -> Self {
        Self { proof: proof.map(Arc::new), ..self }
    }

    /// The checked proof that there is no tour, if one was asked for.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_deref()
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
    Reason::new(stopped.code(), stopped.to_string())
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
