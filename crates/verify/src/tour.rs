//! A tour that has passed the verifier. There is no other way to make one.

use either::Either;
use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::fault::Fault;
use crate::leaps::Leaps;
use crate::runs::Runs;
use crate::verifier::{Verified, Verifier};

/// A verified tour of a problem. A closed one does not repeat its first square. One that [is partial](Self::is_partial)
/// keeps every rule but that of visiting all the squares.
#[derive(Clone, Debug)]
pub struct Tour {
    problem: Problem,
    squares: Stored,
    closed: bool,
}

#[derive(Clone, Debug)]
enum Stored {
    Indices(Vec<u64>),
    Leaps(Leaps),
    Runs(Runs),
}

impl Tour {
    /// Accepts `squares` as a tour of `problem`, or names the first fault.
    pub fn verify(problem: &Problem, squares: impl IntoIterator<Item = Square>) -> Result<Self, Fault> {
        Self::check(problem, squares.into_iter(), Verifier::finish)
    }

    /// Accepts `squares` as a path that keeps the rules of `problem` but may leave squares out, or names the first fault.
    pub fn verify_partial(problem: &Problem, squares: impl IntoIterator<Item = Square>) -> Result<Self, Fault> {
        Self::check(problem, squares.into_iter(), Verifier::finish_partial)
    }

    fn check<'a>(
        problem: &'a Problem,
        squares: impl Iterator<Item = Square>,
        finish: fn(Verifier<'a>) -> Result<Verified, Fault>,
    ) -> Result<Self, Fault> {
        let mut verifier = Verifier::new(problem);
        let mut indices = Vec::with_capacity((squares.size_hint().0 as u64).min(problem.square_count()) as usize);
        for square in squares {
            verifier.visit(square)?;
            indices.extend(problem.board().index_of(square));
        }
        Ok(Self { closed: finish(verifier)?.closed, problem: problem.clone(), squares: Stored::Indices(indices) })
    }

    /// The problem that this tour solves.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The number of squares, which is at least one.
    #[expect(clippy::len_without_is_empty, reason = "a tour is never empty")]
    pub fn len(&self) -> u64 {
        match &self.squares {
            Stored::Indices(indices) => indices.len() as u64,
            Stored::Leaps(_) | Stored::Runs(_) => self.problem.square_count(),
        }
    }

    /// Whether it leaves squares out.
    pub fn is_partial(&self) -> bool {
        self.len() < self.problem.square_count()
    }

    /// Whether the last square is one move from the first, asked for or not.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The squares in the order visited.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        match &self.squares {
            Stored::Indices(indices) => {
                Either::Left(indices.iter().map(|&index| self.problem.board().square_at(index)))
            }
            Stored::Leaps(leaps) => Either::Right(Either::Left(leaps.squares(&self.problem))),
            Stored::Runs(runs) => Either::Right(Either::Right(runs.squares())),
        }
    }
}

/// Accepts `leaps` as a tour of `problem`, or names the first fault. The tour takes a byte for each square.
pub fn verify_leaps(problem: &Problem, mut leaps: Leaps) -> Result<Tour, Fault> {
    Ok(Tour { closed: leaps.verify(problem)?.closed, problem: problem.clone(), squares: Stored::Leaps(leaps) })
}

/// The leaps of a tour that is stored as such, for a writer that needs no squares.
pub fn leaps_of(tour: &Tour) -> Option<&Leaps> {
    if let Stored::Leaps(leaps) = &tour.squares { Some(leaps) } else { None }
}

/// Accepts `runs` as a tour of `problem`, or names the first fault. The tour takes no memory for its squares.
pub fn verify_runs(problem: &Problem, runs: Runs, stop: &Stop) -> Result<Result<Tour, Fault>, Stopped> {
    let verified = runs.verify(problem, stop)?;
    Ok(verified.map(|verified| Tour { problem: problem.clone(), squares: Stored::Runs(runs), closed: verified.closed }))
}

/// The runs of a tour that is stored as such, for a writer that can copy a run at a time.
pub fn runs_of(tour: &Tour) -> Option<&Runs> {
    if let Stored::Runs(runs) = &tour.squares { Some(runs) } else { None }
}
