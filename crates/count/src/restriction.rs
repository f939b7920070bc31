//! Restrictions on a cycle beyond the circuit's forced edges: symmetries that it must have, and edges that it must not
//! use.

use ktour_problem::Vertex;

use crate::circuit::{Edge, IndexedCircuit, VertexMap};

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Restriction {
    /// Each of these must map the cycle to itself.
    pub symmetries: Vec<VertexMap>,
    pub banned: Vec<Edge>,
    /// A cycle through one of these edges is counted this many times. No cycle has two of them.
    pub weights: Vec<(Edge, u32)>,
}

impl Restriction {
    /// The restrictions that stand for the problem's symmetric drawing. Each tour meets exactly one of them.
    pub fn all_of(circuit: &IndexedCircuit) -> Vec<Self> {
        let problem = circuit.legend.problem();
        let Some(invariant) = problem.invariant().filter(|_| problem.square_count() > 1) else {
            return vec![Self::default()];
        };
        let image = |square| invariant.apply(square, problem.board());
        if !problem.board().squares().all(|square| problem.board().contains(image(square))) {
            return Vec::new();
        }
        // A drawing has no direction, so its symmetry may keep the direction of a cycle or reverse it.
        circuit.vertex_maps(image).map(|map| Self { symmetries: vec![map], ..Self::default() }).collect()
    }

    /// Shows `visit` each orbit of vertices under the symmetries.
    pub fn vertex_orbits(&self, circuit: &IndexedCircuit, mut visit: impl FnMut(&[Vertex])) {
        self.orbits(circuit.graph.len(), |map, vertex| Some(map[vertex as usize]), |orbit, _| visit(orbit));
    }

    /// Shows `visit` each orbit of edges, and whether it is *broken*: whether the image of some member is not an edge.
    pub fn edge_orbits(&self, circuit: &IndexedCircuit, visit: impl FnMut(&[Edge], bool)) {
        self.orbits(circuit.ends.len(), |map, edge| circuit.image(map, edge), visit);
    }

    fn orbits(&self, len: usize, image: impl Fn(&VertexMap, u32) -> Option<u32>, mut visit: impl FnMut(&[u32], bool)) {
        let (mut seen, mut orbit) = (vec![false; len], Vec::new());
        for first in 0..len {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            orbit.clear();
            orbit.push(first as u32);
            let (mut next, mut is_broken) = (0, false);
            while let Some(&member) = orbit.get(next) {
                for map in &self.symmetries {
                    match image(map, member) {
                        Some(other) if !std::mem::replace(&mut seen[other as usize], true) => orbit.push(other),
                        // Only a part of a broken orbit can lead into one that was shown earlier.
                        Some(other) => is_broken |= !orbit.contains(&other),
                        None => is_broken = true,
                    }
                }
                next += 1;
            }
            visit(&orbit, is_broken);
        }
    }
}
