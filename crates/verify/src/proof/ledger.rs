//! Checks deductions and obstructions against a circuit, by the plainest means.

use ktour_graph::Graph;
use ktour_problem::Vertex;

use super::{Deduction, Obstruction, Pocket};
use ktour_graph::{Circuit, Legend};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Open,
    Forced,
    Dropped,
}

/// What the steps so far have shown about each edge.
#[derive(Clone)]
pub(super) struct Ledger {
    circuit: Circuit,
    /// The first vertex of the outside. Within a pocket it is past every vertex, so pockets do not nest.
    inside: Vertex,
    colours_clash: bool,
    /// By slot.
    edges: Vec<Edge>,
    /// Union-find over the forced edges. At a root, `sizes` counts the vertices and the edges of its component.
    parents: Vec<Vertex>,
    sizes: Vec<[u32; 2]>,
}

type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}

/// Fails unless `set` is ascending vertices of `graph`.
pub(super) fn require_set(graph: &Graph, set: &[Vertex]) -> Checked {
    require(set.is_sorted_by(|a, b| a < b), || "the vertices are not in ascending order".into())?;
    set.last().map_or(Ok(()), |&last| require((last as usize) < graph.len(), || format!("there is no vertex {last}")))
}

impl Ledger {
    pub fn new(mut circuit: Circuit, legend: &Legend) -> Self {
        let (inside, colours_clash) = (legend.inside(), legend.clash().is_some());
        let forced = std::mem::take(&mut circuit.forced);
        let edges = vec![Edge::Open; circuit.graph.slot_count()];
        let (parents, sizes) = (circuit.graph.vertices().collect(), vec![[1, 0]; circuit.graph.len()]);
        let mut ledger = Self { circuit, inside, colours_clash, edges, parents, sizes };
        forced.into_iter().for_each(|(a, b)| ledger.settle(a, b, Edge::Forced));
        ledger
    }

    /// The circuit as it now stands.
    pub fn into_circuit(mut self) -> Circuit {
        self.circuit.graph.retain_slots(|slot| self.edges[slot] != Edge::Dropped);
        self.circuit
    }

    pub fn deduce(&mut self, deduction: &Deduction) -> Checked {
        match *deduction {
            Deduction::TwoMoves(vertex) => {
                let [open, forced] = self.row(vertex)?;
                require(open.len() + forced.len() == 2, || format!("vertex {vertex} has not just two live edges"))?;
                open.into_iter().for_each(|other| self.settle(vertex, other, Edge::Forced));
            }
            Deduction::Full(vertex) => {
                let [open, forced] = self.row(vertex)?;
                require(forced.len() == 2, || format!("vertex {vertex} has not two forced edges"))?;
                open.into_iter().for_each(|other| self.settle(vertex, other, Edge::Dropped));
            }
            Deduction::Shortcut(a, b) => {
                require(self.row(a)?[0].contains(&b), || format!("no open edge joins {a} and {b}"))?;
                let short = self.root(a) == self.root(b) && self.component(a)[0] < self.circuit.graph.vertices().end;
                require(short, || format!("no forced path that leaves vertices out joins {a} and {b}"))?;
                self.settle(a, b, Edge::Dropped);
            }
            Deduction::Pockets(ref pockets) => {
                let (ends, holds_end) = self.count_ends(pockets)?;
                require(ends == 2, || "the pockets and the known ends do not make two".into())?;
                self.forbid_ends(|square| !holds_end[square as usize]);
            }
            Deduction::Weights(ref listed) => {
                let weights = self.weights(listed.iter().copied())?;
                require(self.slack(&weights) == 0, || "the weights do not add up exactly".into())?;
                for (a, b, edge) in self.live_edges().collect::<Vec<_>>() {
                    match (edge, weights[a as usize] + weights[b as usize]) {
                        (Edge::Open, 1..) => self.settle(a, b, Edge::Forced),
                        (Edge::Open, ..=-1) => self.settle(a, b, Edge::Dropped),
                        _ => {}
                    }
                }
            }
        }
        Ok(())
    }

