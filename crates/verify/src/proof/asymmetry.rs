//! Why no tour has a symmetric drawing, on a board of any size.
//!
//! A symmetry of the drawing that moves some square acts on the tour itself. It can only reverse an open tour, which
//! fixes the middle square or turns the middle move round. On a closed tour it is a *shift* along the cycle, which fixes
//! nothing, or a *reflection*, which has two pivots, each a fixed square or a move turned round. Reversals and
//! reflections undo themselves, and a quarter turn does not.

use std::collections::BTreeSet;

use ktour_problem::{Invariant, Problem, Square};
use serde::{Deserialize, Serialize};

use ktour_graph::colours;

/// A reason why the drawing cannot have the symmetry asked for. The names of the variants are those in proof files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Asymmetry {
    /// The image of some hole is a square.
    Holes,
    /// The tour is open, and the symmetry is a quarter turn.
    OpenQuarterTurn,
    /// The tour is open, and a given end is its own image, or the given ends are not each other's.
    Ends,
    /// More squares are their own images than the tour has pivots: one if it is open, two if it is closed, and none
    /// under a quarter turn.
    FixedSquares,
    /// The tour needs a move from a square to its image, and there is none: it is open with no fixed square, or closed
    /// with just one.
    NoPivot,
    /// The tour is closed, and has too few pivots for a reflection or is to have a quarter turn. So the symmetry
    /// shifts it by a half or a quarter of its length. Every move changes colour, and the shift keeps the colours where
    /// the symmetry swaps them, or the other way round.
    Parity,
}

impl Asymmetry {
    /// The first reason that holds, if any does.
    pub fn find(problem: &Problem) -> Option<Self> {
        let all = [Self::Holes, Self::OpenQuarterTurn, Self::Ends, Self::FixedSquares, Self::NoPivot, Self::Parity];
        all.into_iter().find(|reason| reason.holds(problem))
    }

    /// Whether this reason rules out every tour of `problem`.
    pub fn holds(self, problem: &Problem) -> bool {
        let (board, squares, closed) = (problem.board(), problem.square_count(), problem.is_closed());
        let Some(invariant) = problem.invariant() else { return false };
        let image = |square| invariant.apply(square, board);
        let (fixed, turns) = (fixed_squares(problem, invariant), invariant == Invariant::Rot90);
        // A lone square draws nothing, and a symmetry that moves no square asks nothing.
        if squares < 2 || fixed == squares {
            return false;
        }
        match self {
            Self::Holes => board.holes().any(|hole| board.contains(image(hole))),
            Self::OpenQuarterTurn => !closed && turns,
            Self::Ends => {
                let (start, end) = (problem.start(), problem.end());
                let unmatched = start.zip(end).is_some_and(|(start, end)| image(start) != end);
                !closed && (unmatched || start.or(end).is_some_and(|given| image(given) == given))
            }
            Self::FixedSquares => fixed > if turns { 0 } else { 1 + u64::from(closed) },
            Self::NoPivot => !turns && fixed == u64::from(closed) && pivot_moves(problem, invariant) == 0,
            Self::Parity => closed && !may_reflect(problem, invariant) && shift_misses_colour(problem, invariant),
        }
    }

    /// Whether the symmetry may shift a closed tour, and whether it may reflect one.
    pub(crate) fn actions(problem: &Problem, invariant: Invariant) -> [bool; 2] {
        let fixed = fixed_squares(problem, invariant);
        let shifts = fixed == problem.square_count() || fixed == 0 && !shift_misses_colour(problem, invariant);
        [shifts, may_reflect(problem, invariant)]
    }

    /// The reason in words that a chess player follows.
    pub fn words(self) -> &'static str {
        match self {
            Self::Holes => "the holes do not have that symmetry, so no drawing that covers the other squares has it",
            Self::OpenQuarterTurn => {
                "a quarter turn would take an end of the tour to four different squares, and an open tour has two ends"
            }
            Self::Ends => "the symmetry must exchange the two ends of the tour, and the given ends do not allow that",
            Self::FixedSquares => {
                "too many squares are their own images: a symmetric tour has at most one such square if it is open, \
                 two if it is closed, and none under a quarter turn"
            }
            Self::NoPivot => {
                "the symmetry would turn the tour round about a move from a square to its own image, and there is no \
                 such move"
            }
            Self::Parity => {
                "the symmetry would carry each square a fixed number of moves along the tour, and as every move \
                 changes colour, that many moves end on the wrong colour"
            }
        }
    }
}

fn may_reflect(problem: &Problem, invariant: Invariant) -> bool {
    invariant != Invariant::Rot90 && (fixed_squares(problem, invariant) > 0 || pivot_moves(problem, invariant) >= 2)
}

fn shift_misses_colour(problem: &Problem, invariant: Invariant) -> bool {
    let shift = problem.square_count() / if invariant == Invariant::Rot90 { 4 } else { 2 };
    let corner = Square::new(0, 0);
    let [before, after] = [corner, invariant.apply(corner, problem.board())].map(|at| colours::is_light(problem, at));
    colours::chess_counts(problem).is_some() && (before == after) != shift.is_multiple_of(2)
}

fn fixed_squares(problem: &Problem, invariant: Invariant) -> u64 {
    let board = problem.board();
    let cells = board.cols() % 2 * if invariant == Invariant::Mirror { board.rows() } else { board.rows() % 2 };
    cells - board.holes().filter(|&hole| invariant.apply(hole, board) == hole).count() as u64
}

/// The moves between a square and its image under a half turn or a mirror, counted up to two or more.
fn pivot_moves(problem: &Problem, invariant: Invariant) -> usize {
    let (board, moves) = (problem.board(), problem.moves());
    // The lines from which `offset` could lead to the opposite one, straight or round the seam.
    let lines = |len: u64, offset: i64| {
        let twice = [-1, 0, 1].map(|laps| (1 + laps) * i128::from(len) - 1 - i128::from(offset));
        twice.into_iter().filter_map(move |twice| u64::try_from(twice / 2).ok().filter(|&line| line < len))
    };
    let mut pivots = BTreeSet::new();
    for (index, &[down, across]) in moves.offsets().iter().enumerate() {
        // Under a mirror all rows are alike, and two of these have no hole.
        let rows: Vec<_> = match invariant {
            Invariant::Mirror if down != 0 => Vec::new(),
            Invariant::Mirror => (0..board.rows()).take(board.holes().len() + 2).collect(),
            _ => lines(board.rows(), down).collect(),
        };
        for from in lines(board.cols(), across).flat_map(|col| rows.iter().map(move |&row| Square::new(row, col))) {
            let to = invariant.apply(from, board);
            if moves.leap(from, index) == Some(to) && board.contains(from) && board.contains(to) {
                pivots.insert((from.min(to), from.max(to)));
            }
        }
    }
    pivots.len()
}
