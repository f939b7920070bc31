//! Adds up what the squares of a problem cost, for the estimates.

use ktour_cnf::Size;
use ktour_problem::Problem;

/// The sum of `cost` over the squares, given a bound on the moves of each. A board takes constant time. A graph is
/// counted vertex by vertex, because one hub says nothing of the others.
pub(crate) fn total(problem: &Problem, cost: impl Fn(u64) -> Size) -> Size {
    let Some(network) = problem.network() else {
        return cost(problem.moves().max_degree() as u64) * problem.square_count().into();
    };
    network.degrees().fold(Size::default(), |sum, degree| sum + cost(degree as u64))
}
