//! The position variables: for each vertex, a bitset of the positions that it may have in the cycle.
//!
//! A cycle has no first vertex and no direction, so any included edge can serve as its first move. The vertex that this
//! move leaves is the *root*, and has both position 0 and position n. Each pass computes the domains from scratch, by
//! arc consistency and all-different, so they need no trail. The clue propagator in `steps` draws the same
//! inferences incrementally, which pays only where clues anchor the positions.
//!
//! A pass costs about n² / 64 words for each edge at a vertex. Each search node earns a fixed number of words, and a
//! pass waits until it can be paid for. On a small board there is a pass at every node.

use std::collections::VecDeque;

use ktour_graph::{Bfs, Graph};
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::edges::{Conflict, Edge, EdgeStore, Interrupt, Propagator, Value};

/// The words that each search node earns.
const WORDS_PER_NODE: usize = 4096;

/// The most revisions in a pass, for each vertex.
const REVISIONS: usize = 8;

pub(super) struct Positions {
    /// The words in a domain.
    width: usize,
    domains: Vec<u64>,
    /// The words earned so far, and the words that passes have read.
    earned: usize,
    spent: usize,
    bfs: Bfs,
}

impl Propagator for Positions {
    /// Computes the domains, and excludes each edge whose ends cannot be at consecutive positions.
    fn propagate(&mut self, edges: &mut EdgeStore, stop: &Stop) -> Result<(), Interrupt> {
        self.earned += WORDS_PER_NODE;
        if self.earned < self.spent + self.width * edges.graph.slot_count() {
            return Ok(());
        }
        let first = edges.graph.vertices().find_map(|vertex| edges.with_value(vertex, Value::Included).next());
        let Some(first) = first else { return Ok(()) };
        self.earned = self.earned.min(self.spent + self.width * edges.graph.slot_count() * REVISIONS);
        let queue = self.bound_by_distance(edges, first, stop)?;
        self.revise_all(edges, first.from, queue, stop)?;
        for from in edges.graph.vertices() {
            stop.check_at(from as usize * 64)?;
            let apart = |edge: &Edge| from < edge.to && !self.consecutive(*edge);
            for edge in edges.with_value(from, Value::Free).filter(apart).collect::<Vec<_>>() {
                edges.exclude_free(edge)?;
            }
        }
        Ok(())
    }
}

impl Positions {
    pub fn new(graph: &Graph) -> Self {
        Self { width: graph.len() / 64 + 1, domains: Vec::new(), earned: 0, spent: 0, bfs: Bfs::new(graph.len()) }
    }

    fn domain(&self, vertex: Vertex) -> &[u64] {
        &self.domains[vertex as usize * self.width..][..self.width]
    }

    fn domain_mut(&mut self, vertex: Vertex) -> &mut [u64] {
        &mut self.domains[vertex as usize * self.width..][..self.width]
    }

