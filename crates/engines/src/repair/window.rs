//! A small problem cut out around a ring that will not join, for a SAT solver to settle.
//!
//! Outside the window the 2-factor is frozen. Each frozen path between two of its vertices shrinks to one or two
//! stand-ins on forced edges, so a Hamiltonian cycle of the window joins every ring that touches it.

use std::collections::HashSet;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;

use crate::repair::Factor;
use crate::repair::subtours::Rings;

/// Part of a circuit, with the rest frozen.
#[derive(Debug)]
pub struct Window {
    /// The vertices of the whole circuit that are inside, ascending. They are the first of `circuit`.
    pub vertices: Vec<Vertex>,
    /// The small problem.
    pub circuit: Circuit,
    /// The present 2-factor of it.
    pub factor: Factor,
}

/// About `size` vertices around the border of the ring through `member`, ascending. Vertices from `inside` on are
/// taken in with their mates, so that the ends of an open tour can move, but are not spread from.
pub(crate) fn surround(
    graph: &Graph,
    (factor, rings): (&Factor, &Rings),
    member: Vertex,
    (size, inside): (usize, Vertex),
    rng: &mut Rng,
) -> Vec<Vertex> {
    let ring = rings.locate(member).0;
    let on_border =
        |&a: &Vertex| a < inside && graph.neighbours(a).iter().any(|&b| b < inside && rings.locate(b).0 != ring);
    let border = factor.subtour(rings.vertex(ring, rng.u32(..rings.len(ring)))).filter(on_border).take(size / 4);
    let outside =
        (inside..graph.vertices().end).flat_map(|vertex| factor.mates[vertex as usize].into_iter().chain([vertex]));
    let mut seen = HashSet::new();
    let mut ball: Vec<_> = border.chain(outside).filter(|&vertex| seen.insert(vertex)).collect();
    let mut next = 0;
    while let Some(&vertex) = ball.get(next).filter(|_| ball.len() < size) {
        next += 1;
        if vertex < inside {
            ball.extend(graph.neighbours(vertex).iter().filter(|&&other| seen.insert(other)));
        }
    }
    ball.sort_unstable();
    ball
}

impl Window {
    pub(crate) fn new(graph: &Graph, factor: &Factor, rings: &Rings, ball: &[Vertex]) -> Self {
        let mut located: Vec<_> = ball.iter().map(|&vertex| (rings.locate(vertex), vertex)).collect();
        located.sort_unstable();
        // A ring that touches the ball at one vertex has no edge to trade.
        let touching: Vec<_> = located.chunk_by(|a, b| a.0.0 == b.0.0).filter(|ring| ring.len() > 1).collect();
        let mut vertices: Vec<_> = touching.iter().flat_map(|ring| ring.iter().map(|entry| entry.1)).collect();
        vertices.sort_unstable();
        let local = |vertex: Vertex| vertices.binary_search(&vertex).ok().map(|place| place as Vertex);
        let row = |&vertex: &Vertex| graph.neighbours(vertex).iter().filter_map(|&other| local(other)).collect();
        let mut rows: Vec<Vec<_>> = vertices.iter().map(row).collect();
        let (mut forced, mut chosen) = (Vec::new(), Vec::new());
        for ring in touching {
            for (&((rope, from), a), &((_, to), b)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let frozen = (to + rings.len(rope) - from - 1) % rings.len(rope);
                let (first, last) = local(a).zip(local(b)).expect("both were kept");
                if frozen == 0 {
                    let list = if factor.loose(a).any(|mate| mate == b) { &mut chosen } else { &mut forced };
                    list.push((first.min(last), first.max(last)));
                    continue;
                }
                // The stand-ins keep the parity of the path, and with it any two colours of the graph.
                let stand_ins = rows.len() as Vertex..rows.len() as Vertex + 2 - frozen % 2;
                rows.resize(stand_ins.end as usize, Vec::new());
                for edge in [first].into_iter().chain(stand_ins).chain([last]).collect::<Vec<_>>().windows(2) {
                    rows[edge[0] as usize].push(edge[1]);
                    rows[edge[1] as usize].push(edge[0]);
                    forced.push((edge[0].min(edge[1]), edge[0].max(edge[1])));
                }
            }
        }
        let graph = Graph::from_rows(rows.len(), 0, |vertex, row| row.extend(&rows[vertex as usize]));
        let circuit = Circuit { colours: graph.two_colouring(), graph, forced };
        Self { vertices, factor: Factor::from_edges(&circuit, chosen), circuit }
    }

    /// The closed walks of the whole graph whose flips turn the present 2-factor into `solved`.
    pub(crate) fn walks_to(&self, solved: &Factor) -> Vec<Vec<Vertex>> {
        let mut now = self.factor.clone();
        let mut walks = Vec::new();
        for first in 0..self.vertices.len() as Vertex {
            // Edges to gain and to lose are as many at each vertex, so a walk can only end where it began.
            let only_in = |a: &Factor, b: &Factor, at: Vertex| a.loose(at).find(|&mate| !b.uses(at, mate));
            while let Some(lost) = only_in(&now, solved, first) {
                let mut walk = vec![first];
                now.unlink(first, lost);
                loop {
                    let at = walk[walk.len() - 1];
                    let giver = only_in(solved, &now, at).expect("a vertex that lost an edge gains one");
                    if giver == lost {
                        now.link(at, giver);
                        walk.extend([giver, first]);
                        break;
                    }
                    let evicted = only_in(&now, solved, giver).expect("a vertex that gains an edge loses one");
                    now.flip(&[at, giver, evicted]);
                    walk.extend([giver, evicted]);
                }
                walks.push(walk.into_iter().map(|vertex| self.vertices[vertex as usize]).collect());
            }
        }
        walks
    }
}
