//! The 2-factor relaxation: the edges that are not excluded must still be able to give every vertex degree two.
//!
//! This is the matching test of an all-different constraint on each vertex's neighbours in the tour. One 2-factor is
//! kept as a support. It has every included edge and no excluded one, so it stays valid on backtracking, and after a
//! decision a few augmenting paths repair it. The graph must be bipartite, or a failed search would prove nothing.

use ktour_graph::{AlternatingTree, Augmentation, Graph, TwoMatching};
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::edges::{Conflict, Edge, EdgeStore, Interrupt, Propagator, Value};

pub(super) struct TwoFactor {
    /// Whether each edge is in the support.
    chosen: Vec<bool>,
    /// The degree of each vertex in the support.
    degrees: Vec<u32>,
    /// Every vertex whose degree is below two, and perhaps others.
    deficient: Vec<Vertex>,
    /// The length of the part of the trail that the support agrees with.
    propagated: usize,
    tree: AlternatingTree,
}

impl TwoFactor {
    pub fn new(graph: &Graph) -> Self {
        let (chosen, degrees) = (vec![false; graph.slot_count()], vec![0; graph.len()]);
        let (deficient, tree) = (graph.vertices().collect(), AlternatingTree::new(graph.len()));
        Self { chosen, degrees, deficient, propagated: 0, tree }
    }

    fn set(&mut self, edge: Edge, chosen: bool) {
        if std::mem::replace(&mut self.chosen[edge.id as usize], chosen) == chosen {
            return;
        }
        for end in [edge.from, edge.to] {
            let degree = &mut self.degrees[end as usize];
            *degree = if chosen { *degree + 1 } else { *degree - 1 };
            self.deficient.extend((!chosen).then_some(end));
        }
    }
}

impl Propagator for TwoFactor {
    /// Repairs the support. Degrees must have been propagated, so that a vertex with two included edges has no free one.
    fn propagate(&mut self, edges: &mut EdgeStore, stop: &Stop) -> Result<(), Interrupt> {
        let changes = &edges.trail()[std::mem::replace(&mut self.propagated, edges.trail().len())..];
        changes.iter().for_each(|&(edge, _)| self.set(edge, edges.value(edge) == Value::Included));
        for end in changes.iter().flat_map(|(edge, _)| [edge.from, edge.to]) {
            while self.degrees[end as usize] > 2
                && let Some(surplus) = edges.with_value(end, Value::Free).find(|edge| self.chosen[edge.id as usize])
            {
                self.set(surplus, false);
            }
        }
        while let Some(&vertex) = self.deficient.last() {
            if self.degrees[vertex as usize] == 2 {
                self.deficient.pop();
                continue;
            }
            let support = Support { edges, chosen: &self.chosen, degrees: &self.degrees };
            let Augmentation::Found(path) = self.tree.augment(&support, vertex, usize::MAX) else {
                return Err(Conflict(vertex).into());
            };
            for edge in path.windows(2).rev().filter_map(|pair| edges.edge(pair[0], pair[1])) {
                self.set(edge, !self.chosen[edge.id as usize]);
            }
            stop.check()?;
        }
        Ok(())
    }

    fn backtrack(&mut self, trail_len: usize) {
        self.propagated = self.propagated.min(trail_len);
    }
}

/// The support as the search for an augmenting path sees it. Only free edges may change.
struct Support<'a> {
    edges: &'a EdgeStore<'a>,
    chosen: &'a [bool],
    degrees: &'a [u32],
}

impl TwoMatching for Support<'_> {
    fn lacks(&self, vertex: Vertex) -> usize {
        2u32.saturating_sub(self.degrees[vertex as usize]) as usize
    }

    fn unchosen(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.edges.with_value(vertex, Value::Free).filter(|edge| !self.chosen[edge.id as usize]).map(|edge| edge.to)
    }

    fn releasable(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.edges.with_value(vertex, Value::Free).filter(|edge| self.chosen[edge.id as usize]).map(|edge| edge.to)
    }
}
