//! What repair needs to know of a graph, so that it runs on a stored one and on a lattice alike.

use ktour_graph::Graph;
use ktour_problem::Vertex;

/// An undirected graph whose vertices are numbered from 0.
pub trait Adjacency: Sync {
    /// The number of vertices.
    fn order(&self) -> usize;

    /// The neighbours of a vertex, ascending, as a base and what to add to it modulo 2^32.
    fn row(&self, vertex: Vertex) -> (Vertex, &[u32]);

    /// Whether an edge joins `a` and `b`.
    #[inline]
    fn joins(&self, a: Vertex, b: Vertex) -> bool {
        let (base, offsets) = self.row(a);
        offsets.contains(&b.wrapping_sub(base))
    }

    /// The neighbours of a vertex, ascending.
    #[inline]
    fn around(&self, vertex: Vertex) -> impl DoubleEndedIterator<Item = Vertex> + ExactSizeIterator {
        let (base, offsets) = self.row(vertex);
        offsets.iter().map(move |&offset| base.wrapping_add(offset))
    }
}

/// The neighbours of a vertex, beginning at the one that `dice` picks.
#[inline]
pub(crate) fn rotated(graph: &impl Adjacency, vertex: Vertex, dice: u32) -> impl Iterator<Item = Vertex> {
    let (base, offsets) = graph.row(vertex);
    let (before, after) = offsets.split_at(((u64::from(dice) * offsets.len() as u64) >> 32) as usize);
    after.iter().chain(before).map(move |&offset| base.wrapping_add(offset))
}

impl Adjacency for Graph {
    #[inline]
    fn order(&self) -> usize {
        self.len()
    }

    #[inline]
    fn row(&self, vertex: Vertex) -> (Vertex, &[u32]) {
        (0, self.neighbours(vertex))
    }

    #[inline]
    fn joins(&self, a: Vertex, b: Vertex) -> bool {
        self.adjacent(a, b)
    }
}
