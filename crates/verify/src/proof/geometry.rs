//! Arguments that need no graph of the whole board, and so hold at any size.

use ktour_problem::{Board, Piece, Problem, Square, Vertex, Wrap};

use super::Obstruction;
use ktour_graph::{Circuit, Legend, colours};

/// Whether the problem is a knight's tour of a full, flat rectangle, with no given moves.
pub fn is_plain(problem: &Problem) -> bool {
    problem.network().is_none()
        && *problem.piece() == Piece::default()
        && problem.wrap() == Wrap::None
        && problem.board().holes().len() == 0
        && problem.given_moves().is_empty()
}

/// Whether `obstruction` is seen to hold from the problem alone.
pub fn holds(obstruction: &Obstruction, problem: &Problem) -> bool {
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    let ends = problem.start().zip(problem.end());
    match obstruction {
        Obstruction::FewSquares => problem.is_closed() && problem.square_count() < 3,
        Obstruction::Colours => colours::chess_clash(problem).is_some(),
        Obstruction::EndsApart => {
            problem.is_closed() && ends.is_some_and(|(start, end)| problem.moves().from(end).all(|to| to != start))
        }
        Obstruction::Narrow => is_plain(problem) && rows.min(cols) <= 2 && rows * cols > 1,
        Obstruction::FourLines => {
            let inner = |end: Square| matches!(if rows == 4 { end.row() } else { end.col() }, 1 | 2);
            let inner_end = problem.start().into_iter().chain(problem.end()).any(inner);
            is_plain(problem) && (rows == 4 || cols == 4) && (problem.is_closed() || inner_end)
        }
        _ => false,
    }
}

/// Lines kept on either side of each end of the board and of the tour.
const KEPT: u64 = 10;

/// A knight's move spans this many lines.
const REACH: u64 = 2;

/// A long board with an even number of lines taken out of each stretch that is far from all ends, and the window of
/// vertices whose moves that leaves as they were. What is ruled out within the window is ruled out on the long board.
pub fn shortened(problem: &Problem) -> Option<(Circuit, Legend, Vec<Vertex>)> {
    let board = problem.board();
    let wide = board.cols() >= board.rows();
    let along = |square: Square| if wide { square.col() } else { square.row() };
    let (short, long) = (board.rows().min(board.cols()), board.rows().max(board.cols()));
    (is_plain(problem) && short <= 100).then_some(())?;
    let mut marks: Vec<_> = problem.start().into_iter().chain(problem.end()).map(along).chain([0, long - 1]).collect();
    marks.sort_unstable();
    let gap = |pair: &[u64]| (pair[0] + KEPT, (pair[1] - pair[0]).saturating_sub(2 * KEPT) / 2 * 2);
    let gaps: Vec<_> = marks.windows(2).map(gap).filter(|&(_, lines)| lines > 0).collect();
    let shift = |line: u64| line - gaps.iter().filter(|gap| gap.0 < line).map(|gap| gap.1).sum::<u64>();
    let place =
        |at: Square| if wide { Square::new(at.row(), shift(at.col())) } else { Square::new(shift(at.row()), at.col()) };
    let corner = place(Square::new(board.rows() - 1, board.cols() - 1));
    let mut small = Problem::builder(Board::new(corner.row() + 1, corner.col() + 1).ok()?).closed(problem.is_closed());
    if let Some(start) = problem.start() {
        small = small.start(place(start));
    }
    if let Some(end) = problem.end() {
        small = small.end(place(end));
    }
    let (circuit, legend) = Circuit::plain(&small.build().ok()?);
    let seams: Vec<_> = gaps.iter().map(|gap| shift(gap.0)).collect();
    let unchanged = |&vertex: &Vertex| match legend.square(vertex) {
        Some(square) => seams.iter().all(|seam| !(seam - REACH..seam + REACH).contains(&along(square))),
        None => problem.start().and(problem.end()).is_some(),
    };
    let window = circuit.graph.vertices().filter(unchanged).collect();
    Some((circuit, legend, window))
}
