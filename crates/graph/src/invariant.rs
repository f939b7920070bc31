//! How a symmetry of a tour's drawing can act on the tour itself. It takes no graph, so it serves a board of any size.
//!
//! The symmetry either *shifts* a closed tour along itself, which fixes no square, or *reflects* it about two pivots.
//! It reverses an open tour about one pivot. A *pivot* is a square that is its own image, or a move from a square to
//! its image. A rule can only remove tours, so what is ruled out here is ruled out under any other rule.

use std::collections::BTreeSet;

use ktour_problem::{Grid, Invariant, Moves, Seam, Square};

use crate::colours::{dark_and_light, is_light_square};

/// The counts that limit how a symmetry can act on the tours of a grid.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// The number of squares that are their own images.
    pub fixed_squares: u64,
    /// The number of moves between a square and its image. Two stands for any number that is larger or not worked out.
    /// Under a quarter turn, which has no pivots, it is 0.
    pub pivot_moves: usize,
    /// Whether it might shift a closed tour.
    pub may_shift: bool,
    /// Whether it might reflect a closed tour.
    pub may_reflect: bool,
}

impl Action {
    /// The action of `invariant` on the tours of `grid`.
    pub fn of(grid: &Grid, invariant: Invariant) -> Self {
        let (board, is_quarter_turn) = (grid.board(), invariant == Invariant::Rot90);
        let fixed_cells = match invariant {
            Invariant::Mirror => board.rows() * (board.cols() % 2),
            Invariant::Flip => board.rows() % 2 * board.cols(),
            Invariant::Diagonal | Invariant::Antidiagonal => board.rows(),
            _ => board.rows() % 2 * (board.cols() % 2),
        };
        let fixed_holes = board.holes().filter(|&hole| invariant.apply(hole, board) == hole).count();
        let fixed_squares = fixed_cells - fixed_holes as u64;
        let pivot_moves = if is_quarter_turn { 0 } else { pivot_moves(grid, invariant) };
        // Where every move changes colour, a shift keeps the colours just if it is by an even number of moves.
        let shift = board.square_count() / if is_quarter_turn { 4 } else { 2 };
        let [before, after] = [Square::new(0, 0), invariant.apply(Square::new(0, 0), board)];
        let keeps_colours = is_light_square(grid, before) == is_light_square(grid, after);
        let colours_fit = dark_and_light(grid).is_none() || keeps_colours == shift.is_multiple_of(2);
        Self {
            fixed_squares,
            pivot_moves,
            may_shift: fixed_squares == board.square_count() || fixed_squares == 0 && colours_fit,
            may_reflect: !is_quarter_turn && (fixed_squares > 0 || pivot_moves >= 2),
        }
    }
}

fn pivot_moves(grid: &Grid, invariant: Invariant) -> usize {
    let (board, moves, [row_seam, col_seam]) = (grid.board(), Moves::on_grid(grid), grid.seams());
    if grid.is_twisted() || invariant.transposes() {
        // On a flat board, a square and its image in a diagonal are a diagonal leap apart.
        return if grid.is_flat() && grid.piece().leaps().iter().all(|(a, b)| a != b) { 0 } else { 2 };
    }
    // The rows or columns from which `offset` could lead to the opposite one.
    let lines = |len: u64, offset: i64, seam: Seam| {
        let laps: &[i64] = match seam {
            Seam::Open => &[0],
            Seam::Straight | Seam::Twisted => &[-1, 0, 1],
        };
        let line = move |laps: &i64| u64::try_from(((1 + laps) * len as i64 - 1 - offset) / 2).ok();
        laps.iter().filter_map(line).filter(move |&line| line < len)
    };
    let mut pivots = BTreeSet::new();
    // Along a mirror all lines without holes are alike, and these include two of them if the board has two.
    let some = |len: u64| (0..len).take(board.holes().len() + 2).collect();
    for (index, &[down, across]) in moves.offsets().iter().enumerate() {
        let [rows, cols]: [Vec<_>; 2] = match invariant {
            Invariant::Mirror if down != 0 => continue,
            Invariant::Flip if across != 0 => continue,
            Invariant::Mirror => [some(board.rows()), lines(board.cols(), across, col_seam).collect()],
            Invariant::Flip => [lines(board.rows(), down, row_seam).collect(), some(board.cols())],
            _ => [lines(board.rows(), down, row_seam).collect(), lines(board.cols(), across, col_seam).collect()],
        };
        for col in cols {
            for from in rows.iter().map(|&row| Square::new(row, col)) {
                let to = invariant.apply(from, board);
                if moves.leap(from, index) == Some(to) && board.contains(from) && board.contains(to) {
                    pivots.insert((from.min(to), from.max(to)));
                }
            }
        }
    }
    pivots.len()
}
