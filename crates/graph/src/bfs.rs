//! Breadth-first search, and the connected components that it finds.
//!
//! The searches take their arcs from a closure, so they serve a [`Graph`], a directed graph and an implicit one alike.
//! Vertices are always reached in the order in which the closure lists them.

use std::collections::HashSet;

use ktour_problem::Vertex;

use crate::graph::Graph;

/// The distance of a vertex that a search has not reached.
pub const UNREACHED: u32 = u32::MAX;

/// What a search stores about a vertex's distance. The one-byte forms keep a search of a large graph in the cache.
pub trait Depth: Copy + Eq {
    /// The depth of a vertex that has not been reached.
    const UNREACHED: Self;
    /// The depth of a source.
    const SOURCE: Self;
    /// The depth one arc further on.
    fn deeper(self) -> Self;
}

/// The distance itself.
impl Depth for u32 {
    const UNREACHED: Self = UNREACHED;
    const SOURCE: Self = 0;
    #[inline]
    fn deeper(self) -> Self {
        self + 1
    }
}

/// Whether the distance is odd.
impl Depth for Option<bool> {
    const UNREACHED: Self = None;
    const SOURCE: Self = Some(false);
    #[inline]
    fn deeper(self) -> Self {
        self.map(|odd| !odd)
    }
}

/// Only whether the vertex has been reached.
impl Depth for bool {
    const UNREACHED: Self = false;
    const SOURCE: Self = true;
    #[inline]
    fn deeper(self) -> Self {
        true
    }
}

/// A breadth-first search whose buffers serve many times. Each search costs only what it reaches.
///
/// [`Bfs::run`] does a whole search. A caller that polls, stops early or acts on each arc drives the search itself,
/// with [`Bfs::pop`] and [`Bfs::reach`].
#[derive(Clone, Debug)]
pub struct Bfs<D = u32> {
    depths: Vec<D>,
    /// The vertices reached, in order. Those from `popped` on are the queue.
    reached: Vec<Vertex>,
    popped: usize,
}

impl<D: Depth> Bfs<D> {
    /// A search of the vertices below `len` that has reached none.
    pub fn new(len: usize) -> Self {
        Self { depths: vec![D::UNREACHED; len], reached: Vec::new(), popped: 0 }
    }

    /// Forgets what has been reached, and queues `sources`.
    #[inline]
    pub fn restart(&mut self, sources: impl IntoIterator<Item = Vertex>) {
        self.reached.drain(..).for_each(|vertex| self.depths[vertex as usize] = D::UNREACHED);
        self.popped = 0;
        sources.into_iter().for_each(|source| _ = self.reach(source, D::SOURCE));
    }

    /// Queues `vertex` at `depth` if it has not been reached before, and says whether it did.
    #[inline]
    pub fn reach(&mut self, vertex: Vertex, depth: D) -> bool {
        let is_new = self.depths[vertex as usize] == D::UNREACHED;
        if is_new {
            self.depths[vertex as usize] = depth;
            self.reached.push(vertex);
        }
        is_new
    }

    /// Takes the next vertex off the queue, with its depth.
    #[inline]
    pub fn pop(&mut self) -> Option<(Vertex, D)> {
        let vertex = *self.reached.get(self.popped)?;
        self.popped += 1;
        Some((vertex, self.depths[vertex as usize]))
    }

    /// Searches until the queue is empty.
    #[inline]
    pub fn run<I: IntoIterator<Item = Vertex>>(&mut self, mut successors: impl FnMut(Vertex) -> I) {
        while let Some((vertex, depth)) = self.pop() {
            successors(vertex).into_iter().for_each(|next| _ = self.reach(next, depth.deeper()));
        }
    }

    /// The depth of a vertex, if it has been reached.
    #[inline]
    pub fn depth(&self, vertex: Vertex) -> Option<D> {
        Some(self.depths[vertex as usize]).filter(|&depth| depth != D::UNREACHED)
    }

    /// The vertices reached, sources first, in the order of their distances.
    #[inline]
    pub fn reached(&self) -> &[Vertex] {
        &self.reached
    }

