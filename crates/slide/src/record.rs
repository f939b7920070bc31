//! What a search knows so far: its best solution and its lower bound.

use ktour_stop::Stopped;

use crate::paths;
use crate::puzzle::Puzzle;
use crate::report::{Report, SlideOutcome};
use crate::search::encoding::StateEncoding;
use crate::search::explored::Route;
use crate::solution::Solution;

/// A solution failed its replay, which is a bug.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a solution failed its replay: {0}")]
pub struct ReplayFailure(pub(crate) String);

/// Why a search ends without its answer.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) enum Abort {
    Stopped(#[from] Stopped),
    Bug(#[from] ReplayFailure),
}

/// Is shown the report that would be the answer if the search were cancelled now, each time that improves.
pub type Observer<'a> = &'a mut dyn FnMut(&Report);

pub(crate) struct Record<'a> {
    pub report: Report,
    observe: Observer<'a>,
}

impl<'a> Record<'a> {
    pub fn new(report: Report, observe: Observer<'a>) -> Self {
        Self { report, observe }
    }

    /// Replays a route of `puzzle`, and makes it the best solution.
    pub fn offer(&mut self, encoding: &StateEncoding, puzzle: &Puzzle, route: &Route) -> Result<(), ReplayFailure> {
        let ends = Vec::from_iter(route.windows(2).map(|pair| encoding.ends_of_move(&pair[0], &pair[1])));
        let moves = paths::moves(puzzle, self.report.metric, &ends);
        self.report.best = Some(Solution::replay(puzzle, self.report.metric, moves).map_err(ReplayFailure)?);
        (self.observe)(&self.report);
        Ok(())
    }

    /// Notes that no solution has fewer moves.
    pub fn raise_bound(&mut self, bound: u32) {
        if u64::from(bound) > self.report.bound {
            self.report.bound = bound.into();
            (self.observe)(&self.report);
        }
    }

    /// The outcome that the best solution is the answer.
    pub fn solved(&self) -> SlideOutcome {
        SlideOutcome::Solved(self.report.best.clone().expect("a solution has been offered"))
    }
}
