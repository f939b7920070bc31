//! Which edge to try next.
//!
//! The vertex is the last one to fail, then one that has failed often, and otherwise the one with the fewest edges
//! left. The edge is one that is remembered, from the guide or the last run, and otherwise the one that leads to the
//! fewest onward edges, as in Warnsdorff's rule. With clues the vertex is the one with the fewest edges and steps
//! left for its recent failures (Boussemart, Hemery, Lecoutre and Sais 2004).

use std::cmp::Reverse;

use fastrand::Rng;
use ktour_problem::Vertex;

use super::domains::Domains;
use super::store::{Conflict, Edge, State, Store};

pub(super) struct Branching {
    remembered: Vec<bool>,
    /// The failures at each vertex, fading with each restart.
    weights: Vec<u32>,
    /// The vertices with a weight at the last restart, heaviest first.
    troubled: Vec<Vertex>,
    last_conflict: Option<Vertex>,
    /// Where the scan for the vertex with the fewest edges begins.
    cursor: Vertex,
    rng: Rng,
}

impl Branching {
    pub fn new(store: &Store, mut rng: Rng) -> Self {
        let remembered = vec![false; store.graph.slot_count()];
        let (weights, cursor) = (vec![0; store.graph.len()], rng.u32(store.graph.vertices()));
        Self { remembered, weights, troubled: Vec::new(), last_conflict: None, cursor, rng }
    }

    pub fn guide(&mut self, store: &Store, edges: &[(Vertex, Vertex)]) {
        self.remembered.fill(false);
        edges.iter().filter_map(|&(a, b)| store.edge(a, b)).for_each(|edge| self.remembered[edge.id as usize] = true);
    }

    /// Has the search begin at `vertex`.
    pub fn focus(&mut self, vertex: Vertex) {
        self.blame(Conflict(vertex));
    }

    /// An open edge, if there is one.
    pub fn choose(&mut self, store: &Store, domains: Option<&Domains>) -> Option<Edge> {
        let is_open = |vertex: &Vertex| store.open(*vertex) > 0;
        let vertex = self.last_conflict.filter(is_open).or_else(|| match domains {
            Some(domains) => self.most_pressed(store, domains),
            None => self.troubled.iter().copied().find(is_open).or_else(|| self.tightest(store)),
        })?;
        let rank = |edge: &Edge| (!self.remembered[edge.id as usize], store.open(edge.to), self.rng.u32(..));
        store.edges_in(vertex, State::Open).min_by_key(rank)
    }

    fn most_pressed(&self, store: &Store, domains: &Domains) -> Option<Vertex> {
        let len = domains.len() as Vertex;
        let pressure = |vertex: Vertex| {
            let freedom = store.open(vertex) * (1 + domains.size(vertex).ilog2());
            (self.weights[vertex as usize] as f32 + 16.0) / freedom as f32
        };
        let open = (self.cursor.min(len)..len).chain(0..self.cursor.min(len)).filter(|&vertex| store.open(vertex) > 0);
        open.map(|vertex| (pressure(vertex), vertex)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    fn tightest(&mut self, store: &Store) -> Option<Vertex> {
        let mut best = None;
        for vertex in (self.cursor..store.graph.vertices().end).chain(0..self.cursor) {
            let open = store.open(vertex);
            if open > 0 && best.is_none_or(|(fewest, _)| open < fewest) {
                best = Some((open, vertex));
                // After propagation no vertex has just one.
                if open == 2 {
                    break;
                }
            }
        }
        self.cursor = best?.1;
        Some(self.cursor)
    }

    pub fn blame(&mut self, Conflict(vertex): Conflict) {
        self.weights[vertex as usize] = self.weights[vertex as usize].saturating_add(16);
        self.last_conflict = Some(vertex);
    }

    /// Remembers the settled edges as they are.
    pub fn remember(&mut self, store: &Store) {
        for &(edge, _) in store.trail() {
            self.remembered[edge.id as usize] = store.state(edge) == State::Taken;
        }
    }

    pub fn restart(&mut self) {
        self.troubled = (0..).zip(&self.weights).filter(|(_, weight)| **weight > 0).map(|(vertex, _)| vertex).collect();
        self.troubled.sort_by_key(|&vertex| Reverse(self.weights[vertex as usize]));
        self.weights.iter_mut().for_each(|weight| *weight -= weight.div_ceil(8));
        self.last_conflict = None;
    }
}