    /// Bounds each position by the distance from the root. Returns the other vertices, nearest first.
    fn bound_by_distance(
        &mut self,
        edges: &EdgeStore,
        first: Edge,
        stop: &Stop,
    ) -> Result<VecDeque<Vertex>, Interrupt> {
        let len = edges.graph.len();
        self.domains.resize(len * self.width, 0);
        self.bfs.restart([first.from]);
        for turn in 0..len {
            stop.check_at(turn)?;
            let (at, depth) = self.bfs.pop().ok_or(Conflict(first.from))?;
            let distance = depth as usize;
            let last = if at == first.to { 1 } else { len - distance };
            for (index, word) in self.domain_mut(at).iter_mut().enumerate() {
                let from_bit = |bit: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * index) as u32);
                *word = from_bit(distance) & !from_bit(last + 1);
            }
            edges.possible(at).for_each(|edge| _ = self.bfs.reach(edge.to, depth + 1));
        }
        let root = self.domain_mut(first.from);
        root.fill(0);
        root[0] = 1;
        root[len / 64] |= 1 << (len % 64);
        Ok(self.bfs.reached()[1..].iter().copied().collect())
    }

    /// Alternates arc consistency and all-different, up to a fixed point or the limit on revisions.
    fn revise_all(
        &mut self,
        edges: &EdgeStore,
        root: Vertex,
        mut queue: VecDeque<Vertex>,
        stop: &Stop,
    ) -> Result<(), Interrupt> {
        // The root is never revised, so it stays marked as queued.
        let mut is_queued = vec![true; edges.graph.len()];
        let mut scratch = vec![Support::default(); self.width];
        for turn in 0..REVISIONS * edges.graph.len() {
            stop.check_at(turn * 64)?;
            let (changed, many) = match queue.pop_front() {
                Some(vertex) => {
                    is_queued[vertex as usize] = false;
                    (self.revise(edges, vertex, &mut scratch)?.then_some(vertex), Vec::new())
                }
                None => match self.all_different(edges, root)? {
                    many if many.is_empty() => break,
                    many => (None, many),
                },
            };
            for edge in changed.into_iter().chain(many).flat_map(|vertex| edges.possible(vertex)) {
                if !std::mem::replace(&mut is_queued[edge.to as usize], true) {
                    queue.push_back(edge.to);
                }
            }
        }
        Ok(())
    }

    /// Removes the positions of `vertex` that have no support, and returns whether there were any. A support is one
    /// neighbour just before and another just after, with the vertex's included edges among the two.
    fn revise(&mut self, edges: &EdgeStore, vertex: Vertex, supports: &mut [Support]) -> Result<bool, Conflict> {
        supports.fill(Support::default());
        let included = edges.included_degree(vertex);
        let ordered = edges.with_value(vertex, Value::Included).chain(edges.with_value(vertex, Value::Free));
        for (count, edge) in (0..).zip(ordered) {
            // An included edge comes first in this loop, and every support must use it.
            let may_lead = if included == 0 || count == 0 { u64::MAX } else { 0 };
            for (support, (before, after)) in supports.iter_mut().zip(shifts(self.domain(edge.to))) {
                support.both |= support.before & after | support.after & before;
                support.before |= before & may_lead;
                support.after |= after & may_lead;
            }
        }
        self.spent += self.width * edges.graph.neighbours(vertex).len();
        self.intersect(vertex, supports.iter().map(|support| support.both))
    }

    /// Removes each fixed position from the other domains, and fixes a position that only one domain has.
    /// Returns the vertices whose domains shrank.
    fn all_different(&mut self, edges: &EdgeStore, root: Vertex) -> Result<Vec<Vertex>, Conflict> {
        let [mut once, mut twice, mut fixed] = [(); 3].map(|()| vec![0u64; self.width]);
        let size = |domain: &[u64]| domain.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let mut unfixed = Vec::new();
        for vertex in edges.graph.vertices() {
            let is_fixed = vertex == root || size(self.domain(vertex)) == 1;
            unfixed.extend((!is_fixed).then_some(vertex));
            for (index, &word) in self.domain(vertex).iter().enumerate() {
                if is_fixed && fixed[index] & word != 0 {
                    return Err(Conflict(vertex));
                }
                fixed[index] |= if is_fixed { word } else { 0 };
                twice[index] |= once[index] & word;
                once[index] |= word;
            }
        }
        self.spent += 3 * self.domains.len();
        if size(&once) <= edges.graph.len() {
            return Err(Conflict(root));
        }
        let mut changed = Vec::new();
        for vertex in unfixed {
            let sole: Vec<_> = self.domain(vertex).iter().zip(&twice).map(|(word, shared)| word & !shared).collect();
            let lost = match size(&sole) {
                0 => self.intersect(vertex, fixed.iter().map(|word| !word))?,
                1 => self.intersect(vertex, sole.into_iter())?,
                _ => return Err(Conflict(vertex)),
            };
            changed.extend(lost.then_some(vertex));
        }
        Ok(changed)
    }

    /// Intersects a domain with `mask`, and returns whether it shrank.
    fn intersect(&mut self, vertex: Vertex, mask: impl Iterator<Item = u64>) -> Result<bool, Conflict> {
        let (mut lost, mut kept) = (0, 0);
        for (word, mask) in self.domain_mut(vertex).iter_mut().zip(mask) {
            lost |= *word & !mask;
            *word &= mask;
            kept |= *word;
        }
        if kept == 0 { Err(Conflict(vertex)) } else { Ok(lost != 0) }
    }

    fn consecutive(&self, edge: Edge) -> bool {
        let mut words = self.domain(edge.from).iter().zip(shifts(self.domain(edge.to)));
        words.any(|(word, (before, after))| word & (before | after) != 0)
    }
}

/// A bit for each of 64 positions of a vertex. Among the neighbours seen so far, one can come just `before` it, one can
/// come just `after` it, or two different ones can do `both`.
#[derive(Clone, Copy, Default)]
struct Support {
    before: u64,
    after: u64,
    both: u64,
}

/// The domain shifted by one position each way, word by word: the positions that its vertex can precede, and follow.
#[inline]
fn shifts(domain: &[u64]) -> impl Iterator<Item = (u64, u64)> + '_ {
    domain.iter().enumerate().map(|(index, &word)| {
        let (lower, higher) = (domain.get(index.wrapping_sub(1)).unwrap_or(&0), domain.get(index + 1).unwrap_or(&0));
        (word << 1 | lower >> 63, word >> 1 | higher << 63)
    })
}
