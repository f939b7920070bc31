//! The values of a path under the four objectives, and the symmetries of its drawing.
//!
//! Everything is worked out from the squares alone, and shares nothing with an optimiser. The move from the last square
//! to the first counts only if the problem asks for a closed tour.

use std::fmt;

use ktour_problem::{Problem, Square, Wrap};
use serde::Serialize;

use crate::crossings::crossings;
use crate::drawing::Symmetries;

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
        if problem.network().is_some() {
            return Some("a graph has no geometry");
        }
        (self == Self::Crossings && problem.wrap() != Wrap::None).then_some("a wrapped board has no flat drawing")
    }

    /// The value of a verified path. There is none for a [misfit](Self::misfit), nor for the crossings of many very
    /// long leaps, which would take minutes to count.
    pub fn value(self, problem: &Problem, path: &[Square]) -> Option<f64> {
        match self {
            _ if self.misfit(problem).is_some() => None,
            Self::EdgesLast => Some(edges_last(problem, path) as f64),
            Self::Turns => Some(turns(problem, path) as f64),
            Self::Crossings => crossings(moves(path, problem.is_closed())).map(|count| count as f64),
            Self::Distance => Some(distance(problem, path)),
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
    /// Measures a verified path. One in a graph has no measures.
    pub fn of(problem: &Problem, path: &[Square]) -> Option<Self> {
        problem.network().is_none().then(|| Self {
            edges_last: edges_last(problem, path),
            turns: turns(problem, path),
            crossings: Objective::Crossings.value(problem, path).map(|count| count as u64),
            distance: distance(problem, path),
            symmetries: Symmetries::of(path, problem.is_closed(), problem.board()),
        })
    }
}

/// The moves of a path, in order.
pub(crate) fn moves(path: &[Square], closed: bool) -> impl Iterator<Item = (Square, Square)> + Clone {
    let closing = path.last().zip(path.first()).filter(|_| closed).map(|(&last, &first)| (last, first));
    path.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

fn edges_last(problem: &Problem, path: &[Square]) -> u64 {
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    let is_inner = |at: &Square| (1..rows - 1).contains(&at.row()) && (1..cols - 1).contains(&at.col());
    path.iter().zip(1..).filter(|(at, _)| is_inner(at)).map(|(_, step)| step).sum::<u64>()
}

/// The leaps, down and to the right, that make a move. Only on a small wrapped board can there be several.
fn leaps(problem: &Problem, (from, to): (Square, Square), found: &mut Vec<[i64; 2]>) {
    let gaps = [to.row().wrapping_sub(from.row()) as i64, to.col().wrapping_sub(from.col()) as i64];
    found.clear();
    let (board, wrap) = (problem.board(), problem.wrap());
    if wrap == Wrap::None {
        return found.push(gaps);
    }
    let fits = |gap: i64, leap: i64, side: u64, wraps| gap == leap || wraps && (gap - leap) % side as i64 == 0;
    for [a, b] in problem.piece().leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i64::from)) {
        for down in [a, -a].into_iter().filter(|&down| fits(gaps[0], down, board.rows(), wrap.rows())) {
            let fitting = [b, -b].into_iter().filter(|&across| fits(gaps[1], across, board.cols(), wrap.cols()));
            found.extend(fitting.map(|across| [down, across]));
        }
    }
}

fn turns(problem: &Problem, path: &[Square]) -> u64 {
    let is_straight = |one: &[i64; 2], other: &[i64; 2]| {
        let ([a, b], [c, d]) = (one.map(i128::from), other.map(i128::from));
        a * d == b * c && a * c + b * d > 0
    };
    let all = moves(path, problem.is_closed());
    let (mut before, mut after, mut count) = (Vec::new(), Vec::new(), 0);
    for made in all.clone().chain(all.take(problem.is_closed().into())) {
        leaps(problem, made, &mut after);
        let goes_on = before.is_empty() || before.iter().any(|a| after.iter().any(|b| is_straight(a, b)));
        count += u64::from(!goes_on);
        std::mem::swap(&mut before, &mut after);
    }
    count
}

/// Moves are tallied by length, so that tours with the same tally get the very same number.
fn distance(problem: &Problem, path: &[Square]) -> f64 {
    let (mut tally, mut found) = (std::collections::BTreeMap::new(), Vec::new());
    for made in moves(path, problem.is_closed()) {
        leaps(problem, made, &mut found);
        let shortest = found.iter().map(|leap| leap.map(i128::from)).map(|[a, b]| a * a + b * b).min();
        *tally.entry(shortest.unwrap_or(0)).or_insert(0u64) += 1;
    }
    tally.into_iter().fold(0.0, |sum, (squared, count)| sum + (squared as f64).sqrt() * count as f64)
}

#[cfg(test)]
mod tests {
    use ktour_problem::Board;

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
        let ring = measure("king", Wrap::None, true, &[(1, 1), (1, 2), (2, 2), (2, 1)]);
        assert_eq!(ring.symmetries.to_string(), "rot180, rot90, mirror, flip, diagonal, antidiagonal");
    }

    #[test]
    fn a_longer_leap_or_one_over_the_edge_may_go_straight_on() {
        let flat = measure("wazir+0,2", Wrap::None, false, &[(0, 0), (0, 1), (0, 3), (0, 2)]);
        assert_eq!((flat.turns, flat.crossings, flat.distance, flat.edges_last), (1, Some(0), 4.0, 0));
        let round = measure("wazir", Wrap::Cols, true, &[(0, 0), (0, 1), (0, 2), (0, 3)]);
        assert_eq!((round.turns, round.crossings, round.distance), (0, None, 4.0));
    }
}
