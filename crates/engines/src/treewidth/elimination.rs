//! Greedy elimination orders, by the min-degree and min-fill heuristics (Bodlaender and Koster 2010).
//!
//! To eliminate a vertex is to make its neighbours a clique, and then remove it. The *width* of an order is the most
//! neighbours that a vertex has when it is eliminated, and is an upper bound on the treewidth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::Stop;
use rustc_hash::FxHashSet;

/// How the next vertex to eliminate is chosen.
#[derive(Clone, Copy)]
pub(super) struct Heuristic {
    /// Whether to choose the vertex that adds the fewest edges, instead of the one with the fewest neighbours.
    pub min_fill: bool,
    /// Whether ties go to the vertex whose neighbours changed last, so that the order sweeps along the graph.
    /// The remaining ties are broken at random.
    pub sweep: bool,
    pub seed: u64,
}

/// The vertices that are not yet eliminated, with their original and fill edges.
struct EliminationGraph {
    /// Eliminated vertices leave these lists lazily, so that a neighbour of high degree adds no cost.
    rows: Vec<Vec<Vertex>>,
    degrees: Vec<usize>,
    edges: FxHashSet<(Vertex, Vertex)>,
    eliminated: Vec<bool>,
}

impl EliminationGraph {
    fn prune_row(&mut self, vertex: Vertex) {
        self.rows[vertex as usize].retain(|&other| !self.eliminated[other as usize]);
    }

    fn score(&mut self, vertex: Vertex, heuristic: Heuristic) -> u32 {
        if !heuristic.min_fill {
            return self.degrees[vertex as usize] as u32;
        }
        self.prune_row(vertex);
        pairs(&self.rows[vertex as usize]).filter(|edge| !self.edges.contains(edge)).count() as u32
    }

    /// Eliminates a vertex, and returns the neighbours that it had.
    fn eliminate(&mut self, vertex: Vertex) -> Vec<Vertex> {
        self.prune_row(vertex);
        self.eliminated[vertex as usize] = true;
        let row = std::mem::take(&mut self.rows[vertex as usize]);
        for &other in &row {
            self.degrees[other as usize] -= 1;
            self.edges.remove(&(vertex.min(other), vertex.max(other)));
        }
        for (a, b) in pairs(&row).filter(|&edge| self.edges.insert(edge)) {
            for (from, to) in [(a, b), (b, a)] {
                self.rows[from as usize].push(to);
                self.degrees[from as usize] += 1;
            }
        }
        row
    }
}

fn pairs(row: &[Vertex]) -> impl Iterator<Item = (Vertex, Vertex)> {
    row.iter().enumerate().flat_map(|(i, &a)| row[..i].iter().map(move |&b| (a.min(b), a.max(b))))
}

/// An elimination order and its width. Returns `None` if the width would pass `limit`, or if `stop` holds.
pub(super) fn greedy_order(
    graph: &Graph,
    heuristic: Heuristic,
    limit: usize,
    stop: &Stop,
) -> Option<(Vec<Vertex>, usize)> {
    let mut remaining = EliminationGraph {
        rows: graph.vertices().map(|vertex| graph.neighbours(vertex).to_vec()).collect(),
        degrees: graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect(),
        edges: graph.edges().collect(),
        eliminated: vec![false; graph.len()],
    };
    let mut rng = fastrand::Rng::with_seed(heuristic.seed);
    let (mut order, mut width) = (Vec::with_capacity(graph.len()), 0);
    // An entry of the queue is stale unless its key is the vertex's latest.
    let (mut queue, mut keys) = (BinaryHeap::new(), vec![None; graph.len()]);
    let mut touched: Vec<_> = graph.vertices().collect();
    while order.len() < graph.len() {
        stop.check_at(order.len()).ok()?;
        let age = if heuristic.sweep { (graph.len() - order.len()) as u32 } else { 0 };
        for vertex in touched {
            let key = (remaining.degrees[vertex as usize] <= limit)
                .then(|| (remaining.score(vertex, heuristic), age, rng.u32(..)));
            keys[vertex as usize] = key;
            queue.extend(key.map(|key| Reverse((key, vertex))));
        }
        let Reverse((_, next)) =
            std::iter::from_fn(|| queue.pop()).find(|Reverse((key, vertex))| keys[*vertex as usize] == Some(*key))?;
        keys[next as usize] = None;
        order.push(next);
        touched = remaining.eliminate(next);
        width = width.max(touched.len());
    }
    Some((order, width))
}
