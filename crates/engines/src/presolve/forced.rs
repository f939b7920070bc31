//! Degree and subtour propagation: each vertex needs exactly two edges, and no forced path may close early.
//!
//! A vertex with only two live edges forces both, and a vertex with two forced edges drops its others. An edge between
//! the ends of a forced path that is not yet the whole tour (a *shortcut*) is dropped. The two degree rules reach their
//! fixed point before any shortcut is dropped, so that the contradiction found is the simplest one.
//!
//! The searches have propagators of their own, which undo their work on backtracking. This one never backtracks, writes
//! each step to the journal, and touches memory only near the few vertices of a large board where anything is forced.

use std::collections::VecDeque;

use ktour_graph::{Circuit, Graph, Vertex};
use ktour_stop::Stop;
use ktour_verify::{Deduction, Obstruction};

use super::journal::Journal;
use crate::halt::Halt;

// The states of an edge. They are plain bytes so that a table of open edges can be allocated as zeros.
const OPEN: u8 = 0;
const FORCED: u8 = 1;
const DROPPED: u8 = 2;

/// Forces and drops edges of `circuit` until nothing more follows. On a contradiction, `circuit` is left in the state
/// that shows it.
pub fn propagate(circuit: &mut Circuit, journal: &mut Journal, stop: &Stop) -> Result<(), Halt> {
    propagate_below(circuit, Vertex::MAX, journal, stop)
}

/// [`propagate`], with the degree rules applied only to the vertices below `limit`.
pub(super) fn propagate_below(
    circuit: &mut Circuit,
    limit: Vertex,
    journal: &mut Journal,
    stop: &Stop,
) -> Result<(), Halt> {
    let mut propagator = Propagator::new(&circuit.graph, limit);
    circuit.forced.iter().for_each(|&(a, b)| propagator.force(a, b));
    let result = propagator.run(journal, stop);
    let Propagator { slots, forced_edges, any_dropped, .. } = propagator;
    circuit.forced = forced_edges;
    if any_dropped {
        circuit.graph.retain_slots(|slot| slots[slot] != DROPPED);
    }
    result
}

/// The tables start as zeros, so the system gives them memory only where they are written.
struct Propagator<'a> {
    graph: &'a Graph,
    /// The degree rules apply only to the vertices below this.
    limit: Vertex,
    /// The state of the edge in each slot.
    slots: Vec<u8>,
    forced_degree: Vec<u32>,
    dropped_degree: Vec<u32>,
    /// At each end of a forced path, its other end and its number of edges.
    paths: Vec<[u32; 2]>,
    forced_edges: Vec<(Vertex, Vertex)>,
    any_dropped: bool,
    /// The vertices to which a degree rule may apply.
    changed: VecDeque<Vertex>,
    /// An end of each forced path that has grown, and so may have a shortcut.
    grown: Vec<Vertex>,
    /// A vertex on a forced subtour, once there is one.
    on_subtour: Option<Vertex>,
}

impl<'a> Propagator<'a> {
    fn new(graph: &'a Graph, limit: Vertex) -> Self {
        Self {
            graph,
            limit,
            slots: vec![OPEN; graph.slot_count()],
            forced_degree: vec![0; graph.len()],
            dropped_degree: vec![0; graph.len()],
            paths: vec![[0; 2]; graph.len()],
            forced_edges: Vec::new(),
            any_dropped: false,
            changed: graph.vertices().filter(|&vertex| graph.neighbours(vertex).len() <= 2).collect(),
            grown: Vec::new(),
            on_subtour: None,
        }
    }

    fn run(&mut self, journal: &mut Journal, stop: &Stop) -> Result<(), Halt> {
        // A vertex that has too few edges from the outset is the simplest contradiction of all.
        if let Some(&sparsest) = self.changed.iter().min_by_key(|&&vertex| self.graph.neighbours(vertex).len().min(2)) {
            self.check(sparsest)?;
        }
        for turn in 0.. {
            stop.check_at(turn)?;
            if let Some(vertex) = self.changed.pop_front() {
                self.apply_degree_rules(vertex, journal)?;
            } else if let Some(end) = self.grown.pop() {
                self.drop_shortcut(end, journal);
            } else {
                break;
            }
        }
        Ok(())
    }

