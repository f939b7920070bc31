//! The counting argument for a bipartite move graph, in which every move changes colour.
//!
//! It uses only a problem's ends and whether it is closed. A rule can only remove tours, so the argument holds under
//! any.

use ktour_problem::{Grid, Problem, Seam, Square};

/// How a problem contradicts the fact that a tour alternates colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// A closed tour needs as many squares of each colour, and an open one allows a difference of one.
    Counts,
    /// One colour has a square more, so both ends have that colour, and this given end has the other.
    EndOnFewer(Square),
    /// The colours are equal, so the ends differ in colour, and the given ones do not.
    EndsAlike(Square, Square),
}

/// Tests a problem against a colouring under which every move changes colour. `counts` is indexed by colour.
pub fn clash(problem: &Problem, counts: [u64; 2], colour: impl Fn(Square) -> bool) -> Option<Clash> {
    match (counts[0].abs_diff(counts[1]), problem.is_closed()) {
        (0, _) => {
            let (start, end) = problem.start().zip(problem.end())?;
            (colour(start) == colour(end)).then_some(Clash::EndsAlike(start, end))
        }
        (1, false) => {
            let mut ends = problem.start().into_iter().chain(problem.end());
            ends.find(|&end| colour(end) != (counts[1] > counts[0])).map(Clash::EndOnFewer)
        }
        _ => Some(Clash::Counts),
    }
}

/// Whether a square is light, as on a chessboard, where a1 is dark.
pub fn is_light_square(grid: &Grid, square: Square) -> bool {
    (grid.board().rows() - 1 - square.row() + square.col()) % 2 == 1
}

/// The numbers of dark and light squares, if every move changes that colour. It builds no graph.
pub fn dark_and_light(grid: &Grid) -> Option<[u64; 2]> {
    let board = grid.board();
    let keeps_the_pattern = |(seam, side): (Seam, u64)| match seam {
        Seam::Open => true,
        Seam::Straight => side.is_multiple_of(2),
        // A move over this seam changes the column by the width, and the row by one less than the height, modulo 2.
        Seam::Twisted => (side + board.rows()) % 2 == 1,
    };
    let is_chequered = grid.seams().into_iter().zip([board.rows(), board.cols()]).all(keeps_the_pattern);
    if !is_chequered || grid.piece().leaps().iter().any(|(a, b)| a % 2 == b % 2) {
        return None;
    }
    let cells = board.rows() * board.cols();
    let mut counts = [cells.div_ceil(2), cells / 2];
    board.holes().for_each(|hole| counts[usize::from(is_light_square(grid, hole))] -= 1);
    Some(counts)
}

/// [`clash`] for the chessboard's own colours. A box or a graph has none.
pub fn chess_clash(problem: &Problem) -> Option<Clash> {
    let grid = problem.grid()?;
    clash(problem, dark_and_light(grid)?, |square| is_light_square(grid, square))
}
