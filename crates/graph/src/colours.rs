//! The counting argument for a board on which every move changes colour.

use ktour_problem::{Problem, Square};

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
pub fn is_light(problem: &Problem, square: Square) -> bool {
    (problem.board().rows() - 1 - square.row() + square.col()) % 2 == 1
}

/// The numbers of dark and light squares, if every move changes that colour. It takes no memory a square.
pub fn chess_counts(problem: &Problem) -> Option<[u64; 2]> {
    let (board, wrap) = (problem.board(), problem.wrap());
    let odd_seam = wrap.rows() && board.rows() % 2 == 1 || wrap.cols() && board.cols() % 2 == 1;
    if odd_seam || problem.network().is_some() || problem.piece().leaps().iter().any(|(a, b)| a % 2 == b % 2) {
        return None;
    }
    let cells = board.rows() * board.cols();
    let mut counts = [cells.div_ceil(2), cells / 2];
    board.holes().for_each(|hole| counts[usize::from(is_light(problem, hole))] -= 1);
    Some(counts)
}

/// [`clash`] for the chessboard's own colours.
pub fn chess_clash(problem: &Problem) -> Option<Clash> {
    clash(problem, chess_counts(problem)?, |square| is_light(problem, square))
}