    fn live_degree(&self, vertex: Vertex) -> usize {
        self.graph.neighbours(vertex).len() - self.dropped_degree[vertex as usize] as usize
    }

    /// Fails on a forced subtour anywhere, or on a degree that is impossible at `vertex`.
    fn check(&self, vertex: Vertex) -> Result<(), Obstruction> {
        match self.on_subtour {
            Some(member) => Err(Obstruction::Subtour(member)),
            None if vertex >= self.limit => Ok(()),
            None if self.forced_degree[vertex as usize] > 2 => Err(Obstruction::Overfull(vertex)),
            None if self.live_degree(vertex) < 2 => Err(Obstruction::FewMoves(vertex)),
            None => Ok(()),
        }
    }

    fn apply_degree_rules(&mut self, vertex: Vertex, journal: &mut Journal) -> Result<(), Obstruction> {
        self.check(vertex)?;
        let (full, tight) = (self.forced_degree[vertex as usize] == 2, self.live_degree(vertex) == 2);
        if full == tight || vertex >= self.limit {
            return Ok(());
        }
        let row = self.graph.slots(vertex).zip(self.graph.neighbours(vertex));
        let open: Vec<_> = row.filter(|&(slot, _)| self.slots[slot] == OPEN).map(|(_, &other)| other).collect();
        for &other in &open {
            if full { self.drop_edge(vertex, other) } else { self.force(vertex, other) }
        }
        let result = open.iter().try_for_each(|&other| self.check(other));
        journal.record(if full { Deduction::Full(vertex) } else { Deduction::TwoMoves(vertex) }, open);
        result
    }

    fn drop_shortcut(&mut self, end: Vertex, journal: &mut Journal) {
        let [other, edges] = self.paths[end as usize];
        let is_partial = self.forced_degree[end as usize] == 1 && edges as usize + 1 < self.graph.len();
        if is_partial && self.graph.slot(end, other).is_some_and(|slot| self.slots[slot] == OPEN) {
            self.drop_edge(end, other);
            journal.record(Deduction::Shortcut(end, other), vec![other]);
        }
    }

    fn mark(&mut self, a: Vertex, b: Vertex, state: u8) {
        for slot in [self.graph.slot(a, b), self.graph.slot(b, a)].into_iter().flatten() {
            self.slots[slot] = state;
        }
        self.changed.extend([a, b]);
    }

    fn drop_edge(&mut self, a: Vertex, b: Vertex) {
        self.mark(a, b, DROPPED);
        self.dropped_degree[a as usize] += 1;
        self.dropped_degree[b as usize] += 1;
        self.any_dropped = true;
    }

    fn force(&mut self, a: Vertex, b: Vertex) {
        self.mark(a, b, FORCED);
        self.forced_edges.push((a.min(b), a.max(b)));
        let [from_a, from_b] = [a, b].map(|end| {
            self.forced_degree[end as usize] += 1;
            match self.forced_degree[end as usize] {
                1 => {
                    // The entry is written now, because a third edge at the other end would leave it unset.
                    self.paths[end as usize] = [end, 0];
                    Some([end, 0])
                }
                2 => Some(self.paths[end as usize]),
                _ => None,
            }
        });
        // A third forced edge does not extend a path. The degree rules will report its vertex.
        let Some(([far_a, edges_a], [far_b, edges_b])) = from_a.zip(from_b) else { return };
        if far_a != b {
            self.paths[far_a as usize] = [far_b, edges_a + edges_b + 1];
            self.paths[far_b as usize] = [far_a, edges_a + edges_b + 1];
            self.grown.push(far_a);
        } else if edges_a as usize + 1 < self.graph.len() {
            self.on_subtour.get_or_insert(a);
        }
    }
}
