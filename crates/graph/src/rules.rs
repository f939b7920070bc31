//! What the rules of a problem say about single moves and squares, in the forms that searches and encoders share.

use ktour_problem::{Network, Problem, Rule, Square, Vertex};

/// The moves that a closed tour must make in their direction: the given moves, the move from a given end back to a
/// given start, and the first move of a beginning. None is listed twice.
///
/// That first move is left out where it follows the closing move, since their forced edges then give it its direction.
pub fn required_moves(problem: &Problem) -> Vec<(Square, Square)> {
    let closing = problem.end().zip(problem.start());
    let first = problem.beginning().first_chunk().map(|&[start, second]| (start, second));
    let first = first.filter(|&(_, second)| closing.is_none_or(|(end, _)| end == second));
    let mut moves = problem.given_moves().to_vec();
    moves.extend(
        closing.into_iter().chain(first).filter(|new| problem.is_closed() && !problem.given_moves().contains(new)),
    );
    moves
}

/// The moves whose edges are enough to force: with the ends and the [`required_moves`], they keep their rules in
/// whichever direction they are made. Where only one direction is possible, they are given in that one.
pub fn forced_moves(problem: &Problem) -> Vec<(Square, Square)> {
    let leads =
        |a: Square, b: Square| problem.network().is_none_or(|it| it.leads(a.col() as Vertex, b.col() as Vertex));
    let mut moves = Vec::new();
    for rule in problem.rules() {
        match rule {
            Rule::FixedEdges(edges) => {
                moves.extend(edges.iter().map(|&(a, b)| (Network::square(a), Network::square(b))))
            }
            Rule::UsedMoves(used) => moves.extend(used.iter().map(|&(a, b)| if leads(a, b) { (a, b) } else { (b, a) })),
            Rule::Beginning(path) => moves.extend(path.windows(2).map(|pair| (pair[0], pair[1]))),
            // Given moves are among the required moves, and the other rules force no edge.
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::AvoidedMoves(_) => {}
            Rule::Order(_) | Rule::Magic | Rule::Uncrossed => {}
        }
    }
    moves
}

/// The squares of the problem's order, after its start and before its end. There are none if the order has one of those
/// two in another place, so that no tour keeps it.
pub fn waypoints(problem: &Problem) -> Option<Vec<Square>> {
    let (start, end, mut inner) = (problem.start(), problem.end(), problem.order());
    inner = inner.strip_prefix(start.as_slice()).unwrap_or(inner);
    inner = inner.strip_suffix(end.as_slice()).unwrap_or(inner);
    let is_possible = start.iter().chain(&end).all(|given| !inner.contains(given));
    is_possible.then(|| [start.as_slice(), inner, end.as_slice()].concat())
}
