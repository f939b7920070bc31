//! Breadth-first search for walks whose edges are by turns not chosen and chosen.
//!
//! A vertex is met in two roles: as a *taker*, which goes on by an edge not chosen, and as a *giver*, which goes on
//! by giving up a chosen one. In a graph that is not bipartite a walk may come to use an edge twice. Such a walk is
//! passed over, so there the search can miss a walk that exists; an exhausted search that met none is still exact.

use fastrand::Rng;
use ktour_problem::Vertex;

use crate::repair::adjacency::rotated;
use crate::repair::{Adjacency, Factor};

/// While joining, a vertex with more edges than this is followed along only so many.
const WIDE: usize = 64;

/// A vertex in a role: twice the vertex, plus one as a giver.
type State = u32;

/// Buffers that serve one search after another.
#[derive(Debug)]
pub(crate) struct Alternating {
    /// One more than the state from which each was reached, or 0.
    parents: Vec<u32>,
    reached: Vec<State>,
    /// Whether the latest search has passed over no walk.
    exact: bool,
}

/// How a search ended.
pub(crate) enum Walk {
    /// A walk to hand to [`Factor::flip`].
    Found(Vec<Vertex>),
    /// The search reached everything that it could, and no goal.
    Exhausted,
    /// It reached its limit, or only goals that it could not use.
    Undecided,
}

impl Alternating {
    pub fn new(graph: &impl Adjacency) -> Self {
        Self { parents: vec![0; 2 * graph.order()], reached: Vec::new(), exact: true }
    }

    /// How many states the latest search reached.
    pub fn effort(&self) -> usize {
        self.reached.len()
    }

    /// The takers and the givers that the latest search reached.
    pub fn takers_and_givers(&self) -> [Vec<Vertex>; 2] {
        [0, 1].map(|role| self.reached.iter().filter(|&state| state % 2 == role).map(|state| state / 2).collect())
    }

    /// A shortest walk from `from`, which lacks an edge, to another vertex that lacks one.
    pub fn augment(&mut self, graph: &impl Adjacency, factor: &Factor, from: Vertex, limit: usize) -> Walk {
        self.restart(2 * from);
        let mut next = 0;
        while let Some(&state) = self.reached.get(next) {
            next += 1;
            if state % 2 == 1 {
                factor.loose(state / 2).for_each(|mate| _ = self.reach(2 * mate, state));
                continue;
            }
            if next > limit {
                return Walk::Undecided;
            }
            for other in graph.around(state / 2) {
                if !factor.uses(state / 2, other) && self.reach(2 * other + 1, state) && factor.lacks(other) > 0 {
                    if other != from || factor.lacks(from) == 2 {
                        return Walk::Found(self.trace(2 * other + 1));
                    }
                    self.exact = false;
                }
            }
        }
        if self.exact { Walk::Exhausted } else { Walk::Undecided }
    }

    /// A short closed walk that begins with the unchosen edge from `from` to `to`. Ties fall at random.
    pub fn close(
        &mut self,
        graph: &impl Adjacency,
        factor: &Factor,
        (from, to): (Vertex, Vertex),
        limit: usize,
        rng: &mut Rng,
    ) -> Option<Vec<Vertex>> {
        self.restart(2 * from);
        self.reach(2 * to + 1, 2 * from);
        let mut next = 1;
        while let Some(&state) = self.reached.get(next).filter(|_| next <= limit) {
            next += 1;
            // A taker is followed up as soon as it is reached.
            if state % 2 == 0 {
                continue;
            }
            let mut takers = factor.loose(state / 2);
            let takers = [takers.next(), takers.next()];
            let order = usize::from(rng.bool());
            for taker in [takers[order], takers[1 - order]].into_iter().flatten() {
                if !self.reach(2 * taker, state) {
                    continue;
                }
                for last in factor.loose(from).filter(|&last| !factor.uses(taker, last) && graph.joins(last, taker)) {
                    let mut walk = self.trace(2 * taker);
                    walk.extend([last, from]);
                    if is_trail(&walk) {
                        return Some(walk);
                    }
                }
                for other in rotated(graph, taker, rng.u32(..)).take(WIDE).filter(|&other| !factor.uses(taker, other)) {
                    self.reach(2 * other + 1, 2 * taker);
                }
            }
        }
        None
    }

    fn restart(&mut self, root: State) {
        for state in self.reached.drain(..) {
            self.parents[state as usize] = 0;
        }
        self.exact = true;
        self.reach(root, root);
    }

    /// Notes a state and queues it, if it is new and the walk to it uses no edge twice.
    #[inline]
    fn reach(&mut self, state: State, parent: State) -> bool {
        if self.parents[state as usize] != 0 {
            return false;
        }
        // An edge is met a second time only backwards, with both its ends in their other roles.
        if self.parents[parent as usize ^ 1] == (state ^ 1) + 1 && self.ancestry(parent).any(|on| on == parent ^ 1) {
            self.exact = false;
            return false;
        }
        self.parents[state as usize] = parent + 1;
        self.reached.push(state);
        true
    }

    fn ancestry(&self, last: State) -> impl Iterator<Item = State> {
        let parent = |&state: &State| Some(self.parents[state as usize] - 1).filter(|&parent| parent != state);
        std::iter::successors(Some(last), parent)
    }

    fn trace(&self, last: State) -> Vec<Vertex> {
        let mut walk: Vec<_> = self.ancestry(last).map(|state| state / 2).collect();
        walk.reverse();
        walk
    }
}

/// Whether a walk uses no edge twice.
fn is_trail(walk: &[Vertex]) -> bool {
    let mut edges: Vec<_> = walk.windows(2).map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).collect();
    edges.sort_unstable();
    edges.windows(2).all(|pair| pair[0] != pair[1])
}
