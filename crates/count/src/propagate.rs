//! The state of each edge (taken, left out or undecided), with propagation and a trail to undo it.
//!
//! Three constraints are propagated: each vertex has degree two, no edge closes a subtour, and all the edges of an
//! orbit have one value. Presolve propagates the first two as well, but it can neither undo a decision nor follow
//! orbits.

use ktour_graph::PathEnds;
use ktour_problem::Vertex;

use crate::circuit::{Edge, IndexedCircuit};
use crate::restriction::Restriction;

/// An edge, and whether it is taken. A *cube* is a list of these, and stands for the cycles that agree with them all.
pub(crate) type Decision = (Edge, bool);

pub(crate) struct EdgeStates<'a> {
    circuit: &'a IndexedCircuit,
    /// Whether each edge is taken, once that is decided.
    values: Vec<Option<bool>>,
    /// The next edge of each edge's orbit, as a circular list.
    next_in_orbit: Vec<Edge>,
    /// The number of taken edges at each vertex.
    taken: Vec<u32>,
    /// The number of edges at each vertex that are not left out.
    alive: Vec<u32>,
    paths: PathEnds,
    /// The number of taken edges.
    length: usize,
    /// The decided edges in order. A taken edge comes with the other ends of the two paths that it joined.
    trail: Vec<(Edge, [Vertex; 2])>,
    pending: Vec<(Edge, bool)>,
}

impl<'a> EdgeStates<'a> {
    /// The states that hold for every cycle that meets `restriction`, or `None` if propagation finds a conflict.
    pub fn new(circuit: &'a IndexedCircuit, restriction: &Restriction) -> Option<Self> {
        let graph = &circuit.graph;
        // A symmetry of a cycle that fixes three vertices fixes them all.
        if restriction.symmetries.iter().any(|map| (3..graph.len()).contains(&circuit.fixed_vertices(map))) {
            return None;
        }
        let mut pending: Vec<_> = circuit.forced.iter().map(|&edge| (edge, true)).collect();
        pending.extend(restriction.banned.iter().map(|&edge| (edge, false)));
        let mut next_in_orbit = vec![0; circuit.ends.len()];
        restriction.edge_orbits(circuit, |orbit, is_broken| {
            orbit
                .iter()
                .zip(orbit.iter().cycle().skip(1))
                .for_each(|(&edge, &next)| next_in_orbit[edge as usize] = next);
            pending.extend(is_broken.then_some((orbit[0], false)));
        });
        let alive: Vec<_> = graph.vertices().map(|vertex| graph.slots(vertex).len() as u32).collect();
        for vertex in graph.vertices().filter(|&vertex| alive[vertex as usize] == 2) {
            pending.extend(circuit.edges_at(vertex).iter().map(|&edge| (edge, true)));
        }
        let (values, taken, paths) = (vec![None; circuit.ends.len()], vec![0; graph.len()], PathEnds::new(graph.len()));
        let trail = Vec::new();
        let mut states = Self { circuit, values, next_in_orbit, taken, alive, paths, length: 0, trail, pending };
        (states.alive.iter().all(|&edges| edges >= 2) && states.propagate()).then_some(states)
    }

    pub fn value(&self, edge: Edge) -> Option<bool> {
        self.values[edge as usize]
    }

    /// Whether the edges taken are a Hamiltonian cycle.
    pub fn is_complete(&self) -> bool {
        self.length == self.taken.len()
    }

    pub fn taken(&self) -> Vec<Edge> {
        self.circuit.edges().filter(|&edge| self.value(edge) == Some(true)).collect()
    }

    pub fn undecided(&self) -> Vec<Edge> {
        self.circuit.edges().filter(|&edge| self.value(edge).is_none()).collect()
    }

    /// What `look` makes of the states after these decisions, or `None` on a conflict. They are then undone.
    pub fn supposing<T>(&mut self, decisions: &[Decision], look: impl FnOnce(&Self) -> T) -> Option<T> {
        let mark = self.mark();
        let seen = self.decide_all(decisions).then(|| look(self));
        self.undo(mark);
        seen
    }

    /// A point to [`undo`](Self::undo) to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes an edge or leaves it out, and propagates. It returns `false` on a conflict, which must then be undone.
    pub fn decide(&mut self, edge: Edge, take: bool) -> bool {
        self.pending.clear();
        self.pending.push((edge, take));
        self.propagate()
    }

    pub fn decide_all(&mut self, decisions: &[Decision]) -> bool {
        decisions.iter().all(|&(edge, take)| self.decide(edge, take))
    }

    pub fn undo(&mut self, mark: usize) {
        for (edge, far) in self.trail.drain(mark..).rev() {
            let ends = self.circuit.ends[edge as usize];
            if self.values[edge as usize].take() == Some(true) {
                self.length -= 1;
                self.paths.undo(ends[0], ends[1], far);
                ends.into_iter().for_each(|end| self.taken[end as usize] -= 1);
            } else {
                ends.into_iter().for_each(|end| self.alive[end as usize] += 1);
            }
        }
    }

    fn propagate(&mut self) -> bool {
        while let Some((edge, take)) = self.pending.pop() {
            match self.value(edge) {
                Some(value) if value == take => continue,
                None if if take { self.take(edge) } else { self.leave_out(edge) } => {}
                _ => return false,
            }
            let next = self.next_in_orbit[edge as usize];
            if next != edge {
                self.pending.push((next, take));
            }
        }
        true
    }

    fn take(&mut self, edge: Edge) -> bool {
        let ends = self.circuit.ends[edge as usize];
        let closes_subtour = self.paths.other_end(ends[0]) == ends[1] && self.length + 1 < self.taken.len();
        if closes_subtour || ends.iter().any(|&end| self.taken[end as usize] == 2) {
            return false;
        }
        self.values[edge as usize] = Some(true);
        let far = self.paths.join(ends[0], ends[1]);
        self.trail.push((edge, far));
        self.length += 1;
        if far != ends && self.length + 1 < self.taken.len() {
            self.pending.extend(self.circuit.edge(far[0], far[1]).map(|closing| (closing, false)));
        }
        for end in ends {
            self.taken[end as usize] += 1;
            if self.taken[end as usize] == 2 {
                self.settle(end, false);
            }
        }
        true
    }

    fn leave_out(&mut self, edge: Edge) -> bool {
        let ends = self.circuit.ends[edge as usize];
        if ends.iter().any(|&end| self.alive[end as usize] == 2) {
            return false;
        }
        self.values[edge as usize] = Some(false);
        self.trail.push((edge, ends));
        for end in ends {
            self.alive[end as usize] -= 1;
            if self.alive[end as usize] == 2 {
                self.settle(end, true);
            }
        }
        true
    }

    /// Gives one value to all the undecided edges at a vertex.
    fn settle(&mut self, vertex: Vertex, take: bool) {
        let open = self.circuit.edges_at(vertex).iter().filter(|&&edge| self.values[edge as usize].is_none());
        self.pending.extend(open.map(|&edge| (edge, take)));
    }
}
