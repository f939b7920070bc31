//! The ways to number a tour and its images, and the smallest of them.

use ktour_problem::{Problem, Square, Symmetry};
use ktour_solve::SolveError;
use ktour_verify::Tour;

use crate::{Halt, Merge};

pub(crate) struct Readings<'a> {
    problem: &'a Problem,
    /// Each way to move the squares, the identity first. Both directions are tried with each.
    symmetries: Vec<Symmetry>,
    /// A square of a closed tour, and its place in every reading.
    anchor: Option<(Square, usize)>,
}

/// The symmetries of a problem by which tours are merged, with and without a reversal.
pub(crate) fn group(problem: &Problem, merge: Merge) -> Vec<Symmetry> {
    let mut group = Symmetry::all_of(problem);
    group.retain(|&symmetry| merge == Merge::Symmetries || corners(problem).iter().all(|&at| symmetry.apply(at) == at));
    group
}

/// Cells whose images tell the rotations and reflections apart.
fn corners(problem: &Problem) -> [Square; 2] {
    [Square::new(0, 0), Square::new(0, problem.board().cols() - 1)]
}

/// One of `symmetries` for each way in which they move the squares.
pub(crate) fn distinct(problem: &Problem, symmetries: impl IntoIterator<Item = Symmetry>) -> Vec<Symmetry> {
    let images = |symmetry: Symmetry| corners(problem).map(|at| symmetry.apply(at));
    let mut distinct = Vec::new();
    for symmetry in symmetries {
        if distinct.iter().all(|&known| images(known) != images(symmetry)) {
            distinct.push(symmetry);
        }
    }
    distinct
}

pub(crate) fn verified(problem: &Problem, squares: &[Square]) -> Result<Tour, Halt> {
    let rejected = |fault| Halt::Failed(SolveError::Internal(format!("a listed tour was rejected: {fault}")));
    Tour::verify(problem, squares.iter().copied()).map_err(rejected)
}

impl<'a> Readings<'a> {
    pub fn new(problem: &'a Problem, merge: Merge) -> Self {
        let last = problem.square_count() as usize - 1;
        let ends = problem.start().map(|start| (start, 0)).or(problem.end().map(|end| (end, last)));
        let clue = problem.clues().first().map(|&(step, square)| (square, step as usize - 1));
        let anchor = ends.or(clue).or(problem.board().squares().next().map(|least| (least, 0)));
        Self {
            problem,
            symmetries: distinct(problem, group(problem, merge)),
            anchor: anchor.filter(|_| problem.is_closed()),
        }
    }

    /// The numberings of the tour and its images, ascending. Some may break the problem's rules.
    fn candidates(&self, tour: &[Square]) -> Vec<Vec<Square>> {
        let mut all = Vec::new();
        for symmetry in &self.symmetries {
            let image: Vec<_> = tour.iter().map(|&square| symmetry.apply(square)).collect();
            all.extend([image.iter().rev().copied().collect(), image].map(|image| self.anchored(image)));
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    fn anchored(&self, mut tour: Vec<Square>) -> Vec<Square> {
        if let Some((anchor, due)) = self.anchor {
            let (len, place) = (tour.len(), tour.iter().position(|&square| square == anchor).unwrap_or(due));
            tour.rotate_left((len + place - due) % len);
        }
        tour
    }

    /// The readings of the tour and its images, ascending. A cycle that may begin anywhere begins at its least square.
    pub fn all(&self, tour: &[Square]) -> impl Iterator<Item = Tour> {
        self.candidates(tour).into_iter().filter_map(|squares| Tour::verify(self.problem, squares).ok())
    }

    pub fn smallest(&self, tour: &[Square]) -> Result<Tour, Halt> {
        self.all(tour).next().map_or_else(|| verified(self.problem, tour), Ok)
    }

    /// Whether no reading of the tour or its images is smaller than this one.
    pub fn is_smallest(&self, reading: &[Square]) -> Result<bool, Halt> {
        Ok(self.smallest(reading)?.squares().eq(self.anchored(reading.to_vec())))
    }

    /// Whether none of `symmetries`, which keep the direction, gives a smaller reading.
    pub fn is_smallest_under(&self, reading: &[Square], symmetries: &[Symmetry]) -> bool {
        let image = |symmetry: &Symmetry| self.anchored(reading.iter().map(|&square| symmetry.apply(square)).collect());
        let own = self.anchored(reading.to_vec());
        symmetries.iter().all(|symmetry| image(symmetry) >= own)
    }
}
