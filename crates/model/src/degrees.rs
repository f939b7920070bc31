//! Adds up what the squares of a problem cost, for the estimates.

use ktour_board::{Moves, Problem};
use ktour_cnf::Size;

/// The sum of `cost` over the squares, given a bound on the moves of each. A board takes constant time. A graph is
/// counted vertex by vertex, because one hub says nothing of the others.
pub(crate) fn total(problem: &Problem, cost: impl Fn(u64) -> Size) -> Size {
    let Some(graph) = problem.network().map(|network| network.graph()) else {
        return cost(Moves::of(problem).max_degree() as u64) * problem.square_count().into();
    };
    graph.vertices().fold(Size::default(), |sum, vertex| sum + cost(graph.neighbours(vertex).len() as u64))
}
