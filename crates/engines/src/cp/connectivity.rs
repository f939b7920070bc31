//! A cycle through every vertex needs the edges left to be connected, and to stay so without any one vertex.

use ktour_problem::Vertex;

use super::store::{Conflict, State, Store};

/// A test looks at the whole graph, so it is made at one node in every (vertices / this).
const VERTICES_PER_NODE: usize = 64;

#[derive(Default)]
pub(super) struct Connectivity {
    /// The nodes to pass over. A failed test leaves none, so the search backs up to where the fault began.
    rest: usize,
    /// When the depth-first search reached each vertex, from 1.
    order: Vec<u32>,
    stack: Vec<Frame>,
}

struct Frame {
    vertex: Vertex,
    /// The place of its next edge.
    place: usize,
    /// The earliest vertex that its subtree has an edge to (Hopcroft and Tarjan 1973).
    low: u32,
}

impl Connectivity {
    pub fn check(&mut self, store: &Store) -> Result<(), Conflict> {
        if self.rest == 0 {
            self.search(store)?;
            self.rest = store.graph.len() / VERTICES_PER_NODE;
        } else {
            self.rest -= 1;
        }
        Ok(())
    }

    fn search(&mut self, store: &Store) -> Result<(), Conflict> {
        let len = store.graph.len();
        self.order.clear();
        self.order.resize(len, 0);
        self.order[0] = 1;
        self.stack.clear();
        self.stack.push(Frame { vertex: 0, place: 0, low: 1 });
        let mut reached = 1;
        while let Some(top) = self.stack.last_mut() {
            if let Some(edge) = store.nth_edge(top.vertex, top.place) {
                top.place += 1;
                match self.order[edge.to as usize] {
                    _ if store.state(edge) == State::Struck => {}
                    0 => {
                        reached += 1;
                        self.order[edge.to as usize] = reached;
                        self.stack.push(Frame { vertex: edge.to, place: 0, low: reached });
                    }
                    earlier => top.low = top.low.min(earlier),
                }
                continue;
            }
            let (done, low) = (top.vertex, top.low);
            self.stack.pop();
            let Some(parent) = self.stack.last_mut() else { break };
            parent.low = parent.low.min(low);
            // The root's first subtree must hold every other vertex, and any other must reach above its parent.
            if parent.vertex == 0 && reached as usize == len {
                break;
            } else if low >= self.order[parent.vertex as usize] {
                return Err(self.nearest_choice(store, done));
            }
        }
        Ok(())
    }

    /// Blames a vertex that can be branched on: the first with an open edge that was reached from `vertex` on.
    fn nearest_choice(&self, store: &Store, vertex: Vertex) -> Conflict {
        let order = |at: &Vertex| self.order[*at as usize];
        let choices = store.graph.vertices().filter(|at| order(at) >= order(&vertex) && store.open(*at) > 0);
        Conflict(choices.min_by_key(order).unwrap_or(vertex))
    }
}
