//! Checks an [`Asymmetry`], on a board of any size. That type explains shifts, reflections and pivots.
//!
//! These arguments use the leaps of the piece and no rule but the symmetry, so they hold under any other rule.

use ktour_problem::{Grid, Invariant, Problem, Seam, Square};

use super::geometry::{changes_colour, chess_colour};
use super::steps::Asymmetry;
use crate::moves::is_leap;

/// Whether `reason` rules out every tour of `problem`.
pub(super) fn holds(reason: Asymmetry, problem: &Problem) -> bool {
    let Some(symmetry) = Symmetry::of(problem) else { return false };
    let Symmetry { grid, invariant, fixed } = symmetry;
    let (board, closed, is_quarter_turn) = (grid.board(), problem.is_closed(), invariant == Invariant::Rot90);
    let image = |cell| invariant.apply(cell, board);
    // A lone square draws nothing, and a symmetry that moves no square demands nothing.
    if board.square_count() < 2 || fixed == board.square_count() {
        return false;
    }
    match reason {
        Asymmetry::Holes => board.holes().any(|hole| board.contains(image(hole))),
        Asymmetry::OpenQuarterTurn => !closed && is_quarter_turn,
        Asymmetry::Ends => {
            let (start, end) = (problem.start(), problem.end());
            let unmatched = start.zip(end).is_some_and(|(start, end)| image(start) != end);
            !closed && (unmatched || start.or(end).is_some_and(|given| image(given) == given))
        }
        Asymmetry::FixedSquares => fixed > if is_quarter_turn { 0 } else { 1 + u64::from(closed) },
        Asymmetry::NoPivot => !is_quarter_turn && fixed == u64::from(closed) && symmetry.pivot_moves() == 0,
        Asymmetry::Parity => closed && !symmetry.may_reflect() && symmetry.shift_has_wrong_parity(),
    }
}

/// The symmetry that a drawing must have.
#[derive(Clone, Copy)]
pub struct Symmetry<'a> {
    grid: &'a Grid,
    invariant: Invariant,
    /// The number of squares that are their own images.
    fixed: u64,
}

impl<'a> Symmetry<'a> {
    /// The problem's symmetry, if it has one that this module can reason about.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let (grid, invariant, board) = (problem.grid()?, problem.invariant()?, problem.board());
        let fixed_cells = match invariant {
            Invariant::Rot180 | Invariant::Rot90 => (board.rows() % 2) * (board.cols() % 2),
            Invariant::Mirror => board.rows() * (board.cols() % 2),
            Invariant::Flip => (board.rows() % 2) * board.cols(),
            Invariant::Diagonal | Invariant::Antidiagonal => board.rows(),
            _ => return None,
        };
        let fixed_holes = board.holes().filter(|&hole| invariant.apply(hole, board) == hole).count();
        Some(Self { grid, invariant, fixed: fixed_cells - fixed_holes as u64 })
    }

    /// The image of a cell, unless that is a hole.
    pub fn image(&self, cell: Square) -> Option<Square> {
        Some(self.invariant.apply(cell, self.grid.board())).filter(|&image| self.grid.board().contains(image))
    }

    /// Whether the symmetry might shift a closed tour. One that moves no square shifts it by nothing.
    pub fn may_shift(&self) -> bool {
        self.fixed == self.grid.board().square_count() || self.fixed == 0 && !self.shift_has_wrong_parity()
    }

    /// Whether the symmetry might reflect a closed tour.
    pub fn may_reflect(&self) -> bool {
        self.invariant != Invariant::Rot90 && (self.fixed > 0 || self.pivot_moves() >= 2)
    }

    /// Whether the moves of a shift would end on another colour than the symmetry gives.
    fn shift_has_wrong_parity(&self) -> bool {
        let shift = self.grid.board().square_count() / if self.invariant == Invariant::Rot90 { 4 } else { 2 };
        let swaps_colours = chess_colour(self.invariant.apply(Square::new(0, 0), self.grid.board()));
        changes_colour(self.grid) && swaps_colours == shift.is_multiple_of(2)
    }

    /// The number of moves between a square and its image under a half turn or a reflection, counted up to two. Where it
    /// is not worked out it is two, from which nothing follows.
    fn pivot_moves(&self) -> usize {
        let (board, [row_seam, col_seam]) = (self.grid.board(), self.grid.seams());
        if self.invariant.transposes() {
            // On a flat board, only a diagonal leap goes straight across a diagonal.
            return if self.grid.is_flat() && self.grid.piece().leaps().iter().all(|(a, b)| a != b) { 0 } else { 2 };
        } else if self.grid.is_twisted() {
            return 2;
        }
        // The rows or columns whose distance from the opposite one is a side of some leap.
        let lines = |len: u64, seam: Seam| {
            let sides = self.grid.piece().leaps().iter().flat_map(|&(a, b)| [u64::from(a), u64::from(b)]);
            let gaps = sides.flat_map(|side| match seam {
                Seam::Open => vec![side],
                Seam::Straight | Seam::Twisted => vec![side % len, len - side % len],
            });
            let ends = gaps.filter(|&gap| gap < len).flat_map(|gap| [(len - 1 - gap) / 2, (len - 1 + gap) / 2]);
            let mut lines: Vec<_> = ends.collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        };
        // Along a mirror all lines without holes are alike, and these include two of them if the board has two.
        let some = |len: u64| (0..len).take(board.holes().len() + 2).collect();
        let rows = if self.invariant == Invariant::Mirror { some(board.rows()) } else { lines(board.rows(), row_seam) };
        let cols = if self.invariant == Invariant::Flip { some(board.cols()) } else { lines(board.cols(), col_seam) };
        let cells = rows.iter().flat_map(|&row| cols.iter().map(move |&col| Square::new(row, col)));
        let is_pivot = |&from: &Square| {
            self.image(from).is_some_and(|to| from < to && is_leap(self.grid, from, to) && board.contains(from))
        };
        cells.filter(is_pivot).take(2).count()
    }
}
