//! Which squares a walk of exactly a given length can join.

use ktour_graph::{Bfs, Graph};
use ktour_problem::Vertex;

/// The shortest walks of even and of odd length from one square. A walk can be made two moves longer by going back and
/// forth. This is a breadth-first search of the bipartite double cover, whose vertices are `2 * vertex + parity`.
pub struct WalkLengths(Bfs);

impl WalkLengths {
    /// For a graph of `len` vertices.
    pub fn new(len: usize) -> Self {
        Self(Bfs::new(2 * len))
    }

    /// Measures the walks of at most `limit` moves from `source`. The time depends only on what they reach.
    pub fn measure(&mut self, graph: &Graph, source: Vertex, limit: usize) {
        let successors = |at: Vertex| graph.adjacent_to(at / 2).map(move |next| 2 * next + 1 - at % 2);
        self.0.restart([2 * source]);
        self.0.run_within(limit.try_into().unwrap_or(u32::MAX), successors);
    }

    /// The lengths of the shortest even walk to `vertex` and of the shortest odd one, where they are within the limit.
    pub fn lengths(&self, vertex: Vertex) -> [Option<u32>; 2] {
        [0, 1].map(|parity| self.0.depth(2 * vertex + parity))
    }

    /// Whether a walk of exactly `moves` moves leads to `vertex`. That number must be within the limit.
    pub fn arrives(&self, vertex: Vertex, moves: usize) -> bool {
        self.lengths(vertex)[moves % 2].is_some_and(|shortest| shortest as usize <= moves)
    }
}
