//! The squares that each step of a stretch may fall on, with a probability for each.

use std::ops::Range;

use ktour_graph::{Graph, WalkLengths};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::stretch::{Outline, Stretch};

/// A square at one step.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub vertex: Vertex,
    /// The estimated probability that the step falls on the square.
    pub belief: f32,
}

/// A layer of nodes for each step of a stretch.
#[derive(Clone, Default)]
pub(super) struct Trellis {
    pub nodes: Vec<Node>,
    /// The index after each layer's last node.
    ends: Vec<u32>,
}

impl Trellis {
    /// The number of layers.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn span(&self, layer: usize) -> Range<usize> {
        layer.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[layer] as usize
    }

    #[inline]
    pub fn layer(&self, layer: usize) -> &[Node] {
        &self.nodes[self.span(layer)]
    }

    /// The likeliest square of each step.
    pub fn likeliest(&self) -> impl Iterator<Item = Vertex> + '_ {
        let best = |layer| self.layer(layer).iter().max_by(|a, b| a.belief.total_cmp(&b.belief));
        (0..self.len()).filter_map(best).map(|node| node.vertex)
    }

    /// Keeps the nodes that pass a test.
    pub fn retain(&mut self, mut keep: impl FnMut(&Node) -> bool) {
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.ends {
            for index in start..*end as usize {
                self.nodes[kept] = self.nodes[index];
                kept += usize::from(keep(&self.nodes[index]));
            }
            start = std::mem::replace(end, kept as u32) as usize;
        }
        self.nodes.truncate(kept);
    }
}

/// Builds trellises layer by layer. No layer gets a square twice, or a square that has a clue.
pub(super) struct TrellisBuilder {
    trellis: Trellis,
    /// The squares that the open layer cannot take.
    is_taken: Vec<bool>,
}

impl TrellisBuilder {
    pub fn new(outline: &Outline) -> Self {
        Self { trellis: Trellis::default(), is_taken: outline.is_clue.clone() }
    }

    #[inline]
    pub fn add(&mut self, vertex: Vertex, belief: f32) {
        if !std::mem::replace(&mut self.is_taken[vertex as usize], true) {
            self.trellis.nodes.push(Node { vertex, belief });
        }
    }

    pub fn close_layer(&mut self) {
        let trellis = &mut self.trellis;
        trellis.ends.push(trellis.nodes.len() as u32);
        trellis.layer(trellis.len() - 1).iter().for_each(|node| self.is_taken[node.vertex as usize] = false);
    }

    /// Replaces `target` with what has been built, and begins a new trellis.
    pub fn finish(&mut self, target: &mut Trellis) {
        std::mem::swap(&mut self.trellis, target);
        self.trellis.nodes.clear();
        self.trellis.ends.clear();
    }

    /// For each stretch, the trellis of all that its clues can reach in time. Returns `None` if some step has no square,
    /// or if there would be more than `max_nodes` in all.
    pub fn reachable(
        &mut self,
        graph: &Graph,
        stretches: &[Stretch],
        mut max_nodes: usize,
        stop: &Stop,
    ) -> Result<Option<Vec<Trellis>>, Stopped> {
        let (mut to_goal, mut trellises) = (WalkLengths::new(graph.len()), vec![Trellis::default(); stretches.len()]);
        for (&Stretch { from, to, len, .. }, trellis) in stretches.iter().zip(&mut trellises) {
            to.into_iter().for_each(|goal| to_goal.measure(graph, goal, len));
            let mut frontier = vec![from];
            for layer in 0..len {
                stop.check()?;
                let onward = frontier.drain(..).flat_map(|vertex| graph.adjacent_to(vertex));
                onward.filter(|&at| to.is_none() || to_goal.arrives(at, len - layer)).for_each(|at| self.add(at, 0.0));
                self.close_layer();
                frontier.extend(self.trellis.layer(layer).iter().map(|node| node.vertex));
                if frontier.is_empty() || frontier.len() > max_nodes {
                    return Ok(None);
                }
                max_nodes -= frontier.len();
            }
            self.finish(trellis);
        }
        Ok(Some(trellises))
    }
}
