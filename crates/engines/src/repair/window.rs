//! A subproblem around a subtour that will not join, for a complete search to settle (large neighbourhood search).
//!
//! Outside the window the 2-factor is frozen. Each frozen path between two vertices of the window is contracted to one
//! or two *stand-in* vertices on forced edges, so a Hamiltonian cycle of the window joins every subtour that touches
//! it.

use fastrand::Rng;
use ktour_graph::{Circuit, Graph, Vertex, ball, path_edges};

use super::factor::Factor;
use super::subtours::Subtours;

/// Part of a circuit, with the rest frozen.
#[derive(Debug)]
pub struct Window {
    /// The vertices of the whole circuit that are in the window, ascending. They come first in `circuit`.
    pub vertices: Vec<Vertex>,
    /// The subproblem.
    pub circuit: Circuit,
    /// Its present 2-factor.
    pub factor: Factor,
}

/// About `size` vertices near those where the subtour through `member` has edges to other subtours, ascending.
///
/// The outside (the vertices from `inside` on) and its mates are always among them, so that the ends of an open tour
/// can move. The search does not spread from the outside, which may be adjacent to every square.
pub(super) fn around_border(
    graph: &Graph,
    factor: &Factor,
    subtours: &Subtours,
    member: Vertex,
    size: usize,
    inside: Vertex,
    rng: &mut Rng,
) -> Vec<Vertex> {
    let subtour = subtours.of(member);
    let on_border = |&a: &Vertex| a < inside && graph.adjacent_to(a).any(|b| b < inside && subtours.of(b) != subtour);
    let border = factor.subtour(subtours.random_vertex(subtour, rng)).filter(on_border).take(size / 4);
    let outside = (inside..graph.vertices().end).flat_map(|vertex| factor.mates(vertex).chain([vertex]));
    let spread = |vertex| if vertex < inside { graph.neighbours(vertex) } else { &[] }.iter().copied();
    let mut vertices = ball(border.chain(outside), size, spread);
    vertices.sort_unstable();
    vertices
}

impl Window {
    pub(super) fn new(graph: &Graph, factor: &Factor, subtours: &Subtours, ball: &[Vertex]) -> Self {
        let mut located: Vec<_> = ball.iter().map(|&vertex| (subtours.locate(vertex), vertex)).collect();
        located.sort_unstable();
        // The vertices of each subtour, in order around it. A subtour that has only one here has no edge to exchange.
        let touching: Vec<_> = located.chunk_by(|a, b| a.0.0 == b.0.0).filter(|members| members.len() > 1).collect();
        let mut vertices: Vec<_> = touching.iter().flat_map(|members| members.iter().map(|entry| entry.1)).collect();
        vertices.sort_unstable();
        let local = |vertex| vertices.binary_search(&vertex).expect("the vertex is in the window") as Vertex;
        let mut edges: Vec<_> = graph.induced(&vertices).edges().collect();
        let (mut forced, mut chosen, mut len) = (Vec::new(), Vec::new(), vertices.len() as Vertex);
        for members in touching {
            for (&((subtour, from), a), &((_, to), b)) in members.iter().zip(members.iter().cycle().skip(1)) {
                let frozen = (to + subtours.len(subtour) - from - 1) % subtours.len(subtour);
                // The stand-ins keep the parity of the frozen path, so that a bipartite graph stays bipartite.
                let stand_ins = len..len + if frozen == 0 { 0 } else { 2 - frozen % 2 };
                len = stand_ins.end;
                let list = if frozen == 0 && factor.can_release(a, b) { &mut chosen } else { &mut forced };
                list.extend(path_edges(local(a), stand_ins, local(b)));
            }
        }
        edges.extend(&forced);
        let circuit = Circuit::new(Graph::from_edges(len as usize, edges), forced);
        Self { vertices, factor: Factor::from_edges(&circuit, chosen), circuit }
    }

    /// The alternating cycles of the whole graph whose flips turn the present 2-factor into `solved`, as closed walks.
    pub(super) fn cycles_to(&self, solved: &Factor) -> Vec<Vec<Vertex>> {
        let (mut now, mut cycles) = (self.factor.clone(), Vec::new());
        let only_in = |a: &Factor, b: &Factor, at: Vertex| a.releasable(at).find(|&mate| !b.uses(at, mate));
        for first in 0..self.vertices.len() as Vertex {
            // Each vertex gains as many edges as it loses, so a walk can end only where it began.
            while let Some(lost) = only_in(&now, solved, first) {
                let mut walk = vec![first];
                now.unlink(first, lost);
                loop {
                    let taker = walk[walk.len() - 1];
                    let giver = only_in(solved, &now, taker).expect("a vertex that lost an edge gains one");
                    if giver == lost {
                        now.link(taker, giver);
                        walk.extend([giver, first]);
                        break;
                    }
                    let evicted = only_in(&now, solved, giver).expect("a vertex that gains an edge loses one");
                    now.flip(&[taker, giver, evicted]);
                    walk.extend([giver, evicted]);
                }
                cycles.push(walk.into_iter().map(|vertex| self.vertices[vertex as usize]).collect());
            }
        }
        cycles
    }
}
