//! The values of a path under the four objectives, and the symmetries of its drawing.
//!
//! Everything is worked out from the squares alone, and shares nothing with an optimiser. The move from the last square
//! to the first counts only if the problem asks for a closed tour.

use std::collections::BTreeMap;
use std::fmt;

use ktour_problem::{Board, Domain, Grid, Problem, Square};
use serde::Serialize;

use crate::crossings::crossings;
use crate::drawing::{Symmetries, moves};
use crate::moves::{offsets, shifted, turns_over};

/// A [measuring](crate::Verifier::measuring) verifier keeps the squares of boards up to this size.
pub const MAX_MEASURED_SQUARES: u64 = 250_000;

/// What makes one tour better than another. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The sum of the step numbers, from 1, of the squares not in the first or last row or column.
    EdgesLast,
    /// The number of squares at which the direction changes.
    Turns,
    /// The number of pairs of moves that cross at a point inside both.
    Crossings,
    /// The Euclidean length.
    Distance,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[Self::EdgesLast, Self::Turns, Self::Crossings, Self::Distance];

    /// The name that `--optimize` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::EdgesLast => "edges-last",
            Self::Turns => "turns",
            Self::Crossings => "crossings",
            Self::Distance => "distance",
        }
    }

    /// Why it means nothing for a problem, if that is so.
    pub fn misfit(self, problem: &Problem) -> Option<&'static str> {
        match problem.domain() {
            Domain::Grid(grid) if self == Self::Crossings && !grid.is_flat() => {
                Some("a wrapped board has no flat drawing")
            }
            Domain::Grid(_) => None,
            Domain::Cuboid(_) => Some("a box has no flat drawing"),
            Domain::Graph(_) => Some("a graph has no geometry"),
        }
    }

    /// The value of a verified path. There is none for a [misfit](Self::misfit), nor for the crossings of many very
    /// long leaps, which would take minutes to count.
    pub fn value(self, problem: &Problem, path: &[Square]) -> Option<f64> {
        let (grid, closed) = (problem.grid().filter(|_| self.misfit(problem).is_none())?, problem.is_closed());
        match self {
            Self::EdgesLast => Some(edges_last(grid.board(), path) as f64),
            Self::Turns => Some(turns(grid, path, closed) as f64),
            Self::Crossings => crossings(moves(path, closed)).map(|count| count as f64),
            Self::Distance => Some(distance(grid, path, closed)),
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// All that is reported of a path on a board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Measures {
    /// See [`Objective::EdgesLast`].
    pub edges_last: u64,
    /// See [`Objective::Turns`].
    pub turns: u64,
    /// See [`Objective::value`] for when there is no count.
    pub crossings: Option<u64>,
    /// See [`Objective::Distance`].
    pub distance: f64,
    /// The rotations and reflections that keep the drawing.
    pub symmetries: Symmetries,
}

impl Measures {
    /// Measures a verified path. One in a box or a graph has no measures.
    pub fn of(problem: &Problem, path: &[Square]) -> Option<Self> {
        let (grid, closed) = (problem.grid()?, problem.is_closed());
        Some(Self {
            edges_last: edges_last(grid.board(), path),
            turns: turns(grid, path, closed),
            crossings: Objective::Crossings.value(problem, path).map(|count| count as u64),
            distance: distance(grid, path, closed),
            symmetries: Symmetries::of(path, closed, grid.board()),
        })
    }
}

fn edges_last(board: &Board, path: &[Square]) -> u64 {
    let (rows, cols) = (board.rows(), board.cols());
    let is_inner = |at: &Square| (1..rows - 1).contains(&at.row()) && (1..cols - 1).contains(&at.col());
    path.iter().zip(1..).filter(|(at, _)| is_inner(at)).map(|(_, step)| step).sum::<u64>()
}

/// Puts into `found` those of the piece's `offsets` that make a move. Only a small wrapped board has several.
fn leaps(grid: &Grid, offsets: &[[i64; 2]], (from, to): (Square, Square), found: &mut Vec<[i64; 2]>) {
    let gaps = [to.row().wrapping_sub(from.row()) as i64, to.col().wrapping_sub(from.col()) as i64];
    found.clear();
    if grid.is_flat() {
        return found.push(gaps);
    }
    found.extend(offsets.iter().filter(|&&offset| shifted(grid.board(), grid.seams(), from, offset) == Some(to)));
}

fn turns(grid: &Grid, path: &[Square], closed: bool) -> u64 {
    let is_straight = |one: &[i64; 2], other: &[i64; 2]| {
        let ([a, b], [c, d]) = (one.map(i128::from), other.map(i128::from));
        a * d == b * c && a * c + b * d > 0
    };
    let (all, offsets) = (moves(path, closed), offsets(grid.piece()));
    let (mut before, mut after, mut count) = (Vec::new(), Vec::new(), 0);
    for made in all.clone().chain(all.take(closed.into())) {
        leaps(grid, &offsets, made, &mut after);
        let goes_on = before.is_empty() || before.iter().any(|a| after.iter().any(|b| is_straight(a, b)));
        count += u64::from(!goes_on);
        for [down, across] in &mut after {
            *down *= if turns_over(grid.board(), grid.seams(), made.0, *across) { -1 } else { 1 };
        }
        std::mem::swap(&mut before, &mut after);
    }
    count
}

/// Moves are tallied by length, so that tours with the same tally get the very same number.
fn distance(grid: &Grid, path: &[Square], closed: bool) -> f64 {
    let (offsets, mut tally, mut found) = (offsets(grid.piece()), BTreeMap::new(), Vec::new());
    for made in moves(path, closed) {
        leaps(grid, &offsets, made, &mut found);
        let shortest = found.iter().map(|leap| leap.map(i128::from)).map(|[a, b]| a * a + b * b).min();
        *tally.entry(shortest.unwrap_or(0)).or_insert(0u64) += 1;
    }
    tally.into_iter().fold(0.0, |sum, (squared, count)| sum + (squared as f64).sqrt() * count as f64)
}

#[cfg(test)]
mod tests {
    use ktour_problem::Wrap;

    use super::*;

    fn measure(piece: &str, wrap: Wrap, closed: bool, path: &[(u64, u64)]) -> Measures {
        let builder = Problem::builder(Board::new(4, 4).unwrap()).piece(piece.parse().unwrap());
        let path: Vec<_> = path.iter().map(|&(row, col)| Square::new(row, col)).collect();
        Measures::of(&builder.wrap(wrap).closed(closed).build().unwrap(), &path).unwrap()
    }

    #[test]
    fn the_closing_move_counts_only_where_it_is_asked_for() {
        let bow = [(1, 1), (2, 2), (2, 1), (1, 2)];
        let [open, closed] = [false, true].map(|closed| measure("king", Wrap::None, closed, &bow));
        assert_eq!((open.edges_last, open.turns, open.crossings, closed.turns), (10, 2, Some(1), 4));
        assert_eq!((open.distance, closed.distance), (1.0 + 8f64.sqrt(), 2.0 + 8f64.sqrt()));
        assert_eq!(open.symmetries.to_string(), "mirror");
        assert_eq!(closed.symmetries.to_string(), "rot180, mirror, flip");
        let square = measure("king", Wrap::None, true, &[(1, 1), (1, 2), (2, 2), (2, 1)]);
        assert_eq!(square.symmetries.to_string(), "rot180, rot90, mirror, flip, diagonal, antidiagonal");
    }

    #[test]
    fn a_longer_leap_or_one_over_the_edge_may_go_straight_on() {
        let flat = measure("wazir+0,2", Wrap::None, false, &[(0, 0), (0, 1), (0, 3), (0, 2)]);
        assert_eq!((flat.turns, flat.crossings, flat.distance, flat.edges_last), (1, Some(0), 4.0, 0));
        let round = measure("wazir", Wrap::Cols, true, &[(0, 0), (0, 1), (0, 2), (0, 3)]);
        assert_eq!((round.turns, round.crossings, round.distance), (0, None, 4.0));
        // Going down over a twisted seam, a move comes back going up.
        assert_eq!(measure("king", Wrap::Moebius, false, &[(0, 3), (2, 0), (1, 1)]).turns, 0);
    }
}
