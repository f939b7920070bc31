//! The canonical form of a class: the lexicographically smallest sequence, of any of its tours, that satisfies the
//! problem.

use ktour_problem::{Problem, Square, Symmetry};
use ktour_verify::Tour;

use crate::task::{Abort, UpTo};

/// The symmetries by which tours are merged, the identity first. No two of them move the squares alike.
pub(crate) fn group(problem: &Problem, up_to: UpTo) -> Vec<Symmetry> {
    distinct(problem, up_to, Symmetry::all_of(problem))
}

/// Like [`group`], but only those that map a tour to a tour without reversing it.
pub(crate) fn forward_group(problem: &Problem, up_to: UpTo) -> Vec<Symmetry> {
    distinct(problem, up_to, Symmetry::all_of(problem).into_iter().filter(|symmetry| !symmetry.reverses()))
}

fn distinct(problem: &Problem, up_to: UpTo, symmetries: impl IntoIterator<Item = Symmetry>) -> Vec<Symmetry> {
    // The images of a corner, and of the far ends of two of its edges, tell the rotations and reflections apart.
    let [_, rows, cols] = problem.board().sides();
    let corners = [Square::new(0, 0), Square::new(0, cols - 1), Square::new(rows - 1, 0)];
    let images = |symmetry: Symmetry| corners.map(|corner| symmetry.apply(corner));
    let mut distinct = Vec::new();
    for symmetry in symmetries {
        let merges = up_to == UpTo::Symmetry || images(symmetry) == corners;
        if merges && distinct.iter().all(|&known| images(known) != images(symmetry)) {
            distinct.push(symmetry);
        }
    }
    distinct
}

/// Verifies a sequence that a search has found, so a rejection is an internal error.
pub(crate) fn verified(problem: &Problem, sequence: &[Square]) -> Result<Tour, Abort> {
    let rejected = |fault| Abort::internal(format!("a listed tour was rejected: {fault}"));
    Tour::verify(problem, sequence.iter().copied()).map_err(rejected)
}

/// For a closed tour, a square and the index that it has in every sequence that is considered. It is a given end or a
/// clue if there is one, and otherwise the first square of the order or the least square, at index 0.
///
/// A magic tour is a numbering, so it is never rotated, and has no anchor.
pub(crate) fn anchor(problem: &Problem) -> Option<(Square, usize)> {
    let last = problem.square_count() as usize - 1;
    let end = problem.start().map(|start| (start, 0)).or(problem.end().map(|end| (end, last)));
    let clue = problem.clues().first().map(|&(step, square)| (square, step as usize - 1));
    let first = problem.order().first().copied().or(problem.board().squares().next()).map(|first| (first, 0));
    end.or(clue).or(first).filter(|_| problem.is_closed() && !problem.is_magic())
}

/// Finds the canonical form of any sequence of one problem.
pub(crate) struct Canonizer<'a> {
    problem: &'a Problem,
    group: Vec<Symmetry>,
    anchor: Option<(Square, usize)>,
}

impl<'a> Canonizer<'a> {
    pub fn new(problem: &'a Problem, up_to: UpTo) -> Self {
        Self { problem, group: group(problem, up_to), anchor: anchor(problem) }
    }

    /// Rotates a cycle so that the anchor has its index.
    fn anchored(&self, mut sequence: Vec<Square>) -> Vec<Square> {
        if let Some((anchor, due)) = self.anchor {
            let (len, index) = (sequence.len(), sequence.iter().position(|&square| square == anchor).unwrap_or(due));
            sequence.rotate_left((len + index - due) % len);
        }
        sequence
    }

    /// Every anchored sequence in the class of this one that satisfies the problem, in ascending order.
    pub fn class_of(&self, sequence: &[Square]) -> impl Iterator<Item = Tour> {
        let mut candidates = Vec::new();
        for symmetry in &self.group {
            let image: Vec<_> = sequence.iter().map(|&square| symmetry.apply(square)).collect();
            candidates.extend([image.iter().rev().copied().collect(), image].map(|image| self.anchored(image)));
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates.into_iter().filter_map(|squares| Tour::verify(self.problem, squares).ok())
    }

    pub fn canonical(&self, sequence: &[Square]) -> Result<Tour, Abort> {
        self.class_of(sequence).next().map_or_else(|| verified(self.problem, sequence), Ok)
    }

    pub fn is_canonical(&self, sequence: &[Square]) -> Result<bool, Abort> {
        Ok(self.canonical(sequence)?.squares().eq(self.anchored(sequence.to_vec())))
    }

    /// Whether no symmetry of a [`forward_group`] maps the sequence to a smaller one.
    pub fn is_least_under(&self, sequence: &[Square], forward_group: &[Symmetry]) -> bool {
        let image =
            |symmetry: &Symmetry| self.anchored(sequence.iter().map(|&square| symmetry.apply(square)).collect());
        let own = self.anchored(sequence.to_vec());
        forward_group.iter().all(|symmetry| image(symmetry) >= own)
    }
}
