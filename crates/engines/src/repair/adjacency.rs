//! What repair needs to know of a graph, so that it runs on a stored graph and on a board's implicit one alike.

use ktour_graph::{Graph, Vertex};

/// An undirected graph whose vertices are numbered from 0.
pub trait Adjacency: Sync {
    /// The number of vertices.
    fn vertex_count(&self) -> usize;

    /// The neighbours of a vertex, ascending, as a base and the offsets to add to it modulo 2^32.
    fn row(&self, vertex: Vertex) -> (Vertex, &[u32]);

    /// All the vertices.
    #[inline]
    fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.vertex_count() as Vertex
    }

    /// Whether an edge joins `a` and `b`.
    #[inline]
    fn has_edge(&self, a: Vertex, b: Vertex) -> bool {
        let (base, offsets) = self.row(a);
        offsets.contains(&b.wrapping_sub(base))
    }

    /// The neighbours of a vertex, ascending.
    #[inline]
    fn adjacent_to(&self, vertex: Vertex) -> impl DoubleEndedIterator<Item = Vertex> + ExactSizeIterator {
        let (base, offsets) = self.row(vertex);
        offsets.iter().map(move |&offset| base.wrapping_add(offset))
    }

    /// The neighbours of a vertex in cyclic order, beginning at the one that the number `random` picks.
    #[inline]
    fn rotated(&self, vertex: Vertex, random: u32) -> impl Iterator<Item = Vertex> {
        let (base, offsets) = self.row(vertex);
        let (before, after) = offsets.split_at(((u64::from(random) * offsets.len() as u64) >> 32) as usize);
        after.iter().chain(before).map(move |&offset| base.wrapping_add(offset))
    }
}

impl Adjacency for Graph {
    #[inline]
    fn vertex_count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn row(&self, vertex: Vertex) -> (Vertex, &[u32]) {
        (0, self.neighbours(vertex))
    }

    #[inline]
    fn has_edge(&self, a: Vertex, b: Vertex) -> bool {
        self.adjacent(a, b)
    }
}
