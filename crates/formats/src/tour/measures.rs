//! The measures of a tour on a board.

use ktour_verify::{MAX_MEASURED_SQUARES, Tour};

/// A tour's value under each objective that can be optimised, and the symmetries of its drawing.
///
/// The move from the last square to the first counts only if the problem asks for a closed tour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures(pub(super) ktour_verify::Measures);

impl Measures {
    /// Measures a tour. There are no measures on a graph, nor for a tour of over 250,000 squares.
    pub fn of(tour: &Tour) -> Option<Self> {
        let squares: Vec<_> = (tour.len() <= MAX_MEASURED_SQUARES).then(|| tour.squares().collect())?;
        ktour_verify::Measures::of(tour.problem(), &squares).map(Self)
    }

    /// The sum of the step numbers, from 1, of the squares that are not in the first or last row or column.
    pub fn edges_last(&self) -> u64 {
        self.0.edges_last
    }

    /// The number of squares at which the direction changes.
    pub fn turns(&self) -> u64 {
        self.0.turns
    }

    /// The number of pairs of moves that cross at a point inside both. It is not counted on a wrapped board, which has
    /// no flat drawing, nor for many very long leaps, which would take minutes.
    pub fn crossings(&self) -> Option<u64> {
        self.0.crossings
    }

    /// The Euclidean length.
    pub fn distance(&self) -> f64 {
        self.0.distance
    }

    /// The rotations and reflections that keep the drawing, out of `rot180`, `rot90`, `mirror` (left to right), `flip`
    /// (top to bottom), `diagonal` (about the one from the top left) and `antidiagonal`.
    pub fn symmetries(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.0.symmetries.names()
    }
}
