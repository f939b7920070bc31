//! A problem's circuit with its edges numbered, and the problem's symmetries as maps of its vertices.

use ktour_graph::Graph;
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Problem, Square, Vertex};

/// An edge of a [`Web`], numbered from 0.
pub(crate) type Edge = u32;

/// The image of each vertex.
pub(crate) type Map = Vec<Vertex>;

/// A graph with one Hamiltonian cycle through `forced` for each tour.
pub(crate) struct Web {
    pub graph: Graph,
    pub legend: Legend,
    pub ends: Vec<[Vertex; 2]>,
    pub forced: Vec<Edge>,
    colours: Option<Vec<bool>>,
    edge_in_slot: Vec<Edge>,
}

/// What is asked of a cycle beyond the web's forced edges.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Demands {
    /// Each must take the cycle to itself.
    pub maps: Vec<Map>,
    pub banned: Vec<Edge>,
}

impl Web {
    pub fn new(problem: &Problem) -> Self {
        let (Circuit { graph, forced, colours }, legend) = Circuit::exact(problem);
        let ends: Vec<_> = graph.edges().map(|(a, b)| [a, b]).collect();
        let mut edge_in_slot = vec![0; graph.slot_count()];
        for (edge, &[a, b]) in (0..).zip(&ends) {
            [graph.slot(a, b), graph.slot(b, a)].into_iter().flatten().for_each(|slot| edge_in_slot[slot] = edge);
        }
        let forced = forced.iter().filter_map(|&(a, b)| graph.slot(a, b)).map(|slot| edge_in_slot[slot]).collect();
        Self { graph, legend, ends, forced, colours, edge_in_slot }
    }

    pub fn edges(&self) -> std::ops::Range<Edge> {
        0..self.ends.len() as Edge
    }

    pub fn edges_at(&self, vertex: Vertex) -> &[Edge] {
        &self.edge_in_slot[self.graph.slots(vertex)]
    }

    pub fn edge(&self, a: Vertex, b: Vertex) -> Option<Edge> {
        let (a, b) = if self.graph.slots(a).len() <= self.graph.slots(b).len() { (a, b) } else { (b, a) };
        self.graph.slot(a, b).map(|slot| self.edge_in_slot[slot])
    }

    pub fn image(&self, map: &[Vertex], edge: Edge) -> Option<Edge> {
        let [a, b] = self.ends[edge as usize];
        self.edge(map[a as usize], map[b as usize])
    }

    /// The map of vertices that goes with a permutation of the squares. Only the directed form heeds `reverses`.
    pub fn map(&self, image: impl Fn(Square) -> Square, reverses: bool) -> Map {
        let (legend, inside) = (&self.legend, self.legend.inside());
        let squares = (0..inside).filter_map(|vertex| Some((vertex, legend.vertex(image(legend.square(vertex)?)))));
        let half = |vertex: Vertex| (vertex % 2) ^ Vertex::from(reverses);
        let mut map: Map =
            squares.map(|(from, to)| if legend.is_directed() { 2 * to + half(from) } else { to }).collect();
        map.extend(inside..self.graph.len() as Vertex);
        // An outside of two vertices has one of each colour.
        if map.len() == inside as usize + 2 && self.colours.as_ref().is_some_and(|of| of[0] != of[map[0] as usize]) {
            map.swap(inside as usize, inside as usize + 1);
        }
        map
    }

    /// The demands that the problem's invariant makes. Each tour meets exactly one of them.
    pub fn cases(&self) -> Vec<Demands> {
        let problem = self.legend.problem();
        let Some(invariant) = problem.invariant().filter(|_| problem.square_count() > 1) else {
            return vec![Demands::default()];
        };
        let image = |square| invariant.apply(square, problem.board());
        if !problem.board().squares().all(|square| problem.board().contains(image(square))) {
            return Vec::new();
        }
        // A drawing has no direction, so its symmetry may keep that of a directed cycle or turn it round.
        let ways = [false, true].into_iter().filter(|&reverses| !reverses || self.legend.is_directed());
        ways.map(|reverses| Demands { maps: vec![self.map(image, reverses)], banned: Vec::new() }).collect()
    }

    /// The edges of the cycle that stands for a tour.
    pub fn cycle_of(&self, squares: impl Iterator<Item = Square>) -> Vec<Edge> {
        let mut path: Vec<_> = squares.map(|square| self.legend.vertex(square)).collect();
        if self.legend.is_directed() {
            path = path.into_iter().flat_map(|square| [2 * square, 2 * square + 1]).collect();
        }
        let outside: Vec<_> = (self.legend.inside()..self.graph.len() as Vertex).collect();
        let closed_by = |outside: Vec<Vertex>| {
            let cycle = path.iter().chain(&outside);
            cycle.clone().zip(cycle.cycle().skip(1)).map(|(&a, &b)| self.edge(a, b)).collect::<Option<Vec<_>>>()
        };
        let backwards = outside.iter().rev().copied().collect();
        closed_by(outside).or_else(|| closed_by(backwards)).unwrap_or_default()
    }

    /// A reading of the tour that a cycle's edges stand for.
    pub fn squares_of(&self, edges: &[Edge]) -> Vec<Square> {
        let mut both = vec![0; self.graph.len()];
        for &[a, b] in edges.iter().map(|&edge| &self.ends[edge as usize]) {
            both[a as usize] ^= b;
            both[b as usize] ^= a;
        }
        let [mut before, mut at] = self.ends[edges[0] as usize];
        let onward = |_| {
            (before, at) = (at, both[at as usize] ^ before);
            at
        };
        let cycle = self.graph.vertices().map(onward).collect();
        self.legend.squares_of(cycle).collect()
    }
}

/// Shows `each` the orbits of `len` items, and whether a map takes some member nowhere.
pub(crate) fn orbits(
    len: usize,
    maps: usize,
    image: impl Fn(usize, u32) -> Option<u32>,
    mut each: impl FnMut(&[u32], bool),
) {
    let (mut seen, mut orbit) = (vec![false; len], Vec::new());
    for first in 0..len {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        orbit.clear();
        orbit.push(first as u32);
        let (mut next, mut lost) = (0, false);
        while let Some(&member) = orbit.get(next) {
            for map in 0..maps {
                match image(map, member) {
                    Some(other) if !std::mem::replace(&mut seen[other as usize], true) => orbit.push(other),
                    // An orbit that runs into an earlier one is the rest of a chain whose end was lost.
                    Some(other) => lost |= !orbit.contains(&other),
                    None => lost = true,
                }
            }
            next += 1;
        }
        each(&orbit, lost);
    }
}
