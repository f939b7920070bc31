//! Strongly connected components, by Tarjan's algorithm (1972) without recursion.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::bfs::UNREACHED;

/// The strongly connected components of a directed graph, numbered in reverse topological order.
#[derive(Clone, Debug)]
pub struct StrongComponents {
    /// The component of each vertex, or [`UNREACHED`]. An arc between two components leads to the lower number.
    pub component: Vec<u32>,
    /// For each component, the vertex by which the search entered it.
    pub roots: Vec<Vertex>,
}

/// A vertex on the path of the depth-first search.
struct Frame {
    vertex: Vertex,
    preorder: u32,
    /// The index of the arc to look at next.
    arc: u32,
}

impl StrongComponents {
    /// Finds the components that `sources` can reach among the vertices below `len`.
    ///
    /// A vertex has arcs with the indices below `degree(vertex)`, and `successor(vertex, index)` is where one leads, or
    /// `None` for an arc to pass over. Indices take less room on the search's path than iterators would.
    pub fn find(
        len: usize,
        sources: impl IntoIterator<Item = Vertex>,
        degree: impl Fn(Vertex) -> usize,
        successor: impl Fn(Vertex, usize) -> Option<Vertex>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let (mut component, mut roots) = (vec![UNREACHED; len], Vec::new());
        // A lowlink of 0 marks a vertex that has not been entered.
        let (mut lowlinks, mut entered) = (vec![0u32; len], 0);
        let (mut path, mut pending) = (Vec::new(), Vec::new());
        for source in sources {
            let mut entering = (lowlinks[source as usize] == 0).then_some(source);
            loop {
                if let Some(vertex) = entering.take() {
                    stop.check_at(entered as usize)?;
                    entered += 1;
                    lowlinks[vertex as usize] = entered;
                    pending.push(vertex);
                    path.push(Frame { vertex, preorder: entered, arc: 0 });
                }
                let Some(top) = path.last_mut() else { break };
                let vertex = top.vertex;
                if top.arc as usize == degree(vertex) {
                    if lowlinks[vertex as usize] == top.preorder {
                        let first = pending.iter().rposition(|&member| member == vertex).unwrap_or(0);
                        pending.drain(first..).for_each(|member| component[member as usize] = roots.len() as u32);
                        roots.push(vertex);
                    }
                    path.pop();
                    continue;
                }
                match successor(vertex, top.arc as usize) {
                    // This arc is looked at again on the way back, when the lowlink at its head is final.
                    Some(next) if lowlinks[next as usize] == 0 => entering = Some(next),
                    Some(next) if component[next as usize] == UNREACHED => {
                        lowlinks[vertex as usize] = lowlinks[vertex as usize].min(lowlinks[next as usize]);
                        top.arc += 1;
                    }
                    _ => top.arc += 1,
                }
            }
        }
        Ok(Self { component, roots })
    }
}