    /// The depth of every vertex.
    pub fn into_depths(self) -> Vec<D> {
        self.depths
    }
}

impl Bfs {
    /// Reaches the vertices that are at most `limit` arcs from a source.
    #[inline]
    pub fn run_within<I: IntoIterator<Item = Vertex>>(&mut self, limit: u32, mut successors: impl FnMut(Vertex) -> I) {
        while let Some((vertex, depth)) = self.pop().filter(|&(_, depth)| depth < limit) {
            successors(vertex).into_iter().for_each(|next| _ = self.reach(next, depth + 1));
        }
    }
}

/// The fewest arcs from any of `sources` to each vertex below `len`, or [`UNREACHED`].
pub fn distances<I: IntoIterator<Item = Vertex>>(
    len: usize,
    sources: impl IntoIterator<Item = Vertex>,
    successors: impl FnMut(Vertex) -> I,
) -> Vec<u32> {
    let mut bfs = Bfs::new(len);
    bfs.restart(sources);
    bfs.run(successors);
    bfs.into_depths()
}

/// The `sources` and the vertices nearest to them, nearest first: at least `size` if so many can be reached.
///
/// It marks vertices in a hash set, not in a table, so a small ball is cheap in a graph of any size.
pub fn ball<I: IntoIterator<Item = Vertex>>(
    sources: impl IntoIterator<Item = Vertex>,
    size: usize,
    mut successors: impl FnMut(Vertex) -> I,
) -> Vec<Vertex> {
    let (mut seen, mut popped) = (HashSet::new(), 0);
    let mut ball: Vec<_> = sources.into_iter().filter(|&source| seen.insert(source)).collect();
    while let Some(&vertex) = ball.get(popped).filter(|_| ball.len() < size) {
        popped += 1;
        ball.extend(successors(vertex).into_iter().filter(|&next| seen.insert(next)));
    }
    ball
}

/// The shortest walks of even and of odd length from one square. A walk can be made two moves longer by going back and
/// forth. This is a breadth-first search of the bipartite double cover, whose vertices are `2 * vertex + parity`.
#[derive(Clone, Debug)]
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
    #[inline]
    pub fn lengths(&self, vertex: Vertex) -> [Option<u32>; 2] {
        [0, 1].map(|parity| self.0.depth(2 * vertex + parity))
    }

    /// Whether a walk of exactly `moves` moves leads to `vertex`. That number must be within the limit.
    #[inline]
    pub fn arrives(&self, vertex: Vertex, moves: usize) -> bool {
        self.lengths(vertex)[moves % 2].is_some_and(|shortest| shortest as usize <= moves)
    }
}

impl Graph {
    /// The connected components that are left without the `removed` vertices, in the order of their lowest vertices.
    /// Each is in breadth-first order from that vertex.
    pub fn components_without(&self, removed: &[Vertex]) -> Vec<Vec<Vertex>> {
        let (mut bfs, mut components) = (Bfs::<bool>::new(self.len()), Vec::new());
        removed.iter().for_each(|&vertex| bfs.depths[vertex as usize] = true);
        for root in self.vertices() {
            if bfs.reach(root, true) {
                bfs.run(|vertex| self.adjacent_to(vertex));
                components.push(std::mem::take(&mut bfs.reached));
                bfs.popped = 0;
            }
        }
        components
    }

    /// Whether a path joins every two vertices.
    pub fn is_connected(&self) -> bool {
        self.components_without(&[]).len() <= 1
    }

    /// Colours the vertices so that every edge joins two colours, if the graph is bipartite. The lowest vertex of each
    /// component is `false`.
    pub fn two_colouring(&self) -> Option<Vec<bool>> {
        let mut bfs = Bfs::<Option<bool>>::new(self.len());
        for root in self.vertices() {
            bfs.reach(root, Some(false));
            while let Some((vertex, colour)) = bfs.pop() {
                for &next in self.neighbours(vertex) {
                    if !bfs.reach(next, colour.deeper()) && bfs.depths[next as usize] == colour {
                        return None;
                    }
                }
            }
        }
        bfs.into_depths().into_iter().collect()
    }
}
