//! Adds up what the squares of a problem cost, for the estimates.

use ktour_cnf::Size;
use ktour_problem::{Domain, Problem};

/// The sum of `cost` over the squares, given a bound on the moves of each. A board takes constant time. A graph is
/// counted vertex by vertex, since its degrees may differ widely. Rules can only remove moves, so the bound holds.
pub(crate) fn total(problem: &Problem, cost: impl Fn(u64) -> Size) -> Size {
    match problem.domain() {
        Domain::Grid(_) => cost(problem.moves().max_degree() as u64) * problem.square_count().into(),
        Domain::Graph(network) => network.degrees().fold(Size::default(), |sum, degree| sum + cost(degree as u64)),
    }
}
