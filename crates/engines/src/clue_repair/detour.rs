//! The router's main move: replacing a short segment of a stretch with a cheap one, which may differ in length.

use fastrand::Rng;
use ktour_problem::Vertex;

use super::costs::Costs;
use super::walk::{ElasticWalk, Side, Visit};

/// The most steps by which one detour lengthens a stretch.
const MAX_GROWTH: usize = 2;

/// The search for a detour. As in Viterbi's algorithm, it grows a tree with a layer for each step, and a layer keeps
/// only the best path to each square. The paths avoid themselves, so the cheapest of all may be missed.
pub(super) struct DetourSearch {
    nodes: Vec<Node>,
    /// The index of each square's latest node.
    latest: Vec<u32>,
    /// The visits to replace, and how many of them each square has.
    segment: Vec<Visit>,
    in_segment: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    /// The root is its own parent.
    parent: u32,
    cost: i64,
    /// How many more squares in use the path may enter.
    overlaps_left: u32,
    /// A Bloom filter of the path's squares.
    seen: u32,
}

impl DetourSearch {
    pub fn new(len: usize) -> Self {
        Self { nodes: Vec::new(), latest: vec![0; len], segment: Vec::new(), in_segment: vec![0; len] }
    }

    /// Reroutes the walk between two visits of a stretch, unless that would cost more. `from` has a square, and `to`
    /// lies on the given side of it. The walk gains at most `overlaps` visits to squares in use. Returns the work done.
    pub fn reroute(
        &mut self,
        walk: &mut ElasticWalk,
        (from, side, to): (Visit, Side, Visit),
        mut overlaps: u32,
        costs: &Costs,
        rng: &mut Rng,
    ) -> u64 {
        let Some(root) = walk.vertex(from) else { return 0 };
        self.segment.clear();
        self.segment.extend(walk.onward(from, side).take_while(|&visit| visit != to));
        let (mut best_cost, mut best) = (0, None);
        for vertex in self.segment.iter().filter_map(|&visit| walk.vertex(visit)) {
            self.in_segment[vertex as usize] += 1;
            let is_in_use = self.is_in_use(walk, vertex);
            best_cost += costs.of_visit(vertex, is_in_use);
            overlaps += u32::from(is_in_use);
        }

        self.nodes.clear();
        self.nodes.push(Node { vertex: root, parent: 0, cost: 0, overlaps_left: overlaps, seen: 0 });
        let (mut layer, longest) = (0..1, self.segment.len() + MAX_GROWTH);
        for len in 0..=longest {
            let growth = costs.of_growth(walk, walk.stretch(from), len as i64 - self.segment.len() as i64);
            for index in layer.clone() {
                let Node { vertex, cost, .. } = self.nodes[index];
                if cost + growth <= best_cost && walk.can_join(vertex, to) {
                    (best_cost, best) = (cost + growth, Some(index));
                }
                if len < longest {
                    self.expand(walk, index, layer.end, costs, rng);
                }
            }
            layer = layer.end..self.nodes.len();
        }

        self.segment.iter().filter_map(|&visit| walk.vertex(visit)).for_each(|at| self.in_segment[at as usize] = 0);
        if let Some(last) = best {
            self.segment.iter().for_each(|&visit| walk.remove(visit));
            self.path_back(last).for_each(|vertex| _ = walk.insert(from, side, vertex));
        }
        self.nodes.len() as u64
    }

    /// Adds the children of a node to the layer that begins at index `next_layer`.
    #[inline]
    fn expand(&mut self, walk: &ElasticWalk, parent: usize, next_layer: usize, costs: &Costs, rng: &mut Rng) {
        let node = self.nodes[parent];
        for &vertex in walk.graph.neighbours(node.vertex) {
            let is_in_use = self.is_in_use(walk, vertex);
            let Some(overlaps_left) = node.overlaps_left.checked_sub(is_in_use.into()) else { continue };
            let bit = 1 << (vertex.wrapping_mul(0x9e37_79b1) >> 27);
            let is_on_path = node.seen & bit != 0 && self.path_back(parent).any(|at| at == vertex);
            if is_on_path || walk.outline.is_clue[vertex as usize] {
                continue;
            }
            let cost = node.cost + costs.of_visit(vertex, is_in_use) + costs.noise(rng);
            let child = Node { vertex, parent: parent as u32, cost, overlaps_left, seen: node.seen | bit };
            let latest = self.latest[vertex as usize] as usize;
            match self.nodes.get_mut(latest).filter(|other| latest >= next_layer && other.vertex == vertex) {
                Some(other) if other.cost <= cost => {}
                Some(other) => *other = child,
                None => {
                    self.latest[vertex as usize] = self.nodes.len() as u32;
                    self.nodes.push(child);
                }
            }
        }
    }

    /// Whether a square has a visit outside the segment.
    #[inline]
    fn is_in_use(&self, walk: &ElasticWalk, vertex: Vertex) -> bool {
        walk.visits(vertex).len() > self.in_segment[vertex as usize].into()
    }

    /// The squares from a node back to the root, without the root.
    #[inline]
    fn path_back(&self, node: usize) -> impl Iterator<Item = Vertex> + '_ {
        let ancestors = std::iter::successors(Some(node), |&at| Some(self.nodes[at].parent as usize));
        ancestors.take_while(|&at| at != 0).map(|at| self.nodes[at].vertex)
    }
}
