//! The edge variables and their trail, with the two cheapest propagators: degree two at each vertex, and no subtour.
//!
//! The included edges always form disjoint paths, or one cycle through every vertex. The presolve and the CDCL engine
//! draw the same inferences in code of their own, because one needs no undoing and the other must give reasons.

use ktour_graph::{Circuit, Graph, PathEnds};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

/// No tour extends the current assignment. The branching heuristic blames this vertex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub Vertex);

/// Why propagation ended before it reached a fixed point.
pub(super) enum Interrupt {
    Conflict(Conflict),
    Stopped(Stopped),
}

impl From<Conflict> for Interrupt {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<Stopped> for Interrupt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// A constraint on the edge variables.
pub(super) trait Propagator: Send {
    /// Fixes edges that the constraint decides, or reports a conflict. It must never rule out a tour.
    fn propagate(&mut self, edges: &mut EdgeStore, stop: &Stop) -> Result<(), Interrupt>;

    /// Called after the edge trail has been cut back to this length.
    fn backtrack(&mut self, _trail_len: usize) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Free,
    Included,
    Excluded,
}

/// An edge, seen from one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Vertex,
    pub to: Vertex,
    /// The edge's variable. It is the same from either end, and is below the graph's number of slots.
    pub id: u32,
}

/// An edge that was fixed. If it was included, this also has the other ends of the two paths that it joined.
pub(super) type Change = (Edge, [Vertex; 2]);

pub(super) struct EdgeStore<'a> {
    pub graph: &'a Graph,
    /// The id of the edge in each slot.
    ids: Vec<u32>,
    values: Vec<Value>,
    /// How many edges at each vertex are not excluded.
    possible_degrees: Vec<u32>,
    /// How many are included.
    included_degrees: Vec<u8>,
    paths: PathEnds,
    included_count: usize,
    trail: Vec<Change>,
    /// The vertices whose degrees are still to be propagated.
    queue: Vec<Vertex>,
}

impl<'a> EdgeStore<'a> {
    pub fn new(circuit: &'a Circuit) -> Result<Self, Conflict> {
        let graph = &circuit.graph;
        if let Some(dead_end) = graph.vertices().find(|&vertex| graph.neighbours(vertex).len() < 2) {
            return Err(Conflict(dead_end));
        }
        let slots = graph.vertices().flat_map(|a| graph.neighbours(a).iter().map(move |&b| (a, b)));
        let mut store = Self {
            graph,
            ids: slots.filter_map(|(a, b)| Some(graph.slot(a.min(b), a.max(b))? as u32)).collect(),
            values: vec![Value::Free; graph.slot_count()],
            possible_degrees: graph.vertices().map(|vertex| graph.neighbours(vertex).len() as u32).collect(),
            included_degrees: vec![0; graph.len()],
            paths: PathEnds::new(graph.len()),
            included_count: 0,
            trail: Vec::new(),
            queue: graph.vertices().collect(),
        };
        for &(a, b) in &circuit.forced {
            store.include(store.edge(a, b).ok_or(Conflict(a))?)?;
        }
        Ok(store)
    }

    pub fn edge(&self, from: Vertex, to: Vertex) -> Option<Edge> {
        self.graph.slot(from, to).map(|slot| Edge { from, to, id: self.ids[slot] })
    }

