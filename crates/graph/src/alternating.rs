//! Augmenting paths for a 2-matching: a choice of at most two edges at each vertex.
//!
//! The edges of an *alternating* walk are by turns unchosen and chosen. If both its ends lack an edge, it is
//! *augmenting*: flipping it gives each of them one more and changes no other degree.
//!
//! The breadth-first search meets a vertex in two roles. A *taker* goes on by an unchosen edge, and a *giver* by giving
//! up a chosen one. In a bipartite graph the search is exact. In any other, a walk may come to use an edge twice. The
//! search does not contract blossoms but passes over such a walk, and then reports that it may have missed a path.
//! [`augment_with_blossoms`](crate::augment_with_blossoms) settles those cases.

use ktour_problem::Vertex;

/// A 2-matching in its graph, as the search sees it.
pub trait TwoMatching {
    /// How many more edges the vertex needs.
    fn lacks(&self, vertex: Vertex) -> usize;

    /// The far ends of the edges at `vertex` that are not chosen and may be.
    fn unchosen(&self, vertex: Vertex) -> impl Iterator<Item = Vertex>;

    /// The far ends of the chosen edges at `vertex` that may be given up.
    fn releasable(&self, vertex: Vertex) -> impl Iterator<Item = Vertex>;
}

/// A vertex in one of its two roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role(u32);

impl Role {
    /// The vertex as one that needs an edge.
    #[inline]
    pub fn taker(vertex: Vertex) -> Self {
        Self(2 * vertex)
    }

    /// The vertex as one that has just been given an edge.
    #[inline]
    pub fn giver(vertex: Vertex) -> Self {
        Self(2 * vertex + 1)
    }

    /// The vertex.
    #[inline]
    pub fn vertex(self) -> Vertex {
        self.0 / 2
    }

    /// Whether it is a giver.
    #[inline]
    pub fn is_giver(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// How a search for an augmenting path ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Augmentation {
    /// The vertices of a shortest path, from the root. Its first edge is to be chosen, its second given up, and so on.
    Found(Vec<Vertex>),
    /// There is none. The takers reached need more edges than the givers have, which violates Hall's condition.
    Exhausted,
    /// The search met its limit, or passed over a walk.
    Undecided,
}

/// The tree of alternating walks from one root. Its buffers serve many times.
#[derive(Clone, Debug)]
pub struct AlternatingTree {
    /// For each role, one more than the role from which it was reached, or 0. The root is its own parent.
    parents: Vec<u32>,
    reached: Vec<Role>,
    /// Whether no walk has been passed over.
    is_exact: bool,
}

impl AlternatingTree {
    /// An empty tree, for a graph of `len` vertices.
    pub fn new(len: usize) -> Self {
        Self { parents: vec![0; 2 * len], reached: Vec::new(), is_exact: true }
    }

    /// Looks for an augmenting path from `root`, which lacks an edge. It gives up after about `limit` roles.
    pub fn augment(&mut self, matching: &impl TwoMatching, root: Vertex, limit: usize) -> Augmentation {
        self.restart(root);
        let mut popped = 0;
        while let Some(&role) = self.reached.get(popped) {
            popped += 1;
            if role.is_giver() {
                matching.releasable(role.vertex()).for_each(|mate| _ = self.reach(Role::taker(mate), role));
                continue;
            }
            if popped > limit {
                return Augmentation::Undecided;
            }
            for other in matching.unchosen(role.vertex()) {
                if self.reach(Role::giver(other), role) && matching.lacks(other) > 0 {
                    if other != root || matching.lacks(root) == 2 {
                        return Augmentation::Found(self.walk_to(Role::giver(other)));
                    }
                    self.is_exact = false;
                }
            }
        }
        if self.is_exact { Augmentation::Exhausted } else { Augmentation::Undecided }
    }

    /// Bars what the latest search reached from all later ones. While the 2-matching only grows, no augmenting path can
    /// enter the tree of a search that failed (a Hungarian tree), so all failures together cost one pass.
    pub fn exclude_reached(&mut self) {
        self.reached.clear();
    }

    /// Empties the tree, and makes `root` its root, as a taker.
    #[inline]
    pub fn restart(&mut self, root: Vertex) {
        self.reached.drain(..).for_each(|role| self.parents[role.0 as usize] = 0);
        self.is_exact = true;
        self.reach(Role::taker(root), Role::taker(root));
    }

    /// Adds `role` below `parent` if it is new and the walk to it uses no edge twice, and says whether it did.
    #[inline]
    pub fn reach(&mut self, role: Role, parent: Role) -> bool {
        if self.parents[role.0 as usize] != 0 {
            return false;
        }
        // A walk can meet an edge a second time only backwards, with both its ends in their other roles.
        let reversed = parent.opposite();
        if self.parents[reversed.0 as usize] == role.opposite().0 + 1 && self.ancestry(parent).any(|on| on == reversed)
        {
            self.is_exact = false;
            return false;
        }
        self.parents[role.0 as usize] = parent.0 + 1;
        self.reached.push(role);
        true
    }

    /// The roles in the tree, in the order reached.
    #[inline]
    pub fn reached(&self) -> &[Role] {
        &self.reached
    }

    /// The vertices of the walk from the root to `last`.
    pub fn walk_to(&self, last: Role) -> Vec<Vertex> {
        let mut walk: Vec<_> = self.ancestry(last).map(Role::vertex).collect();
        walk.reverse();
        walk
    }

    #[inline]
    fn ancestry(&self, last: Role) -> impl Iterator<Item = Role> {
        let parent = |&role: &Role| Some(Role(self.parents[role.0 as usize] - 1)).filter(|&parent| parent != role);
        std::iter::successors(Some(last), parent)
    }
}
