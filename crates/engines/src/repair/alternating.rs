//! The joiner's move: a short alternating cycle through an edge that leaves a subtour.
//!
//! The edges of such a cycle are by turns unchosen and chosen, so flipping it turns one 2-factor into another.

use fastrand::Rng;
use ktour_graph::{AlternatingTree, Role, Vertex};

use super::adjacency::Adjacency;
use super::factor::Factor;
use super::subtours::{SubtourId, Subtours};

/// The most edges that the search for a cycle follows from one vertex.
const MAX_BRANCHES: usize = 64;

/// A random unchosen edge from a vertex of `subtour`, and the number of edges looked at, which is at most about
/// `limit`. Seven times in eight, only an edge to another subtour will do.
pub(super) fn leaving_edge(
    graph: &impl Adjacency,
    factor: &Factor,
    subtours: &Subtours,
    subtour: SubtourId,
    limit: usize,
    rng: &mut Rng,
) -> (Option<(Vertex, Vertex)>, usize) {
    let any_will_do = rng.u32(..8) == 0;
    let mut looked_at = 1;
    for from in factor.subtour(subtours.random_vertex(subtour, rng)) {
        for to in graph.rotated(from, rng.u32(..)).take(16) {
            looked_at += 1;
            if !factor.uses(from, to) && (any_will_do || subtours.of(to) != subtour) {
                return (Some((from, to)), looked_at);
            }
        }
        if looked_at > limit {
            break;
        }
    }
    (None, looked_at)
}

/// A short alternating cycle that begins with the unchosen edge from `from` to `to`, as a closed walk for
/// [`Factor::flip`]. The search is breadth-first, breaks ties at random, and gives up after `limit` roles.
pub(super) fn cycle_through(
    graph: &impl Adjacency,
    factor: &Factor,
    tree: &mut AlternatingTree,
    (from, to): (Vertex, Vertex),
    limit: usize,
    rng: &mut Rng,
) -> Option<Vec<Vertex>> {
    tree.restart(from);
    tree.reach(Role::giver(to), Role::taker(from));
    let mut popped = 1;
    while let Some(&giver) = tree.reached().get(popped).filter(|_| popped <= limit) {
        popped += 1;
        // A taker is expanded as soon as it is reached, so only givers are expanded from the queue.
        if !giver.is_giver() {
            continue;
        }
        let mut takers = factor.releasable(giver.vertex());
        let takers = [takers.next(), takers.next()];
        let first = usize::from(rng.bool());
        for taker in [takers[first], takers[1 - first]].into_iter().flatten() {
            if !tree.reach(Role::taker(taker), giver) {
                continue;
            }
            // The cycle closes if this taker can take a vertex that `from` gives up.
            for last in factor.releasable(from).filter(|&last| !factor.uses(taker, last) && graph.has_edge(last, taker))
            {
                let mut walk = tree.walk_to(Role::taker(taker));
                walk.extend([last, from]);
                if is_trail(&walk) {
                    return Some(walk);
                }
            }
            for other in graph.rotated(taker, rng.u32(..)).take(MAX_BRANCHES).filter(|&to| !factor.uses(taker, to)) {
                tree.reach(Role::giver(other), Role::taker(taker));
            }
        }
    }
    None
}

/// Whether a walk uses no edge twice.
fn is_trail(walk: &[Vertex]) -> bool {
    let mut edges: Vec<_> = walk.windows(2).map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).collect();
    edges.sort_unstable();
    edges.windows(2).all(|pair| pair[0] != pair[1])
}
