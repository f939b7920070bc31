//! Fixes the ends of the tour in advance, so that the rest of the work only has to find a cycle.

use ktour_graph::Vertex;
use ktour_problem::Problem;

use super::cells::CellGraph;
use crate::repair::adjacency::Adjacency;
use crate::repair::factor::Factor;

/// Where the cycle is cut to make the tour.
#[derive(Clone, Copy)]
pub(super) enum Ends {
    /// A closed tour that begins at this vertex.
    From(Vertex),
    /// A closed tour that ends at this vertex.
    To(Vertex),
    /// The cycle has a pinned edge between these two. For an open tour that edge need not be a move.
    Pinned { first: Vertex, last: Vertex },
}

impl Ends {
    /// `None` if some square has too few moves, or the given ends of a closed tour are not a move apart.
    pub fn choose(problem: &Problem, graph: &CellGraph, factor: &Factor) -> Option<Self> {
        let [start, end] = [problem.start(), problem.end()].map(|end| end.map(|square| graph.vertex(square)));
        let squares = || graph.vertices().filter(|&vertex| factor.is_present(vertex));
        let ends = match (problem.is_closed(), start, end) {
            (true, Some(first), Some(last)) => graph.has_edge(first, last).then_some(Self::Pinned { first, last })?,
            (true, None, Some(last)) => Self::To(last),
            (true, first, None) => Self::From(first.or_else(|| squares().next())?),
            (false, start, end) => {
                // A free end goes to a square with the fewest moves, among those whose colour the counts allow.
                let odd = squares().filter(|&vertex| graph.colour(vertex)).count() as u64;
                let (equal, commoner) = (2 * odd == problem.square_count(), 2 * odd > problem.square_count());
                let free_end = |other: Option<Vertex>| {
                    let colour = if equal { other.map(|other| !graph.colour(other)) } else { Some(commoner) };
                    let fits = |&v: &Vertex| Some(v) != other && colour.is_none_or(|colour| graph.colour(v) == colour);
                    squares().filter(fits).min_by_key(|&vertex| graph.adjacent_to(vertex).len())
                };
                let first = start.or_else(|| free_end(end))?;
                Self::Pinned { first, last: end.or_else(|| free_end(Some(first)))? }
            }
        };
        let is_open_end =
            |v| !problem.is_closed() && matches!(ends, Self::Pinned { first, last } if v == first || v == last);
        squares().all(|vertex| graph.adjacent_to(vertex).len() + usize::from(is_open_end(vertex)) >= 2).then_some(ends)
    }

    /// One of the ends.
    pub fn anchor(self) -> Vertex {
        let (Self::From(anchor) | Self::To(anchor) | Self::Pinned { first: anchor, .. }) = self;
        anchor
    }

    /// Rotates and reverses a Hamiltonian cycle so that it has these ends.
    pub fn arrange(self, cycle: &mut [Vertex]) {
        let position = cycle.iter().position(|&vertex| vertex == self.anchor()).unwrap_or(0);
        cycle.rotate_left(position + usize::from(matches!(self, Self::To(_))));
        if matches!(self, Self::Pinned { last, .. } if cycle[1] == last) {
            cycle[1..].reverse();
        }
    }
}
