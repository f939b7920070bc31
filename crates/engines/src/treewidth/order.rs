//! Greedy elimination orders. To eliminate a vertex is to remove it and join its neighbours to each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::Stop;
use rustc_hash::FxHashSet;

/// Which vertex goes next.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    /// The one that adds the fewest edges, rather than the one with the fewest neighbours.
    pub least_fill: bool,
    /// Among equals the one touched last, which sweeps along the graph, rather than any.
    pub sweep: bool,
    pub seed: u64,
}

/// What is left of the graph.
struct Remainder {
    /// These may still list eliminated vertices, so that a vertex of high degree costs no more than any other.
    rows: Vec<Vec<Vertex>>,
    degrees: Vec<usize>,
    edges: FxHashSet<(Vertex, Vertex)>,
    gone: Vec<bool>,
}

impl Remainder {
    fn tidy(&mut self, vertex: Vertex) {
        self.rows[vertex as usize].retain(|&other| !self.gone[other as usize]);
    }

    fn missing(&self, row: &[Vertex]) -> usize {
        pairs(row).filter(|edge| !self.edges.contains(edge)).count()
    }

    fn score(&mut self, vertex: Vertex, rule: Rule) -> u32 {
        let degree = self.degrees[vertex as usize];
        if !rule.least_fill {
            return degree as u32;
        }
        self.tidy(vertex);
        self.missing(&self.rows[vertex as usize]) as u32
    }

    /// Returns the neighbours that it had.
    fn eliminate(&mut self, vertex: Vertex) -> Vec<Vertex> {
        self.tidy(vertex);
        self.gone[vertex as usize] = true;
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

/// An order, and its width: the most neighbours that a vertex has when it goes. `None` if that passes `limit`, or
/// `stop` holds.
pub(crate) fn eliminate(graph: &Graph, rule: Rule, limit: usize, stop: &Stop) -> Option<(Vec<Vertex>, usize)> {
    let mut rest = Remainder {
        rows: graph.vertices().map(|vertex| graph.neighbours(vertex).to_vec()).collect(),
        degrees: graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect(),
        edges: graph.edges().collect(),
        gone: vec![false; graph.len()],
    };
    let mut rng = fastrand::Rng::with_seed(rule.seed);
    let (mut order, mut width) = (Vec::with_capacity(graph.len()), 0);
    // An entry of the queue counts only while its key is the vertex's latest.
    let (mut queue, mut keys) = (BinaryHeap::new(), vec![None; graph.len()]);
    let mut touched: Vec<_> = graph.vertices().collect();
    while order.len() < graph.len() {
        stop.check_at(order.len()).ok()?;
        let age = if rule.sweep { (graph.len() - order.len()) as u32 } else { 0 };
        for vertex in touched {
            let key = (rest.degrees[vertex as usize] <= limit).then(|| (rest.score(vertex, rule), age, rng.u32(..)));
            keys[vertex as usize] = key;
            queue.extend(key.map(|key| Reverse((key, vertex))));
        }
        let Reverse((_, next)) =
            std::iter::from_fn(|| queue.pop()).find(|Reverse((key, vertex))| keys[*vertex as usize] == Some(*key))?;
        keys[next as usize] = None;
        order.push(next);
        touched = rest.eliminate(next);
        width = width.max(touched.len());
    }
    Some((order, width))
}
