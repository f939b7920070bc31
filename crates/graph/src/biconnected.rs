//! Biconnected components and articulation points, by depth-first search with lowpoints (Hopcroft and Tarjan 1973).
//!
//! The *lowpoint* of a subtree is the earliest vertex, in preorder, to which it has an edge. If that is no earlier than
//! the subtree's parent, then removing the parent separates the subtree from the rest of the graph.

use std::ops::Range;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::graph::Graph;

/// The search, without recursion. Its buffers serve many times.
#[derive(Debug, Default)]
pub struct LowpointDfs {
    /// When each vertex was entered, counting from 1, or 0 if it has not been.
    preorder: Vec<u32>,
    entered: u32,
    path: Vec<Frame>,
}

#[derive(Debug)]
struct Frame {
    vertex: Vertex,
    /// The slots of its row that have not been looked at.
    slots: Range<u32>,
    lowpoint: u32,
}

/// A move along an edge of the depth-first tree.
enum Event {
    Enter(Vertex),
    /// The subtree of `vertex` is finished. The root has no `parent`.
    Leave {
        vertex: Vertex,
        parent: Option<Vertex>,
        is_separated: bool,
    },
}

impl LowpointDfs {
    /// Tests whether the edges whose slots are `usable` make the graph biconnected. If not, it returns the top of the
    /// first subtree that its parent separates from other vertices. Vertex 0 must have a usable edge.
    #[inline]
    pub fn separated_subtree(&mut self, graph: &Graph, usable: impl Fn(usize) -> bool) -> Option<Vertex> {
        self.reset(graph);
        self.enter(graph, 0);
        loop {
            if let Event::Leave { vertex, parent, is_separated: true } = self.advance(graph, |slot, _| usable(slot))? {
                // The root separates its first subtree from nothing if that subtree holds every other vertex.
                return (parent != Some(0) || (self.entered as usize) < graph.len()).then_some(vertex);
            }
        }
    }

    /// When the latest search entered `vertex`, counting from 1, or 0 if it did not.
    #[inline]
    pub fn preorder(&self, vertex: Vertex) -> u32 {
        self.preorder[vertex as usize]
    }

    fn reset(&mut self, graph: &Graph) {
        self.preorder.clear();
        self.preorder.resize(graph.len(), 0);
        self.path.clear();
        self.entered = 0;
    }

    #[inline]
    fn enter(&mut self, graph: &Graph, vertex: Vertex) {
        self.entered += 1;
        self.preorder[vertex as usize] = self.entered;
        let slots = graph.slots(vertex);
        self.path.push(Frame { vertex, slots: slots.start as u32..slots.end as u32, lowpoint: self.entered });
    }

    /// Goes on to the next event. `usable` is given each slot and the vertex that it leads to.
    #[inline]
    fn advance(&mut self, graph: &Graph, usable: impl Fn(usize, Vertex) -> bool) -> Option<Event> {
        let top = self.path.last_mut()?;
        for slot in top.slots.by_ref() {
            let next = graph.target(slot as usize);
            match self.preorder[next as usize] {
                _ if !usable(slot as usize, next) => {}
                0 => {
                    self.enter(graph, next);
                    return Some(Event::Enter(next));
                }
                earlier => top.lowpoint = top.lowpoint.min(earlier),
            }
        }
        let Frame { vertex, lowpoint, .. } = self.path.pop()?;
        let parent = self.path.last_mut().map(|parent| {
            parent.lowpoint = parent.lowpoint.min(lowpoint);
            parent.vertex
        });
        Some(Event::Leave { vertex, parent, is_separated: parent.is_some_and(|at| lowpoint >= self.preorder(at)) })
    }
}

impl Graph {
    /// The articulation points of the component of vertex 0 in the subgraph of the vertices below `end`, in postorder.
    pub fn articulation_points(&self, end: Vertex, stop: &Stop) -> Result<Vec<Vertex>, Stopped> {
        let (mut dfs, mut points) = (LowpointDfs::default(), Vec::new());
        dfs.reset(self);
        dfs.enter(self, 0);
        // For each vertex on the path, the components found so far that its removal would leave.
        let mut components = vec![0u8];
        while let Some(event) = dfs.advance(self, |_, next| next < end) {
            match event {
                Event::Enter(_) => {
                    stop.check_at(dfs.entered as usize)?;
                    components.push(1);
                }
                Event::Leave { vertex, is_separated, .. } => {
                    points.extend(components.pop().filter(|&count| count > 1).map(|_| vertex));
                    if let Some(count) = components.last_mut() {
                        *count = count.saturating_add(is_separated.into());
                    }
                }
            }
        }
        Ok(points)
    }

    /// The blocks (biconnected components) that `roots` can reach. Each block has its vertex nearest the root last, and
    /// comes after all the blocks that hang from its other vertices.
    pub fn blocks(&self, roots: impl IntoIterator<Item = Vertex>, stop: &Stop) -> Result<Vec<Vec<Vertex>>, Stopped> {
        let (mut dfs, mut blocks) = (LowpointDfs::default(), Vec::new());
        dfs.reset(self);
        // The vertices that have been entered, other than roots, and are in no block yet. They are in preorder.
        let mut pending = Vec::new();
        for root in roots {
            if dfs.preorder(root) == 0 {
                dfs.enter(self, root);
            }
            while let Some(event) = dfs.advance(self, |_, _| true) {
                match event {
                    Event::Enter(vertex) => {
                        stop.check_at(dfs.entered as usize)?;
                        pending.push(vertex);
                    }
                    Event::Leave { vertex, parent, is_separated: true } => {
                        let first = pending.iter().rposition(|&member| member == vertex).unwrap_or(0);
                        blocks.push(pending.drain(first..).chain(parent).collect());
                    }
                    Event::Leave { .. } => {}
                }
            }
        }
        Ok(blocks)
    }
}
