//! Connectivity: the edges that are not excluded must form a connected graph without an articulation point.

use ktour_graph::LowpointDfs;
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::edges::{Conflict, EdgeStore, Interrupt, Propagator};

/// A test reads the whole graph, so the tests are spaced out to cost about this many vertices a node.
const VERTICES_PER_NODE: usize = 64;

#[derive(Default)]
pub(super) struct Connectivity {
    /// The calls to skip before the next test. None is skipped after a failure, so that the search backtracks at once
    /// to the node where the graph came apart.
    skips_left: usize,
    dfs: LowpointDfs,
}

impl Propagator for Connectivity {
    fn propagate(&mut self, edges: &mut EdgeStore, _: &Stop) -> Result<(), Interrupt> {
        if self.skips_left > 0 {
            self.skips_left -= 1;
        } else if let Some(top) = self.dfs.separated_subtree(edges.graph, |slot| edges.is_possible(slot)) {
            // Blame the first vertex of the separated subtree on which the search can branch.
            let preorder = |&vertex: &Vertex| self.dfs.preorder(vertex);
            let unfixed =
                edges.graph.vertices().filter(|at| preorder(at) >= preorder(&top) && edges.free_degree(*at) > 0);
            return Err(Conflict(unfixed.min_by_key(preorder).unwrap_or(top)).into());
        } else {
            self.skips_left = edges.graph.len() / VERTICES_PER_NODE;
        }
        Ok(())
    }
}
