//! Which squares a walk of a given length can join.

use ktour_graph::Graph;
use ktour_problem::Vertex;

/// The shortest walks of even and of odd length from one square. Any may be made longer by two, to and fro.
pub struct Reach {
    lengths: Vec<[u32; 2]>,
    queue: Vec<(Vertex, u32)>,
}

impl Reach {
    /// For a graph of `len` vertices.
    pub fn new(len: usize) -> Self {
        Self { lengths: vec![[u32::MAX; 2]; len], queue: Vec::new() }
    }

    /// Measures the walks of at most `limit` moves from `source`, in time that depends only on what they reach.
    pub fn spread(&mut self, graph: &Graph, source: Vertex, limit: usize) {
        self.queue.drain(..).for_each(|(vertex, _)| self.lengths[vertex as usize] = [u32::MAX; 2]);
        self.lengths[source as usize][0] = 0;
        self.queue.push((source, 0));
        let mut next = 0;
        while let Some(&(at, length)) = self.queue.get(next).filter(|entry| (entry.1 as usize) < limit) {
            next += 1;
            for &onward in graph.neighbours(at) {
                let known = &mut self.lengths[onward as usize][(length as usize + 1) % 2];
                if *known == u32::MAX {
                    *known = length + 1;
                    self.queue.push((onward, length + 1));
                }
            }
        }
    }

    /// The shortest even walk to `vertex` and the shortest odd one, where they are within the limit.
    pub fn lengths(&self, vertex: Vertex) -> [Option<u32>; 2] {
        self.lengths[vertex as usize].map(|length| Some(length).filter(|&length| length != u32::MAX))
    }

    /// Whether a walk of exactly `moves`, which is within the limit, leads to `vertex`.
    pub fn arrives(&self, vertex: Vertex, moves: usize) -> bool {
        self.lengths[vertex as usize][moves % 2] as usize <= moves
    }
}
