//! A problem's [`Circuit`] with its edges numbered, and the translation of tours and symmetries to and from it.

use ktour_graph::{Circuit, Graph, Legend};
use ktour_problem::{Problem, Square, Symmetry, Vertex};

/// An edge of an [`IndexedCircuit`], numbered from 0.
pub(crate) type Edge = u32;

/// The image of each vertex.
pub(crate) type VertexMap = Vec<Vertex>;

/// The exact form of a problem. It has one Hamiltonian cycle through `forced` for each tour.
pub(crate) struct IndexedCircuit {
    pub graph: Graph,
    pub legend: Legend,
    /// The two ends of each edge.
    pub ends: Vec<[Vertex; 2]>,
    pub forced: Vec<Edge>,
    colours: Option<Vec<bool>>,
    edge_in_slot: Vec<Edge>,
}

impl IndexedCircuit {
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

    /// The edge that a map takes this one to, if there is one.
    pub fn image(&self, map: &[Vertex], edge: Edge) -> Option<Edge> {
        let [a, b] = self.ends[edge as usize];
        self.edge(map[a as usize], map[b as usize])
    }

    /// The vertex map that goes with a permutation of the squares. In the directed form, `reverses` also exchanges the
    /// entry and the exit of each square.
    pub fn vertex_map(&self, image: impl Fn(Square) -> Square, reverses: bool) -> VertexMap {
        let (legend, inside) = (&self.legend, self.legend.inside());
        let squares = (0..inside).filter_map(|vertex| Some((vertex, legend.vertex(image(legend.square(vertex)?)))));
        let half = |vertex: Vertex| (vertex % 2) ^ Vertex::from(reverses);
        let mut map: VertexMap =
            squares.map(|(from, to)| if legend.is_directed() { 2 * to + half(from) } else { to }).collect();
        map.extend(inside..self.graph.len() as Vertex);
        // If the outside is two vertices, they differ in colour, so a map that exchanges the colours exchanges them
        // too.
        if map.len() == inside as usize + 2 && self.colours.as_ref().is_some_and(|of| of[0] != of[map[0] as usize]) {
            map.swap(inside as usize, inside as usize + 1);
        }
        map
    }

    /// The vertex maps that go with a permutation of the squares: one, and in the directed form a second that reverses.
    pub fn vertex_maps(&self, image: impl Fn(Square) -> Square) -> impl Iterator<Item = VertexMap> {
        let directions = [false, true].into_iter().filter(|&reverses| !reverses || self.legend.is_directed());
        directions.map(move |reverses| self.vertex_map(&image, reverses))
    }

    /// The vertex map of each symmetry.
    pub fn symmetry_maps(&self, symmetries: &[Symmetry]) -> Vec<VertexMap> {
        symmetries.iter().map(|symmetry| self.vertex_map(|at| symmetry.apply(at), symmetry.reverses())).collect()
    }

    /// How many vertices a map leaves in place.
    pub fn fixed_vertices(&self, map: &[Vertex]) -> usize {
        self.graph.vertices().filter(|&vertex| map[vertex as usize] == vertex).count()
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

    /// A sequence of the tour that a cycle's edges stand for.
    pub fn squares_of(&self, edges: &[Edge]) -> Vec<Square> {
        // The XOR of the two neighbours of a vertex gives either one from the other.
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
