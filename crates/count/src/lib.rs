//! Counts, lists and samples tours.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
//!
//! Two numberings of the squares that make the same moves are one tour here: a path and its reverse, or a cycle from
//! any first square, as far as the problem allows each. Such numberings are the tour's *readings*.

mod backtrack;
mod choices;
mod count;
mod frontier;
mod list;
mod readings;
mod sample;
mod screen;
mod web;

use ktour_solve::SolveError;
use ktour_stop::Stopped;
pub use num_bigint::BigUint;

pub use count::{Count, count};
pub use list::list;
pub use sample::sample;

/// Which tours count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Merge {
    /// Only those that make the same moves.
    #[default]
    Reversals,
    /// Also those that a rotation or reflection of the problem takes to each other.
    Symmetries,
}

/// Why there is nothing to count or list, or no more to be said.
#[derive(Clone, Debug)]
pub enum Halt {
    /// There is no tour.
    Impossible(Cause),
    /// A limit was reached.
    Unknown(Cause),
    /// The work could not be done.
    Failed(SolveError),
}

/// A reason, for programs and for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// A word that stays the same in every version.
    pub code: &'static str,
    /// The reason in words.
    pub text: String,
}

impl Halt {
    pub(crate) fn exhausted() -> Self {
        Self::Impossible(Cause { code: "search", text: "a complete search found no tour".into() })
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Unknown(Cause { code: stopped.code(), text: stopped.to_string() })
    }
}