    pub fn conclude(&self, obstruction: &Obstruction) -> Checked {
        let graph = &self.circuit.graph;
        match *obstruction {
            Obstruction::FewSquares | Obstruction::EndsApart | Obstruction::Narrow | Obstruction::FourLines => {
                Err("this rule does not apply to the problem, or is not the only step".into())
            }
            Obstruction::Colours => require(self.colours_clash, || "the colours do not rule out a tour".into()),
            Obstruction::FewMoves(vertex) => {
                require(self.row(vertex)?.concat().len() < 2, || format!("vertex {vertex} has two live edges or more"))
            }
            Obstruction::Overfull(vertex) => {
                require(self.row(vertex)?[1].len() > 2, || format!("vertex {vertex} has two forced edges at most"))
            }
            Obstruction::ShortCircuit(vertex) => {
                require_set(graph, &[vertex])?;
                let [vertices, edges] = self.component(vertex);
                let branches = || graph.vertices().any(|v| self.row(v).is_ok_and(|[_, forced]| forced.len() > 2));
                let short = edges >= vertices && (vertices < graph.vertices().end || branches());
                require(short, || format!("the forced edges at vertex {vertex} close no short circuit"))
            }
            Obstruction::Separator(ref set) => {
                require_set(graph, set)?;
                let holds = |vertex| set.binary_search(vertex).is_ok();
                let inner = self.circuit.forced.iter().filter(|(a, b)| holds(a) && holds(b)).count();
                let (pieces, stretches) = (self.pieces_without(set), set.len().saturating_sub(inner).max(1));
                require(pieces > stretches, || format!("a tour can pass through all {pieces} of the pieces left"))
            }
            Obstruction::Pockets(ref pockets) => {
                require(self.count_ends(pockets)?.0 > 2, || "the pockets and the known ends are two at most".into())
            }
            Obstruction::Shortage { ref needy, ref supply } => {
                let listed = needy.iter().map(|&vertex| (vertex, 1)).chain(supply.iter().map(|&vertex| (vertex, -1)));
                require(self.slack(&self.weights(listed)?) < 0, || "there are enough edges for these vertices".into())
            }
        }
    }

    /// The number of known ends and pockets, and which squares are in one.
    fn count_ends(&self, pockets: &[Pocket]) -> Checked<(usize, Vec<bool>)> {
        let graph = &self.circuit.graph;
        require(self.inside < graph.vertices().end, || "there is no outside here to have pockets".into())?;
        require(pockets.len() <= 3, || "three pockets are enough".into())?;
        let mut holds_end = vec![false; graph.len()];
        let known: Vec<_> = self.circuit.forced.iter().filter(|&&(a, b)| a < self.inside && b >= self.inside).collect();
        known.iter().for_each(|edge| holds_end[edge.0 as usize] = true);
        for Pocket { squares, deductions, obstruction } in pockets {
            require_set(graph, squares)?;
            let fresh = squares.iter().all(|&square| !std::mem::replace(&mut holds_end[square as usize], true));
            require(fresh, || "a pocket holds a known end, or a square of another".into())?;
            let mut trial = self.clone();
            trial.forbid_ends(|square| squares.binary_search(&square).is_ok());
            trial.inside = Vertex::MAX;
            deductions.iter().try_for_each(|deduction| trial.deduce(deduction))?;
            trial.conclude(obstruction)?;
        }
        Ok((known.len() + pockets.len(), holds_end))
    }

