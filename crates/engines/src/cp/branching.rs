//! The variable and value orders: which edge to branch on next.
//!
//! First a vertex is chosen. It is the vertex of the last conflict (Lecoutre and others 2009), or else the one with the
//! most recent conflicts, or else the one with the fewest free edges. With step variables, the last two give way to
//! dom/wdeg (Boussemart and others 2004).
//!
//! Then one of its free edges is chosen. A hint or a saved phase comes first. Otherwise it is the edge to the vertex
//! with the fewest free edges, as in Warnsdorff's rule.

use std::cmp::Reverse;

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;

use super::domains::StepDomains;
use super::edges::{Conflict, Edge, EdgeStore, Value};

pub(super) struct Branching {
    /// Whether each edge is in the hint, or was included before the last restart.
    phases: Vec<bool>,
    /// A count of the conflicts at each vertex, which decays at each restart.
    weights: Vec<u32>,
    /// The vertices that had a weight at the last restart, heaviest first.
    heaviest: Vec<Vertex>,
    last_conflict: Option<Vertex>,
    /// Where the scan for the vertex with the fewest edges begins.
    cursor: Vertex,
    rng: Rng,
}

impl Branching {
    pub fn new(graph: &Graph, mut rng: Rng) -> Self {
        let phases = vec![false; graph.slot_count()];
        let (weights, cursor) = (vec![0; graph.len()], rng.u32(graph.vertices()));
        Self { phases, weights, heaviest: Vec::new(), last_conflict: None, cursor, rng }
    }

    /// Replaces the saved phases, so that the edges of `hint` are tried first.
    pub fn guide(&mut self, edges: &EdgeStore, hint: &[(Vertex, Vertex)]) {
        self.phases.fill(false);
        hint.iter().filter_map(|&(a, b)| edges.edge(a, b)).for_each(|edge| self.phases[edge.id as usize] = true);
    }

    /// A free edge, if there is one.
    pub fn choose(&mut self, edges: &EdgeStore, domains: Option<&StepDomains>) -> Option<Edge> {
        let is_unfixed = |vertex: &Vertex| edges.free_degree(*vertex) > 0;
        let vertex = self.last_conflict.filter(is_unfixed).or_else(|| match domains {
            Some(domains) => self.by_dom_wdeg(edges, domains),
            None => self.heaviest.iter().copied().find(is_unfixed).or_else(|| self.by_fewest_edges(edges)),
        })?;
        let rank = |edge: &Edge| (!self.phases[edge.id as usize], edges.free_degree(edge.to), self.rng.u32(..));
        edges.with_value(vertex, Value::Free).min_by_key(rank)
    }

    fn by_dom_wdeg(&self, edges: &EdgeStore, domains: &StepDomains) -> Option<Vertex> {
        let len = domains.len() as Vertex;
        let score = |vertex: Vertex| {
            let domain_size = edges.free_degree(vertex) * (1 + domains.size(vertex).ilog2());
            (self.weights[vertex as usize] as f32 + 16.0) / domain_size as f32
        };
        let free =
            (self.cursor.min(len)..len).chain(0..self.cursor.min(len)).filter(|&vertex| edges.free_degree(vertex) > 0);
        free.map(|vertex| (score(vertex), vertex)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    fn by_fewest_edges(&mut self, edges: &EdgeStore) -> Option<Vertex> {
        let mut best = None;
        for vertex in (self.cursor..edges.graph.vertices().end).chain(0..self.cursor) {
            let free = edges.free_degree(vertex);
            if free > 0 && best.is_none_or(|(fewest, _)| free < fewest) {
                best = Some((free, vertex));
                // No vertex has just one free edge at a fixed point, so two is the fewest.
                if free == 2 {
                    break;
                }
            }
        }
        self.cursor = best?.1;
        Some(self.cursor)
    }

    pub fn on_conflict(&mut self, Conflict(vertex): Conflict) {
        self.weights[vertex as usize] = self.weights[vertex as usize].saturating_add(16);
        self.last_conflict = Some(vertex);
    }

    pub fn save_phases(&mut self, edges: &EdgeStore) {
        for &(edge, _) in edges.trail() {
            self.phases[edge.id as usize] = edges.value(edge) == Value::Included;
        }
    }

    pub fn restart(&mut self) {
        self.heaviest = (0..).zip(&self.weights).filter(|(_, weight)| **weight > 0).map(|(vertex, _)| vertex).collect();
        self.heaviest.sort_by_key(|&vertex| Reverse(self.weights[vertex as usize]));
        self.weights.iter_mut().for_each(|weight| *weight -= weight.div_ceil(8));
        self.last_conflict = None;
    }
}
