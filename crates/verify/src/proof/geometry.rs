//! Checks the arguments that need no graph of the whole board, and so work at any size.

use ktour_problem::{Board, Grid, Piece, Problem, RuleKind, Seam, Square};

use super::steps::Obstruction;
use crate::moves::check_move;

/// The rules under which the proof format allows `narrow`, `four-lines` and `search-shortened`. The other arguments
/// here hold under any rule.
const RECTANGLE_RULES: &[RuleKind] = &[RuleKind::Clues, RuleKind::Invariant];

/// Whether `obstruction` follows from the problem alone.
pub(super) fn holds(obstruction: &Obstruction, problem: &Problem) -> bool {
    let (closed, start, end) = (problem.is_closed(), problem.start(), problem.end());
    let sides = knight_rectangle(problem).map(|board| (board.rows(), board.cols()));
    match obstruction {
        Obstruction::FewSquares => closed && problem.square_count() < 3,
        Obstruction::EndsApart => {
            closed && end.zip(start).is_some_and(|(end, start)| check_move(problem, end, start).is_err())
        }
        Obstruction::Colours => problem.grid().filter(|grid| changes_colour(grid)).is_some_and(|grid| {
            let cells = grid.board().rows() * grid.board().cols();
            let mut counts = [cells.div_ceil(2), cells / 2];
            grid.board().holes().for_each(|hole| counts[usize::from(chess_colour(hole))] -= 1);
            cannot_alternate(problem, counts, chess_colour)
        }),
        Obstruction::Narrow => sides.is_some_and(|(rows, cols)| rows.min(cols) <= 2 && rows * cols > 1),
        Obstruction::FourLines => sides.is_some_and(|(rows, cols)| {
            let is_inner = |end: Square| matches!(if rows == 4 { end.row() } else { end.col() }, 1 | 2);
            (rows == 4 || cols == 4) && (closed || start.into_iter().chain(end).any(is_inner))
        }),
        _ => false,
    }
}

/// The board, if the problem is a knight's tour of a flat rectangle without holes.
fn knight_rectangle(problem: &Problem) -> Option<&Board> {
    let grid = problem.grid().filter(|_| problem.rule_outside(RECTANGLE_RULES).is_none())?;
    (*grid.piece() == Piece::default() && grid.is_flat() && grid.board().holes().len() == 0).then(|| grid.board())
}

/// The colour of a cell as on a chessboard, with `false` at the top left.
pub fn chess_colour(cell: Square) -> bool {
    (cell.row() + cell.col()) % 2 == 1
}

/// Whether every move changes the [`chess_colour`].
pub fn changes_colour(grid: &Grid) -> bool {
    let keeps_pattern = |(seam, side): (Seam, u64)| match seam {
        Seam::Open => true,
        Seam::Straight => side.is_multiple_of(2),
        // Turning an even number of rows over swaps the colours.
        Seam::Twisted => side % 2 != grid.board().rows() % 2,
    };
    grid.seams().into_iter().zip([grid.board().rows(), grid.board().cols()]).all(keeps_pattern)
        && grid.piece().leaps().iter().all(|(a, b)| a % 2 != b % 2)
}

/// Whether no tour can alternate two colours, given the number of squares that are `false` and `true`.
pub(super) fn cannot_alternate(problem: &Problem, counts: [u64; 2], colour: impl Fn(Square) -> bool) -> bool {
    let [start, end] = [problem.start(), problem.end()].map(|end| end.map(&colour));
    match counts[0].abs_diff(counts[1]) {
        // The ends differ in colour.
        0 => start.is_some() && start == end,
        // Neither end has the rarer colour.
        1 if !problem.is_closed() => [start, end].contains(&Some(counts[1] < counts[0])),
        _ => true,
    }
}

/// A long knight's board, with an even number of lines taken out wherever it is far from the ends of the board and of
/// the tour. Away from those places both boards have the same moves and colours, so a local contradiction carries over.
pub(super) struct ShortBoard {
    pub problem: Problem,
    /// Whether the lines taken out are columns, rather than rows.
    is_wide: bool,
    /// The lines of the short board before which lines were taken out.
    splices: Vec<u64>,
}

impl ShortBoard {
    /// The most squares in a line.
    const MAX_WIDTH: u64 = 100;
    /// The lines kept on either side of each end of the board and of the tour.
    const KEPT: u64 = 10;
    /// The most lines that a knight's move spans.
    const REACH: u64 = 2;

    pub fn of(problem: &Problem) -> Option<Self> {
        let board = knight_rectangle(problem).filter(|board| board.rows().min(board.cols()) <= Self::MAX_WIDTH)?;
        let (is_wide, corner) = (board.cols() >= board.rows(), Square::new(board.rows() - 1, board.cols() - 1));
        let ends = problem.start().into_iter().chain(problem.end()).chain([Square::new(0, 0), corner]);
        let mut lines: Vec<_> = ends.map(|end| if is_wide { end.col() } else { end.row() }).collect();
        lines.sort_unstable();
        // A gap is the first line that is taken out, and the number of them.
        let gap = |pair: &[u64]| (pair[0] + Self::KEPT, (pair[1] - pair[0]).saturating_sub(2 * Self::KEPT) / 2 * 2);
        let gaps: Vec<_> = lines.windows(2).map(gap).filter(|&(_, count)| count > 0).collect();
        let shift = |line: u64| line - gaps.iter().filter(|gap| gap.0 < line).map(|gap| gap.1).sum::<u64>();
        let place = |at: Square| {
            if is_wide { Square::new(at.row(), shift(at.col())) } else { Square::new(shift(at.row()), at.col()) }
        };
        let board = Board::new(place(corner).row() + 1, place(corner).col() + 1).ok()?;
        let mut short = Problem::builder(board).closed(problem.is_closed());
        if let Some(start) = problem.start() {
            short = short.start(place(start));
        }
        if let Some(end) = problem.end() {
            short = short.end(place(end));
        }
        Some(Self { problem: short.build().ok()?, is_wide, splices: gaps.iter().map(|gap| shift(gap.0)).collect() })
    }

    /// Whether a square, or with `None` the outside, has the same edges as on the long board.
    pub fn is_unchanged(&self, square: Option<Square>) -> bool {
        let Some(square) = square else { return self.problem.start().and(self.problem.end()).is_some() };
        let line = if self.is_wide { square.col() } else { square.row() };
        self.splices.iter().all(|splice| !(splice - Self::REACH..splice + Self::REACH).contains(&line))
    }
}
