//! Finds the obstructions that follow from a problem's geometry, and so work on a board of any size.
//!
//! The proof checker confirms each of them with code of its own. Nothing is shared, so that one mistake cannot both
//! make a false claim and accept it.

use ktour_graph::invariant::Action;
use ktour_graph::{Circuit, Legend, MoveGraph, WalkLengths, colours};
use ktour_problem::{Board, Invariant, Piece, Problem, RuleKind, Square, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;
use ktour_verify::proof::Asymmetry;

/// The rules under which the proof format allows the arguments about a knight's rectangle.
const RECTANGLE_RULES: &[RuleKind] = &[RuleKind::Clues, RuleKind::Invariant];

/// Whether the problem is a knight's tour of a flat rectangle without holes, with at most clues and a symmetry.
pub fn is_knight_rectangle(problem: &Problem) -> bool {
    problem.grid().is_some_and(|grid| grid.is_flat() && *grid.piece() == Piece::default())
        && problem.board().holes().len() == 0
        && problem.rule_outside(RECTANGLE_RULES).is_none()
}

/// Whether `obstruction` is one that needs no graph, and holds for `problem`.
pub fn holds(obstruction: &Obstruction, problem: &Problem) -> bool {
    let (rows, cols, closed) = (problem.board().rows(), problem.board().cols(), problem.is_closed());
    let ends: Vec<_> = problem.start().into_iter().chain(problem.end()).collect();
    match (obstruction, &ends[..]) {
        (Obstruction::FewSquares, _) => closed && problem.square_count() < 3,
        (Obstruction::Colours, _) => colours::chess_clash(problem).is_some(),
        (Obstruction::EndsApart, &[start, end]) => closed && !problem.moves().from(end).any(|to| to == start),
        (Obstruction::Narrow, _) => {
            is_knight_rectangle(problem) && (rows < 3 || cols < 3) && problem.square_count() > 1
        }
        (Obstruction::FourLines, _) if rows == 4 || cols == 4 => {
            let line = |end: &Square| if rows == 4 { end.row() } else { end.col() };
            is_knight_rectangle(problem) && (closed || ends.iter().any(|end| line(end) % 3 != 0))
        }
        _ => false,
    }
}

/// Why no drawing can have the symmetry that `problem` asks for, if that can be seen without search.
pub fn find_asymmetry(problem: &Problem) -> Option<Asymmetry> {
    let (invariant, board, closed) = (problem.invariant()?, problem.board(), problem.is_closed());
    let action = Action::of(problem.grid()?, invariant);
    let image = |square| invariant.apply(square, board);
    // A tour has this many pivots, unless it is closed and the symmetry shifts it.
    let pivots = if invariant == Invariant::Rot90 { 0 } else { 1 + u64::from(closed) };
    let ends_fit = match (problem.start(), problem.end()) {
        (Some(start), Some(end)) => image(start) == end,
        (Some(given), None) | (None, Some(given)) => image(given) != given,
        (None, None) => true,
    };
    if board.square_count() < 2 || action.fixed_squares == board.square_count() {
        None
    } else if board.holes().any(|hole| board.contains(image(hole))) {
        Some(Asymmetry::Holes)
    } else if !closed && invariant == Invariant::Rot90 {
        Some(Asymmetry::OpenQuarterTurn)
    } else if !closed && !ends_fit {
        Some(Asymmetry::Ends)
    } else if action.fixed_squares > pivots {
        Some(Asymmetry::FixedSquares)
    } else if action.fixed_squares + 1 == pivots && action.pivot_moves == 0 {
        Some(Asymmetry::NoPivot)
    } else {
        (closed && !action.may_shift && !action.may_reflect).then_some(Asymmetry::Parity)
    }
}

/// The first two successive clues that no walk joins in the moves between them. The start and the end count as clues,
/// and on a closed tour the first clue follows the last.
pub fn find_apart(problem: &Problem, moves: &MoveGraph, stop: &Stop) -> Result<Option<[(u64, Square); 2]>, Stopped> {
    let (clues, count) = (problem.known_steps(), problem.square_count());
    let closing = clues.last().zip(clues.first()).filter(|_| problem.is_closed());
    let mut walks = WalkLengths::new(moves.graph.len());
    for (&from, &to) in clues.iter().zip(clues.iter().skip(1)).chain(closing) {
        stop.check()?;
        let length = ((to.0 + count - from.0) % count) as usize;
        let Some((source, target)) = moves.squares.vertex(from.1).zip(moves.squares.vertex(to.1)) else { continue };
        walks.measure(&moves.graph, source, length);
        if !walks.arrives(target, length) {
            return Ok(Some([from, to]));
        }
    }
    Ok(None)
}

/// A long, thin knight's board cut down to the lines near the ends of the board and of the tour, with the window of
/// vertices whose edges are unchanged. What is ruled out within that window is ruled out on the long board.
///
/// A `search-shortened` proof refers to this circuit, so the constants are part of the proof format.
pub fn shortened(problem: &Problem) -> Option<(Circuit, Legend, Vec<Vertex>)> {
    const MAX_WIDTH: u64 = 100;
    const MARGIN: u64 = 10;
    let (rows, cols) = (problem.board().rows(), problem.board().cols());
    if !is_knight_rectangle(problem) || rows.min(cols) > MAX_WIDTH {
        return None;
    }
    // This exchanges rows and columns on a tall board, so that the columns always run along its length.
    let lengthwise = |at: Square| if cols >= rows { at } else { Square::new(at.col(), at.row()) };
    let mut landmarks = [problem.start(), problem.end(), Some(Square::new(rows - 1, cols - 1))];
    let mut in_order: Vec<_> = landmarks.iter_mut().flatten().collect();
    in_order.sort_by_key(|landmark| lengthwise(**landmark).col());
    let (mut old_col, mut new_col, mut splices) = (0, 0, Vec::new());
    for landmark in in_order {
        let at = lengthwise(*landmark);
        let gap = at.col() - old_col;
        // Only an even number of lines is taken out, which keeps the colours.
        let kept = gap.min(2 * MARGIN + gap % 2);
        splices.extend((kept < gap).then_some(new_col + MARGIN));
        (old_col, new_col) = (at.col(), new_col + kept);
        *landmark = lengthwise(Square::new(at.row(), new_col));
    }
    let [start, end, corner] = landmarks;
    let short = Problem::builder(Board::new(corner?.row() + 1, corner?.col() + 1).ok()?).closed(problem.is_closed());
    let short = start.into_iter().fold(short, |short, start| short.start(start));
    let short = end.into_iter().fold(short, |short, end| short.end(end));
    let (circuit, legend) = Circuit::plain(&short.build().ok()?);
    let is_unchanged = |&vertex: &Vertex| match legend.square(vertex).map(|square| lengthwise(square).col()) {
        Some(col) => splices.iter().all(|&splice| col + 2 < splice || col >= splice + 2),
        None => start.is_some() && end.is_some(),
    };
    let window = circuit.graph.vertices().filter(is_unchanged).collect();
    Some((circuit, legend, window))
}
