//! The quotient of the circuit by the symmetries that a cycle must have. Each orbit of vertices is one *node*.
//!
//! Without symmetries, a node is one vertex and an orbit of edges is one edge.

use std::ops::RangeInclusive;

use ktour_problem::Vertex;
use rustc_hash::FxHashMap;

use crate::circuit::{Edge, IndexedCircuit};
use crate::propagate::EdgeStates;
use crate::restriction::Restriction;

pub(super) struct Quotient {
    /// The vertices of each node. In a symmetric choice of edges they all have the same degree.
    pub members: Vec<Vec<Vertex>>,
    /// The orbits of edges at each node. One between two nodes is listed at both.
    pub edge_orbits: Vec<Vec<EdgeOrbit>>,
    /// The degree that all its edges together can give each node.
    pub degree_ranges: Vec<DegreeRange>,
}

/// An orbit of edges, as seen from one of its nodes.
pub(super) struct EdgeOrbit {
    pub other: usize,
    /// What it adds to the degree of this node.
    pub here: u32,
    /// What it adds to the degree of the other node, or 0 if that is this one.
    pub there: u32,
    pub forced: bool,
    /// How many times a cycle through it is counted.
    pub weight: u32,
    pub edges: Vec<Edge>,
}

/// The least and the most that some of its edges add to the degree of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct DegreeRange {
    least: u32,
    pub most: u32,
}

impl DegreeRange {
    pub fn add(&mut self, degree: u32, forced: bool) {
        self.least += if forced { degree } else { 0 };
        self.most += degree;
    }

    /// The degrees that these edges may give a node so that the rest of its edges, `whole`, can bring it to exactly
    /// two.
    pub fn degrees(self, whole: Self) -> RangeInclusive<u32> {
        let lacking = |rest: u32| 2u32.saturating_sub(rest);
        self.least.max(lacking(whole.most - self.most))..=self.most.min(lacking(whole.least - self.least))
    }
}

impl Quotient {
    /// Edges that `root` leaves out are dropped, and those that it takes are forced.
    pub fn new(circuit: &IndexedCircuit, restriction: &Restriction, root: &EdgeStates) -> Self {
        let (mut members, mut node_of) = (Vec::new(), vec![0; circuit.graph.len()]);
        restriction.vertex_orbits(circuit, |orbit| {
            orbit.iter().for_each(|&vertex| node_of[vertex as usize] = members.len());
            members.push(orbit.to_vec());
        });
        let mut edge_orbits: Vec<Vec<_>> = members.iter().map(|_| Vec::new()).collect();
        let mut degree_ranges = vec![DegreeRange::default(); members.len()];
        let weights: FxHashMap<_, _> = restriction.weights.iter().copied().collect();
        restriction.edge_orbits(circuit, |orbit, _| {
            let [a, b] = circuit.ends[orbit[0] as usize].map(|end| node_of[end as usize]);
            let degree = |node: usize, ends: usize| (ends * orbit.len() / members[node].len()) as u32;
            let (at_a, at_b) = if a == b { (degree(a, 2), 0) } else { (degree(a, 1), degree(b, 1)) };
            if root.value(orbit[0]) == Some(false) || at_a.max(at_b) > 2 {
                return;
            }
            let forced = root.value(orbit[0]).is_some();
            let weight = orbit.iter().filter_map(|edge| weights.get(edge)).product();
            for (node, other, here, there) in [(a, b, at_a, at_b), (b, a, at_b, at_a)] {
                if here > 0 {
                    degree_ranges[node].add(here, forced);
                    edge_orbits[node].push(EdgeOrbit { other, here, there, forced, weight, edges: orbit.to_vec() });
                }
            }
        });
        Self { members, edge_orbits, degree_ranges }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }
}
