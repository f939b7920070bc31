//! Two ways to keep track of what a growing set of edges connects: disjoint sets, and the ends of disjoint paths.

use ktour_problem::Vertex;

/// Disjoint sets of numbers (union-find), with path halving. The least member of a set represents it.
#[derive(Clone, Debug)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// A set for each number below `len`.
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    /// The representative of the set of `member`.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            self.parents[member as usize] = self.parents[self.parents[member as usize] as usize];
            member = self.parents[member as usize];
        }
        member
    }

    /// Merges the sets of `a` and `b`, and says whether they were two.
    #[inline]
    pub fn union(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }
}

/// The two ends of each path that the chosen edges form, for subtour elimination in a search that backtracks. An edge
/// between the ends of one path would close a cycle. A vertex with no chosen edge is a path by itself.
#[derive(Clone, Debug)]
pub struct PathEnds {
    other_end: Vec<Vertex>,
}

impl PathEnds {
    /// `len` vertices, with no edge chosen.
    pub fn new(len: usize) -> Self {
        Self { other_end: (0..len as Vertex).collect() }
    }

    /// The other end of the path that ends at `end`. For a vertex inside a path the result means nothing.
    #[inline]
    pub fn other_end(&self, end: Vertex) -> Vertex {
        self.other_end[end as usize]
    }

    /// Chooses the edge between the ends `a` and `b`, and returns the other ends of their paths, which are the ends of
    /// the joined path. They are `[b, a]` if the edge closes a cycle.
    #[inline]
    pub fn join(&mut self, a: Vertex, b: Vertex) -> [Vertex; 2] {
        let [far_a, far_b] = [self.other_end(a), self.other_end(b)];
        self.other_end[far_a as usize] = far_b;
        self.other_end[far_b as usize] = far_a;
        [far_a, far_b]
    }

    /// Undoes the latest [`PathEnds::join`], given its arguments and its result.
    #[inline]
    pub fn undo(&mut self, a: Vertex, b: Vertex, [far_a, far_b]: [Vertex; 2]) {
        self.other_end[far_a as usize] = a;
        self.other_end[far_b as usize] = b;
    }
}
