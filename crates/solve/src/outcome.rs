//! The three answers to a problem.

use ktour_engines::EngineKind as Engine;
use ktour_verify::Tour;

use crate::Reason;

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
