//! What counting, listing and sampling share: their input, and the ways in which they end early.

use std::ops::ControlFlow;

use ktour_problem::{Problem, Square};
use ktour_solve::{Options, Outcome, Reason, ReasonKind, SolveError};
use ktour_stop::{Shard, Stop, Stopped};
use ktour_verify::Tour;

/// Which tours count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UpTo {
    /// Those that make the same moves: a tour and its reverse, and a cycle from any first square.
    #[default]
    Reversal,
    /// Also those that a rotation or reflection of the problem maps to each other.
    Symmetry,
}

/// The classes of a problem's tours, to be counted, listed or sampled within these limits.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the types of the fields say it all")]
pub struct Task<'a> {
    pub problem: &'a Problem,
    pub up_to: UpTo,
    pub options: &'a Options,
    pub stop: &'a Stop,
}

/// Why a task ends early. It is one error type so that `?` can pass each case up.
#[derive(Debug)]
pub(crate) enum Abort {
    /// A visitor wants no more tours.
    Enough,
    /// The frontier is too wide for the dynamic program.
    TooWide,
    Infeasible(Reason),
    Unknown(Reason),
    Failed(SolveError),
}

impl Abort {
    pub fn exhausted(shard: Shard) -> Self {
        let within = if shard == Shard::WHOLE { String::new() } else { format!(" in shard {shard}") };
        Self::Infeasible(Reason::new(ReasonKind::Search, format!("a complete search found no tour{within}")))
    }

    /// A search that its visitor ended has not failed.
    pub fn unless_enough(self) -> Result<(), Self> {
        if matches!(self, Self::Enough) { Ok(()) } else { Err(self) }
    }

    pub fn internal(text: impl Into<String>) -> Self {
        Self::Failed(SolveError::Internal(text.into()))
    }
}

impl From<Stopped> for Abort {
    fn from(stopped: Stopped) -> Self {
        Self::Unknown(stopped.into())
    }
}

/// A function that is shown sequences, and that may end the search.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[Square]) -> Result<(), Abort>;

/// How a task ended, for its caller.
pub(crate) fn outcome<T>(ending: Result<T, Abort>) -> Result<Outcome<T>, SolveError> {
    match ending {
        Ok(found) => Ok(Outcome::Found(found)),
        Err(Abort::Enough) => unreachable!("whoever passes a visitor takes its request to end"),
        Err(Abort::TooWide) => {
            let text = "too wide to count: no order was found that keeps the frontier within 32 squares, and there are \
                        too many tours to go through one by one";
            Ok(Outcome::Unknown(Reason::new(ReasonKind::TooWide, text)))
        }
        Err(Abort::Infeasible(reason)) => Ok(Outcome::Impossible(reason)),
        Err(Abort::Unknown(reason)) => Ok(Outcome::Unknown(reason)),
        Err(Abort::Failed(error)) => Err(error),
    }
}

/// Shows `visit` the tours that `produce` makes, until it breaks, and counts them.
pub(crate) fn stream(
    visit: &mut dyn FnMut(Tour) -> ControlFlow<()>,
    produce: impl FnOnce(&mut dyn FnMut(Tour) -> Result<(), Abort>) -> Result<(), Abort>,
) -> Result<Outcome<u64>, SolveError> {
    let mut shown = 0;
    let ending = produce(&mut |tour| {
        shown += 1;
        visit(tour).continue_value().ok_or(Abort::Enough)
    });
    outcome(ending.or_else(Abort::unless_enough).map(|()| shown))
}
