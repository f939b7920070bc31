//! Forced moves: what follows from each vertex needing exactly two edges, and from there being one cycle.
//!
//! The two degree rules run dry before any edge is dropped as a shortcut, so that the contradiction found is the
//! plainest one.

use std::collections::VecDeque;

use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::Stop;
use ktour_verify::{Deduction, Obstruction};

use crate::Halt;
use crate::presolve::Journal;

const OPEN: u8 = 0;
const FORCED: u8 = 1;
const DROPPED: u8 = 2;

/// Forces and drops edges of `circuit` until nothing more follows. On a contradiction, `circuit` shows it.
pub fn propagate(circuit: &mut Circuit, journal: &mut Journal, stop: &Stop) -> Result<(), Halt> {
    propagate_below(circuit, Vertex::MAX, journal, stop)
}

/// [`propagate`], drawing nothing from the degrees of the vertices from `limit` on.
pub(crate) fn propagate_below(
    circuit: &mut Circuit,
    limit: Vertex,
    journal: &mut Journal,
    stop: &Stop,
) -> Result<(), Halt> {
    let mut state = State::new(&circuit.graph, limit);
    circuit.forced.iter().for_each(|&(a, b)| state.force(a, b));
    let result = state.run(journal, stop);
    let State { slots, forced_edges, any_dropped, .. } = state;
    circuit.forced = forced_edges;
    if any_dropped {
        circuit.graph.retain_slots(|slot| slots[slot] != DROPPED);
    }
    result
}

/// The tables start as zeros, so the system lends memory only around the few places where anything happens.
struct State<'a> {
    graph: &'a Graph,
    limit: Vertex,
    slots: Vec<u8>,
    forced: Vec<u32>,
    dropped: Vec<u32>,
    /// At each end of a forced path, its other end and its number of edges.
    paths: Vec<[u32; 2]>,
    forced_edges: Vec<(Vertex, Vertex)>,
    any_dropped: bool,
    changed: VecDeque<Vertex>,
    /// Ends of forced paths that have grown.
    grown: Vec<Vertex>,
    short_circuit: Option<Vertex>,
}

impl<'a> State<'a> {
    fn new(graph: &'a Graph, limit: Vertex) -> Self {
        Self {
            graph,
            limit,
            slots: vec![OPEN; graph.slot_count()],
            forced: vec![0; graph.len()],
            dropped: vec![0; graph.len()],
            paths: vec![[0; 2]; graph.len()],
            forced_edges: Vec::new(),
            any_dropped: false,
            changed: graph.vertices().filter(|&vertex| graph.neighbours(vertex).len() <= 2).collect(),
            grown: Vec::new(),
            short_circuit: None,
        }
    }

    fn run(&mut self, journal: &mut Journal, stop: &Stop) -> Result<(), Halt> {
        if let Some(&bare) = self.changed.iter().min_by_key(|&&vertex| self.graph.neighbours(vertex).len().min(2)) {
            self.check(bare)?;
        }
        for turn in 0.. {
            stop.check_at(turn)?;
            if let Some(vertex) = self.changed.pop_front() {
                self.settle(vertex, journal)?;
            } else if let Some(end) = self.grown.pop() {
                self.drop_shortcut(end, journal);
            } else {
                break;
            }
        }
        Ok(())
    }

    fn live(&self, vertex: Vertex) -> usize {
        self.graph.neighbours(vertex).len() - self.dropped[vertex as usize] as usize
    }

    fn check(&self, vertex: Vertex) -> Result<(), Obstruction> {
        match self.short_circuit {
            Some(on_circuit) => Err(Obstruction::ShortCircuit(on_circuit)),
            None if vertex >= self.limit => Ok(()),
            None if self.forced[vertex as usize] > 2 => Err(Obstruction::Overfull(vertex)),
            None if self.live(vertex) < 2 => Err(Obstruction::FewMoves(vertex)),
            None => Ok(()),
        }
    }

    fn settle(&mut self, vertex: Vertex, journal: &mut Journal) -> Result<(), Obstruction> {
        self.check(vertex)?;
        let (full, tight) = (self.forced[vertex as usize] == 2, self.live(vertex) == 2);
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
        let short = self.forced[end as usize] == 1 && edges as usize + 1 < self.graph.len();
        if short && self.graph.slot(end, other).is_some_and(|slot| self.slots[slot] == OPEN) {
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
        self.dropped[a as usize] += 1;
        self.dropped[b as usize] += 1;
        self.any_dropped = true;
    }

    fn force(&mut self, a: Vertex, b: Vertex) {
        self.mark(a, b, FORCED);
        self.forced_edges.push((a.min(b), a.max(b)));
        let [from_a, from_b] = [a, b].map(|end| {
            self.forced[end as usize] += 1;
            match self.forced[end as usize] {
                1 => Some([end, 0]),
                2 => Some(self.paths[end as usize]),
                _ => None,
            }
        });
        // Past an overfull vertex the paths mean nothing, and that vertex is the contradiction to report.
        let Some(([far_a, edges_a], [far_b, edges_b])) = from_a.zip(from_b) else { return };
        if far_a != b {
            self.paths[far_a as usize] = [far_b, edges_a + edges_b + 1];
            self.paths[far_b as usize] = [far_a, edges_a + edges_b + 1];
            self.grown.push(far_a);
        } else if edges_a as usize + 1 < self.graph.len() {
            self.short_circuit.get_or_insert(a);
        }
    }
}