    /// The edges at a vertex.
    #[inline]
    pub fn at(&self, from: Vertex) -> impl Iterator<Item = Edge> + '_ {
        let ids = &self.ids[self.graph.slots(from)];
        self.graph.neighbours(from).iter().zip(ids).map(move |(&to, &id)| Edge { from, to, id })
    }

    #[inline]
    pub fn with_value(&self, from: Vertex, value: Value) -> impl Iterator<Item = Edge> + '_ {
        self.at(from).filter(move |&edge| self.value(edge) == value)
    }

    /// The edges at a vertex that are not excluded.
    #[inline]
    pub fn possible(&self, from: Vertex) -> impl Iterator<Item = Edge> + '_ {
        self.at(from).filter(move |&edge| self.value(edge) != Value::Excluded)
    }

    #[inline]
    pub fn is_possible(&self, slot: usize) -> bool {
        self.values[self.ids[slot] as usize] != Value::Excluded
    }

    #[inline]
    pub fn value(&self, edge: Edge) -> Value {
        self.values[edge.id as usize]
    }

    #[inline]
    pub fn free_degree(&self, vertex: Vertex) -> u32 {
        self.possible_degrees[vertex as usize] - u32::from(self.included_degrees[vertex as usize])
    }

    #[inline]
    pub fn included_degree(&self, vertex: Vertex) -> u8 {
        self.included_degrees[vertex as usize]
    }

    pub fn included_count(&self) -> usize {
        self.included_count
    }

    pub fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// Includes an edge, and excludes the edge that would close the joined path into a subtour.
    pub fn include(&mut self, edge: Edge) -> Result<(), Conflict> {
        let (ends, len) = ([edge.from, edge.to], self.graph.len());
        if self.value(edge) == Value::Included {
            return Ok(());
        }
        let is_saturated = ends.iter().any(|&end| self.included_degree(end) == 2);
        let closes_subtour = self.paths.other_end(edge.from) == edge.to && self.included_count + 1 < len;
        if is_saturated || closes_subtour || self.value(edge) == Value::Excluded {
            return Err(Conflict(edge.from));
        }
        let [first, last] = self.paths.join(edge.from, edge.to);
        self.values[edge.id as usize] = Value::Included;
        self.trail.push((edge, [first, last]));
        self.included_count += 1;
        ends.iter().for_each(|&end| self.included_degrees[end as usize] += 1);
        self.queue.extend(ends);
        match self.edge(first, last).filter(|_| self.included_count + 1 < len) {
            Some(closing) if self.value(closing) == Value::Free => self.exclude_free(closing),
            _ => Ok(()),
        }
    }

    /// Excludes an edge, whatever its value.
    pub fn exclude(&mut self, edge: Edge) -> Result<(), Conflict> {
        match self.value(edge) {
            Value::Free => self.exclude_free(edge),
            Value::Included => Err(Conflict(edge.from)),
            Value::Excluded => Ok(()),
        }
    }

    /// Excludes an edge that is free.
    pub fn exclude_free(&mut self, edge: Edge) -> Result<(), Conflict> {
        let ends = [edge.from, edge.to];
        debug_assert_eq!(self.value(edge), Value::Free);
        self.values[edge.id as usize] = Value::Excluded;
        self.trail.push((edge, ends));
        ends.iter().for_each(|&end| self.possible_degrees[end as usize] -= 1);
        self.queue.extend(ends);
        ends.into_iter().find(|&end| self.possible_degrees[end as usize] < 2).map_or(Ok(()), |end| Err(Conflict(end)))
    }

    /// Propagates degrees. A vertex with two included edges loses its others, and one with only two left includes both.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(vertex) = self.queue.pop() {
            let is_saturated = self.included_degree(vertex) == 2;
            if self.free_degree(vertex) == 0 || !is_saturated && self.possible_degrees[vertex as usize] > 2 {
                continue;
            }
            for (slot, to) in self.graph.slots(vertex).zip(self.graph.adjacent_to(vertex)) {
                let edge = Edge { from: vertex, to, id: self.ids[slot] };
                if self.value(edge) == Value::Free {
                    if is_saturated { self.exclude_free(edge) } else { self.include(edge) }?;
                }
            }
        }
        Ok(())
    }

    /// Returns to the fixed point at which the trail had this length.
    pub fn backtrack(&mut self, trail_len: usize) {
        self.queue.clear();
        for (edge, other_ends) in self.trail.drain(trail_len..).rev() {
            let ends = [edge.from, edge.to];
            if std::mem::replace(&mut self.values[edge.id as usize], Value::Free) == Value::Included {
                self.included_count -= 1;
                ends.iter().for_each(|&end| self.included_degrees[end as usize] -= 1);
                self.paths.undo(edge.from, edge.to, other_ends);
            } else {
                ends.iter().for_each(|&end| self.possible_degrees[end as usize] += 1);
            }
        }
    }

    /// The vertices of the cycle in order, once every edge is fixed.
    pub fn cycle(&self) -> Vec<Vertex> {
        let onward = |&(before, at): &(Vertex, Vertex)| {
            self.with_value(at, Value::Included).find(|edge| edge.to != before).map(|edge| (at, edge.to))
        };
        std::iter::successors(Some((0, 0)), onward).take(self.graph.len()).map(|(_, at)| at).collect()
    }
}