    /// Drops the open edges between the outside and these squares.
    fn forbid_ends(&mut self, forbidden: impl Fn(Vertex) -> bool) {
        let applies = |&(a, b, edge): &_| a < self.inside && b >= self.inside && edge == Edge::Open && forbidden(a);
        self.live_edges()
            .filter(applies)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(a, b, _)| self.settle(a, b, Edge::Dropped));
    }

    /// The neighbours of a vertex by open edges, and by forced ones.
    fn row(&self, vertex: Vertex) -> Checked<[Vec<Vertex>; 2]> {
        let graph = &self.circuit.graph;
        require_set(graph, &[vertex])?;
        let row = || graph.neighbours(vertex).iter().zip(&self.edges[graph.slots(vertex)]);
        Ok([Edge::Open, Edge::Forced].map(|wanted| row().filter(|(_, e)| **e == wanted).map(|(&v, _)| v).collect()))
    }

    fn live_edges(&self) -> impl Iterator<Item = (Vertex, Vertex, Edge)> + '_ {
        let graph = &self.circuit.graph;
        let row = move |a| graph.neighbours(a).iter().zip(&self.edges[graph.slots(a)]).map(move |(&b, &e)| (a, b, e));
        graph.vertices().flat_map(row).filter(|&(a, b, edge)| a < b && edge != Edge::Dropped)
    }

    /// Forces or drops an open edge.
    fn settle(&mut self, a: Vertex, b: Vertex, edge: Edge) {
        for slot in [self.circuit.graph.slot(a, b), self.circuit.graph.slot(b, a)].into_iter().flatten() {
            self.edges[slot] = edge;
        }
        if edge == Edge::Forced {
            self.circuit.forced.push((a.min(b), a.max(b)));
            let mut roots = [self.root(a) as usize, self.root(b) as usize];
            roots.sort_by_key(|&root| self.sizes[root]);
            let [small, large] = roots;
            let [vertices, edges] = if small == large { [0, 0] } else { self.sizes[small] };
            self.parents[small] = large as Vertex;
            self.sizes[large][0] += vertices;
            self.sizes[large][1] += edges + 1;
        }
    }

    fn root(&self, mut vertex: Vertex) -> Vertex {
        while self.parents[vertex as usize] != vertex {
            vertex = self.parents[vertex as usize];
        }
        vertex
    }

    fn component(&self, vertex: Vertex) -> [u32; 2] {
        self.sizes[self.root(vertex) as usize]
    }

    fn weights(&self, listed: impl Iterator<Item = (Vertex, i64)>) -> Checked<Vec<i128>> {
        let mut weights = vec![0; self.circuit.graph.len()];
        for (vertex, weight) in listed {
            let place = weights.get_mut(vertex as usize).filter(|place| **place == 0);
            *place.ok_or_else(|| format!("vertex {vertex} is listed twice, or does not exist"))? = weight.into();
        }
        Ok(weights)
    }

    /// The most that a choice of edges can weigh, less what a cycle through every vertex must weigh.
    fn slack(&self, weights: &[i128]) -> i128 {
        let best = |(a, b, edge): (Vertex, Vertex, Edge)| {
            let weight = weights[a as usize] + weights[b as usize];
            if edge == Edge::Forced { weight } else { weight.max(0) }
        };
        self.live_edges().map(best).sum::<i128>() - 2 * weights.iter().sum::<i128>()
    }

    fn pieces_without(&self, set: &[Vertex]) -> usize {
        let graph = &self.circuit.graph;
        let mut seen = vec![false; graph.len()];
        set.iter().for_each(|&vertex| seen[vertex as usize] = true);
        let mut pieces = 0;
        for first in graph.vertices() {
            pieces += usize::from(!seen[first as usize]);
            let mut waiting = vec![first];
            while let Some(vertex) = waiting.pop() {
                if !std::mem::replace(&mut seen[vertex as usize], true) {
                    let row = graph.neighbours(vertex).iter().zip(&self.edges[graph.slots(vertex)]);
                    waiting.extend(row.filter(|&(_, &edge)| edge != Edge::Dropped).map(|(&other, _)| other));
                }
            }
        }
        pieces
    }
}
