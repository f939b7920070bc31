//! Adds up what the squares of a problem cost, for the estimates.

use ktour_cnf::Size;
use ktour_problem::{Domain, Problem};

/// The sum of `cost` over the squares, given a bound on the moves of each. A board takes constant time. A graph is
/// counted degree by degree, since its degrees may differ widely. Rules can only remove moves, so the bound holds.
pub(crate) fn total(problem: &Problem, cost: impl Fn(u64) -> Size) -> Size {
    match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => {
            cost(problem.moves().max_degree() as u64) * problem.square_count().into()
        }
        Domain::Graph(network) => {
            let mut vertices = Vec::new();
            for degree in network.degrees() {
                vertices.resize(vertices.len().max(degree + 1), 0u64);
                vertices[degree] += 1;
            }
            let degrees = (0..).zip(vertices).filter(|&(_, count)| count > 0);
            degrees.fold(Size::default(), |sum, (degree, count)| sum + cost(degree) * count.into())
        }
    }
}
